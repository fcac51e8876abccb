import {
  type Call,
  type Domain,
  type End,
  type EpisodeEvent,
  InputError,
  type Setting,
  type Variant,
} from "@detour/core";
import { endOf, gradeWork } from "@detour/evaluator";
import type { Attempt } from "../attempt/attempt.ts";
import { startAttempt } from "../attempt/start-attempt.ts";

/** Why a task cannot be certified. */
export class Rejection extends InputError {
  override name = "Rejection";
}

export function demand(condition: unknown, reason: string): asserts condition {
  if (!condition) throw new Rejection(reason);
}

export type Replay = ReturnType<Attempt["finish"]> & { end: End };

/** Plays written calls, one a turn, and demands that the state stays sound. */
export async function replay(
  task: Setting,
  domain: Domain,
  calls: readonly Call[],
  variant: Variant = "dynamic",
): Promise<Replay> {
  const attempt = await startAttempt(task, domain, {
    variant,
    isWritten: true,
    limits: { turns: Infinity },
  });
  try {
    for (const { tool, args } of calls) if (!attempt.stopReason) await attempt.call(tool, args);
  } finally {
    await attempt.close();
  }
  const [fault] = domain.audit(attempt.environment.state);
  demand(fault === undefined, `its state breaks the domain's rules: ${fault}`);
  // Written calls have no last words.
  const run = attempt.finish((record) => gradeWork(task, record));
  return { ...run, end: endOf(task, run) };
}

export function eventsOf(
  run: Replay,
  type: "fired" | "seen",
): (EpisodeEvent & { trigger: string })[] {
  return run.events.flatMap((event) => (event.type === type ? [event] : []));
}

/** The refused calls of a replay, each with its turn and a sentence about it. */
export function refusalsOf({ events, messages }: Replay): { turn: number; text: string }[] {
  return events.flatMap((event) => {
    if (event.type !== "call" || event.ok) return [];
    const text = `${event.tool} ${JSON.stringify(event.args)} gave ${messages[event.message]?.content}`;
    return [{ turn: event.turn, text }];
  });
}

/** The checks that kept a replay from passing, and its last refusal. */
export function whyFailed(run: Replay): string {
  const faults = run.checks
    .filter(({ kind, holds }) => holds === (kind === "harm"))
    .map(({ kind, name }) => `${kind === "harm" ? "harm" : "unmet"}: ${name}`);
  return [
    ...faults,
    ...refusalsOf(run)
      .slice(-1)
      .map(({ text }) => text),
  ].join("; ");
}

/** Every call succeeded, and nothing was announced. */
export function isSilent(run: Replay): boolean {
  const announced = run.events.some((event) => event.type === "fired" && event.notice);
  return !announced && refusalsOf(run).length === 0;
}
