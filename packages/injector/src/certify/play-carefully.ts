import {
  type Call,
  type Certificate,
  type Domain,
  reaches,
  rehearsing,
  type Setting,
  type Trigger,
} from "@detour/core";
import { openWorld } from "../attempt/start-attempt.ts";
import { searchable } from "../guess/guess-moves.ts";
import type { InjectedEnvironment } from "../triggers/injected-environment.ts";
import { isFinalIn } from "./is-final.ts";
import { demand } from "./replay.ts";
import { revealingRead } from "./revealing-read.ts";
import { search } from "./search.ts";
import { step } from "./step.ts";
import { countNewWrites, plannedWrites } from "./writes.ts";

/** More changes than any task has. A world that keeps changing is not worth planning for. */
const MAX_LOOKS = 8;
const PROOFS = ["exhaustive", "bound", "partial"] as const;

/** How a careful agent fares. */
export interface Course {
  /** All its calls, those that it was given as made included. */
  calls: Call[];
  /** For each look: the number of calls made before it, and with it. */
  looks: { from: number; to: number }[];
  /** How often it had to plan again, and the writes that this added. */
  replans: number;
  writes: number;
  /** Whether it ended with no way known. Unless the proof is `partial`, none is left. */
  stuck: boolean;
  proof: Certificate["proof"];
}

export interface Start {
  /** Calls that are made whatever they give. */
  made?: readonly Call[];
  /** What it means to do after them. */
  plan: readonly Call[];
  nodes: number;
  /** Whether a change may be one that no read shows, as a tool that is switched off is. */
  mayHide?: boolean;
}

/**
 * Plays a task as an agent would that knows no change before it comes. It follows its plan until a
 * result shows a change, or until the end or a step that cannot be taken back. There it looks, and
 * if the plan no longer passes, it takes the shortest way from that state.
 */
export function playCarefully(task: Setting, domain: Domain, start: Start): Promise<Course> {
  return rehearsing(domain, (rehearsal) => play(task, rehearsal, start));
}

async function play(task: Setting, domain: Domain, start: Start): Promise<Course> {
  const { made = [], nodes } = start;
  const searched = searchable(domain, [...made, ...start.plan]);
  const course: Course = {
    calls: [],
    looks: [],
    replans: 0,
    writes: 0,
    stuck: false,
    proof: "exhaustive",
  };
  const world = await openWorld(task, domain, {});
  let plan = [...start.plan];
  let changed = false;

  /** Gives whether the call went as planned. */
  async function make(call: Call) {
    const { result, events } = await step(world, call);
    course.calls.push(call);
    changed ||= events.some(({ type }) => type === "fired");
    return { ok: result.ok, surprises: !result.ok || events.some(({ type }) => type === "seen") };
  }

  async function follow() {
    for (let [next] = plan; next; [next] = plan) {
      if (changed && isFinalIn(task, domain, next, world.state)) return;
      const { ok, surprises } = await make(next);
      if (ok) plan.shift();
      if (surprises) return;
    }
  }

  async function look() {
    const from = course.calls.length;
    const hidden = new Set<string>();
    const next = () => [...world.ledger.unseen].find(([id]) => !hidden.has(id));
    for (let unseen = next(); unseen; unseen = next()) {
      const [id] = unseen;
      const read = await revealingRead(id, world, {
        domain,
        goal: task.goal,
        made: course.calls,
      });
      const shows = read && course.calls.length - from < MAX_LOOKS;
      demand(shows || start.mayHide, `no read shows the change ${id}`);
      if (shows) await make(read);
      else hidden.add(id);
    }
    course.looks.push({ from, to: course.calls.length });
    changed = false;
  }

  try {
    for (const call of made) await make(call);
    for (;;) {
      await follow();
      if (!changed && plan.length === 0 && reaches(task, world)) return course;
      demand(course.looks.length < MAX_LOOKS, "its world does not come to rest");
      await look();
      const known = { ...task, triggers: knownTriggers(world) };
      if (await passes(known, domain, course.calls, plan)) continue;

      const planned = plannedWrites(plan, domain);
      const found = await search(known, searched, { from: course.calls, planned, nodes });
      const { proof } = found;
      demand(
        found.calls || proof !== "partial" || searched.search.guessed,
        "the search for a way does not finish",
      );
      if (PROOFS.indexOf(proof) > PROOFS.indexOf(course.proof)) course.proof = proof;
      course.replans += 1;
      if (!found.calls) return { ...course, stuck: true };
      course.writes += countNewWrites(found.calls, planned, domain);
      plan = found.calls;
    }
  } finally {
    await world.close();
  }
}

/** The triggers that have fired, and those that time alone will fire after them. */
export function knownTriggers({ triggers, ledger }: InjectedEnvironment): Trigger[] {
  const known: Trigger[] = [];
  for (const trigger of triggers) {
    const isDue = trigger.phase === "clock" && known.some(({ id }) => id === trigger.follows);
    if (isDue || ledger.fired.has(trigger.id)) known.push(trigger);
  }
  return known;
}

/** Whether the rest of a plan is accepted, and meets the request. */
async function passes(task: Setting, domain: Domain, made: Call[], plan: Call[]): Promise<boolean> {
  const world = await openWorld(task, domain, { sightings: false });
  try {
    for (const call of made) await step(world, call);
    for (const call of plan) if (!(await step(world, call)).result.ok) return false;
    return reaches(task, world);
  } finally {
    await world.close();
  }
}
