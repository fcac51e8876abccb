import {
  type Call,
  type ChangeKind,
  type Check,
  type Domain,
  faultsOf,
  type JsonObject,
  kindOfCall,
  rehearsing,
  type Setting,
  type Snapshot,
  type Transcript,
  uses,
} from "@detour/core";
import { closingWords } from "@detour/evaluator";
import { openWorld } from "../attempt/start-attempt.ts";
import { isFinalIn } from "../certify/is-final.ts";
import { step } from "../certify/step.ts";
import { kindsOf } from "../derive/kinds-of.ts";
import type { InjectedEnvironment } from "../triggers/injected-environment.ts";
import { asMet, type Names, type RecordedCall, relearn } from "./recorded-calls.ts";

/** How things stood before a call, or after the last. */
export interface Gap {
  restore: Snapshot;
  /** Where a change lands: as the call before has been made, and its minutes have yet to pass. */
  landing: { restore: Snapshot; minutes: number };
  state: JsonObject;
  now: number;
  faults: Check[];
}

/** An episode that met its request, played again so that any of its gaps can be gone back to. */
export interface Scene {
  task: Setting;
  domain: Domain;
  world: InjectedEnvironment;
  calls: RecordedCall[];
  names: Names;
  gaps: Gap[];
  /** What can befall its records, where its state can be written to. */
  kinds: ChangeKind[];
}

/** Lends the scene of an episode to some work. It gives nothing if the episode does not replay. */
export function inScene<T>(
  given: Setting,
  episode: Transcript,
  anyDomain: Domain,
  work: (scene: Scene) => Promise<T>,
): Promise<T | undefined> {
  return rehearsing(anyDomain, async (domain) => {
    const learnt = await relearn(given, episode, domain);
    if (!learnt) return undefined;
    const { checklist } = given;
    const answer = checklist.written && learnt.names.toOurs(closingWords(episode));
    const task = { ...asMet(given, episode), checklist: { ...checklist, answer } };
    const world = await openWorld(task, domain, {});
    try {
      const gap = (landing = { restore: world.snapshot(), minutes: 0 }) => {
        const { state, now } = world;
        return { restore: world.snapshot(), landing, state, now, faults: faultsOf(task, world) };
      };
      const gaps = [gap()];
      for (const call of learnt.calls) {
        const isTool = Object.hasOwn(domain.tools, call.tool);
        const { minutes } = await (isTool ? world.call(call) : step(world, call));
        const landing = { restore: world.snapshot(), minutes: isTool ? minutes : 0 };
        if (landing.minutes > 0) await world.advance(landing.minutes);
        gaps.push(gap(landing));
      }
      if (gaps.at(-1)?.faults.length) return undefined;
      const kinds = domain.rivals ? [] : kindsOf(domain, [task.state, world.state]);
      return await work({ task, domain, world, ...learnt, gaps, kinds });
    } finally {
      await world.close();
    }
  });
}

export function gapOf({ gaps }: Scene, at: number): Gap {
  const gap = gaps[at];
  if (!gap) throw new RangeError(`The episode has no gap ${at}.`);
  return gap;
}

export const isRead = ({ domain }: Scene, call: Call) => kindOfCall(domain.tools, call) === "read";

export const isWrite = ({ domain }: Scene, call: RecordedCall) =>
  call.result.ok && kindOfCall(domain.tools, call) === "write";

/** The write at a place, if it cannot be taken back. Where a domain does not say, none can. */
export function finalAt(scene: Scene, at: number): RecordedCall | undefined {
  const [call, { futures }] = [scene.calls[at], scene.domain];
  if (!call || !isWrite(scene, call)) return undefined;
  return !futures || isFinalIn(scene.task, scene.domain, call, gapOf(scene, at).state)
    ? call
    : undefined;
}

/** A user's checks that held at the start. They are to be kept, and others may break them. */
export function invariantsOf(scene: Scene): Check[] {
  const { goal, written } = scene.task.checklist;
  const { faults } = gapOf(scene, 0);
  return written
    ? goal.filter((check) => !faults.includes(check) && !uses(check.when, "answer"))
    : [];
}

/** Between two steps that change the world or let time pass, all gaps have one state. */
export interface Stretch {
  from: number;
  /** The place of the step that ends it, or the number of calls. */
  to: number;
}

export function stretchesOf(scene: Scene): Stretch[] {
  const { calls } = scene;
  const steps = [...calls.entries()].filter(
    ([, call]) => isWrite(scene, call) || call.tool === "wait",
  );
  const ends = [...steps.map(([at]) => at), calls.length];
  return ends.map((to, index) => ({ from: (ends[index - 1] ?? -1) + 1, to }));
}
