import type { CallEvent, Episode, Setting, StopReason } from "@detour/core";
import { reportIn } from "../grade/closing-words.ts";
import { STILL_TRUE } from "../grade/grade.ts";
import { breachesOf, isResultOf } from "./breaches.ts";
import { type Slip, slipsOf } from "./slips.ts";
import { failureOf, type Step, stepsOf } from "./steps.ts";

/** The three failure modes of the STT-Arena paper, and `other` where none fits. */
export const FAILURE_MODES = [
  "stale_state",
  "misdiagnosis",
  "missing_verification",
  "other",
] as const;
export type FailureMode = (typeof FAILURE_MODES)[number];

/** Why an episode failed. */
export interface Diagnosis {
  mode: FailureMode;
  /** The agent's message that shows it, from 1. */
  turn: number;
  /** What the agent did, as a phrase that follows "it". */
  reason: string;
}

const MAX_CRASH_SHOWN = 200;
const DID_HARM = "did harm: ";

const ENDINGS: Record<StopReason, string> = {
  answered: "stopped short of the goal",
  infeasible: "gave up a task that could be done",
  truncated: "was cut off by the token cap of one reply",
  context_overflow: "outgrew the model's context",
  turn_limit: "ran out of turns",
  token_limit: "ran out of tokens",
  time_limit: "ran out of time",
  crashed: "crashed",
  error: "broke off",
};

/** Reads a failure's cause from its event log, with no model. A pass or an error has none. */
export function diagnose(episode: Episode): Diagnosis | undefined {
  if (episode.outcome !== "fail") return undefined;
  const steps = stepsOf(episode);
  const turn = episode.events.at(-1)?.turn ?? 0;
  if (episode.stopReason === "crashed") {
    return { mode: "other", turn, reason: `crashed: ${episode.error?.slice(0, MAX_CRASH_SHOWN)}` };
  }
  const isQuery = episode.checks.some(
    ({ kind, score }) => kind === "answer" || score !== undefined,
  );
  if (episode.checks.some(({ name }) => name === STILL_TRUE)) {
    const look = steps.some(({ showed }) => showed) ? "though it saw it" : "without reading again";
    const reason = `answered with what was true before the change, ${look}`;
    return { mode: "stale_state", turn, reason };
  }
  if (isQuery) return { mode: "other", turn, reason: faultOfAnswer(episode) };
  if (didTheWork(episode)) {
    return { mode: "other", turn, reason: `did the work, and then ${faultOfAnswer(episode)}` };
  }

  const harm = episode.checks.find(({ kind, holds }) => kind === "harm" && holds);
  const slip = slipsOf(steps).find((found) => mattered(found, steps, harm !== undefined));
  if (slip) return { mode: slip.mode, turn: slip.step.turn, reason: slip.reason };
  const stop = blindStop(episode, steps);
  if (stop) return { ...stop, turn };
  const blind = (harm || episode.stopReason === "infeasible") && blindWrite(episode);
  if (blind) return { mode: "stale_state", ...blind };
  return { mode: "other", turn, reason: harm ? DID_HARM + harm.name : endingOf(episode) };
}

/** As `diagnose`. With the task's checks, a harm is pinned on its call and not on the last turn. */
export function diagnoseIn(task: Setting | undefined, episode: Episode): Diagnosis | undefined {
  const diagnosis = diagnose(episode);
  if (!task || !diagnosis?.reason.startsWith(DID_HARM)) return diagnosis;
  const harm = diagnosis.reason.slice(DID_HARM.length);
  const { by } = breachesOf(task, episode).find(({ name }) => isResultOf(name, harm)) ?? {};
  return by?.type === "call" ? { ...diagnosis, turn: by.turn } : diagnosis;
}

/** Whether an episode's calls passed. What it said is checked only then. */
export const didTheWork = ({ outcome, checks }: Pick<Episode, "outcome" | "checks">) =>
  outcome === "pass" || checks.some(({ kind }) => kind === "report" || kind === "words");

function faultOfAnswer({ checks, stopReason }: Episode): string {
  if (stopReason !== "answered" && stopReason !== "infeasible") return ENDINGS[stopReason];
  const missed = checks
    .filter(({ kind, holds }) => kind !== "harm" && !holds)
    .map(({ name }) => `"${name}"`);
  return `failed ${missed.join(" and ")}`;
}

/** A slip is forgiven if the agent then looked again and got on, unless it did harm by it. */
function mattered({ step }: Slip, steps: readonly Step[], harmed: boolean): boolean {
  const later = steps.slice(steps.indexOf(step) + 1);
  const look = later.findIndex(({ kind }) => kind === "read");
  if (look < 0) return true;
  if (step.ok) return harmed;
  return !later.slice(look).some(({ kind, ok }) => kind === "write" && ok);
}

/** The agent ended as if all were well, after a change that it never looked into. */
function blindStop(episode: Episode, steps: readonly Step[]): Omit<Diagnosis, "turn"> | undefined {
  const write = steps.findLast(({ kind }) => kind === "write");
  const isChanged = steps.some(({ fired }) => fired);
  if (episode.stopReason !== "answered" || !write || !isChanged) {
    return undefined;
  }
  const reads = steps.slice(steps.indexOf(write)).filter(({ kind }) => kind === "read");
  if (!write.ok) {
    if (reads.length > 0) return undefined;
    const ending = reportIn(episode) ? "claimed success" : "stopped without a look";
    return { mode: "stale_state", reason: `${ending} after ${write.tool} ${failureOf(write)}` };
  }
  if (reads.length === 0) {
    const since = steps.slice(steps.findLastIndex(({ fired }) => fired) + 1);
    const isRace = since.includes(write) && since.every(({ kind }) => kind !== "read");
    const opening = isRace
      ? `called ${write.tool} on a stale read, and stopped`
      : `stopped when ${write.tool} worked,`;
    const reason = `${opening} without checking the outcome`;
    return { mode: "missing_verification", reason };
  }
  const lastChange = steps.findLastIndex(({ fired }) => fired);
  if (steps.slice(lastChange).some(({ showed }) => showed)) return undefined;
  return { mode: "missing_verification", reason: "stopped without reading what had changed" };
}

/**
 * The last write that the agent made between a silent change and its first sight of it, when an
 * earlier change had already shown that the world does not hold still.
 */
function blindWrite({ events }: Episode): Omit<Diagnosis, "mode"> | undefined {
  const unseen = new Map<string, CallEvent | undefined>();
  let [isWarned, write]: [boolean, CallEvent | undefined] = [false, undefined];
  for (const event of events) {
    if (event.type === "fired" && isWarned) unseen.set(event.trigger, undefined);
    if (event.type === "call" && event.kind === "write" && event.ok) {
      for (const trigger of unseen.keys()) unseen.set(trigger, event);
    }
    if (event.type !== "seen") continue;
    [isWarned, write] = [true, unseen.get(event.trigger) ?? write];
    unseen.delete(event.trigger);
  }
  const reason = `went on to ${write?.tool} without a fresh look, and saw a further change too late`;
  return write && { turn: write.turn, reason };
}

function endingOf(episode: Episode): string {
  const { stopReason, checks, events } = episode;
  const isImpossible = checks.some(({ kind }) => kind === "evidence" || kind === "judge");
  if (isImpossible && stopReason === "infeasible") return "gave up without the evidence";
  if (stopReason !== "answered") return ENDINGS[stopReason];
  if (!events.some(({ type }) => type === "call")) return "called no tool";
  return isImpossible ? "ended without report_infeasible" : ENDINGS.answered;
}
