import {
  type Call,
  type Case,
  type Domain,
  isCertified,
  rehearsing,
  type ToolResult,
} from "@detour/core";
import { openWorld } from "../attempt/start-attempt.ts";
import { knownTriggers } from "../certify/play-carefully.ts";
import { recoverFrom } from "../certify/recover-from.ts";
import { refusalsOf, replay } from "../certify/replay.ts";
import { step } from "../certify/step.ts";
import { GIVE_UP } from "../certify/tidy-up.ts";
import { renamed } from "../fuzz/recorded-calls.ts";
import { changesOf } from "../sets/checklist-in.ts";
import { inRehearsal } from "../tasks/verify-task.ts";
import { type Move, Script } from "./write-script.ts";

/** More changes than any task has. */
const MAX_FORKS = 8;

/** What a teacher does if every result is the one that it expects. */
export interface Lesson {
  moves: Move[];
  /** Whether a change made it drop the plan that it had. */
  isNewPlan: boolean;
  /** Whether it knows a way to the end. */
  isWhole: boolean;
  /** The first move whose result can show a change, and how to go on if it does. */
  fork?: { at: number; shows: ToolResult; lesson: Lesson };
}

/**
 * A lesson from a task's certificate or plan. Each part is written for the world as far as results have
 * shown it, so it is the same in every future of a set until one of them shows the difference.
 */
export function planLesson(given: Case, anyDomain: Domain): Promise<Lesson> {
  return rehearsing(anyDomain, async (domain) => {
    const task = isCertified(given) ? await inRehearsal(given, domain) : given;
    const calm = { ...task, triggers: [] };
    const { calls = [], results = [] } = task.plan ?? {};
    const plan = task.certificate?.nominal ?? (await renamed(calm, domain, calls, results));
    return lessonAfter([], plan, calm, { task, domain });
  });
}

interface Subject {
  task: Case;
  domain: Domain;
  forks?: number;
}

/** `known` is the task with the changes that have come so far. */
async function lessonAfter(earlier: Move[], rest: Call[], known: Case, subject: Subject) {
  const { domain, forks = 0 } = subject;
  const world = await openWorld(known, domain, { sightings: false });
  const script = new Script(known, domain, world, earlier);
  let [plan, isNewPlan, isWhole]: [Call[] | undefined, boolean, boolean] = [rest, false, false];
  try {
    for (const { call } of earlier) await step(world, call);
    if (earlier.length > 0) {
      await script.look();
      // Where no way is certified, the checks cannot tell a harmless write from one that overwrites.
      const trusted = subject.task.certificate ? [rest] : [];
      // A write that seemed to fail may have been made.
      const same = earlier.at(-1)?.result.ok ? trusted : [rest.slice(1), rest];
      plan = await firstThatPasses(same, known, script);
      isNewPlan = !plan;
      if (isNewPlan && subject.task.certificate) await script.survey();
      plan ??= await newPlan(known, script, rest, subject);
    } else if (!rest.some(({ tool }) => tool === "ask_user")) await script.ask();
    isWhole = plan !== undefined && (await script.follow(plan));
  } finally {
    await world.close();
  }
  const lesson: Lesson = { moves: script.made.slice(earlier.length), isNewPlan, isWhole };
  const surprise = forks < MAX_FORKS && (await firstSurprise(script.made, earlier.length, subject));
  if (!surprise) return lesson;

  const { at, result, triggers } = surprise;
  const made = script.made.slice(0, at + 1).map((it, n) => (n === at ? { ...it, result } : it));
  const left = script.made.slice(result.ok ? at + 1 : at).filter(isPlanned);
  const next: Lesson = await lessonAfter(
    made,
    left.map(({ call }) => call),
    { ...subject.task, triggers },
    { ...subject, forks: forks + 1 },
  );
  return { ...lesson, fork: { at: at - earlier.length, shows: result, lesson: next } };
}

const isPlanned = ({ purpose }: Move) => purpose !== "check" && purpose !== "report";

/** Where the task's own world first shows a change that some moves were not written for. */
async function firstSurprise(moves: readonly Move[], from: number, { task, domain }: Subject) {
  if (task.triggers.length === 0) return undefined;
  const world = await openWorld(task, domain, {});
  try {
    for (const [at, move] of moves.entries()) {
      const { result, events } = await step(world, move.call);
      const shows = result.ok !== move.result.ok || events.some(({ type }) => type === "seen");
      if (shows && at >= from) return { at, result, triggers: knownTriggers(world) };
    }
    return undefined;
  } finally {
    await world.close();
  }
}

async function firstThatPasses(plans: Call[][], known: Case, { calls, domain }: Script) {
  for (const plan of plans) {
    const run = await replay(known, domain, [...calls, ...plan]);
    const isSmooth = refusalsOf(run).every(({ turn }) => turn <= calls.length);
    if (run.outcome === "pass" && isSmooth) return plan;
  }
  return undefined;
}

/** The certified recovery also mends changes that are still to come, so it serves only if none is. */
async function newPlan(known: Case, script: Script, meant: Call[], { task, domain }: Subject) {
  if (!task.certificate) {
    // No search writes to a system that others may use.
    const way =
      !domain.rivals?.refusal && (await recoverFrom(known, script.calls, domain, { meant }));
    return way && "calls" in way ? way.calls : firstThatPasses([[GIVE_UP]], known, script);
  }
  const isLast = changesOf(known.triggers).length === changesOf(task.triggers).length;
  const written = isLast ? [task.certificate.recovery] : [];
  const certified = await firstThatPasses(written, known, script);
  // To do no more is to give up, and the user should be told so wherever the checks allow it.
  if (certified?.length === 0) return (await firstThatPasses([[GIVE_UP]], known, script)) ?? [];
  if (certified) return certified;
  const found = await recoverFrom(known, script.calls, domain);
  return "calls" in found ? found.calls : undefined;
}
