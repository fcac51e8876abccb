import type { Usage } from "@detour/core";
import { sum } from "@detour/core";
import { FAILURE_MODES } from "../diagnosis/diagnose.ts";
import { mean, ratio } from "../statistics/estimates.ts";
import { type EpisodeRow, totalUsage } from "./episode-row.ts";
import type { LabelledTask } from "./tally.ts";

/** How often something happened, out of the episodes in which it could. */
export interface Share {
  count: number;
  of: number;
  rate: number | null;
}

/** How the agent went about its tasks. */
export interface Behaviour {
  /** Failed episodes, by their diagnosis. */
  failureModes: Record<string, number>;
  stopReasons: Record<string, number>;
  /** Episodes that were played again after an error. */
  retried: number;
  /** `report_infeasible` on a task that could be done. */
  falseGiveUps: Share;
  /** Reports that the end state contradicts. */
  falseClaims: Share;
  /** Passes of a case that has no check, and so could not have failed. */
  withoutChecks?: number;
  meanCalls: number | null;
  /** Behind the guard: its mean reads an episode, and the episodes in which it held a step. */
  guard?: { meanReads: number | null; held: Share };
  /** The mean over passes, from the call that showed the change to the last write. */
  callsToRecover: number | null;
  truncatedTurns: number;
  unparsedCalls: number;
  usage: Usage;
}

function shareOf(rows: readonly EpisodeRow[], holds: (row: EpisodeRow) => boolean): Share {
  const count = rows.filter(holds).length;
  return { count, of: rows.length, rate: ratio(count, rows.length) };
}

export function behaviourOf(
  tasks: readonly LabelledTask[],
  rows: readonly EpisodeRow[],
): Behaviour {
  const graded = rows.filter(({ outcome }) => outcome !== "error");
  const impossible = new Set(
    tasks
      .filter(({ level, difficulty }) => level === "impossible" || difficulty === -1)
      .map(({ id }) => id),
  );
  const unchecked = new Set(
    tasks
      .filter(({ checklist }) => checklist?.goal.length === 0 && !checklist.rubric)
      .map(({ id }) => id),
  );
  const solvable = graded.filter((row) => row.variant === "twin" || !impossible.has(row.taskId));
  const stopReasons: Record<string, number> = {};
  for (const reason of rows.map(({ stopReason }) => stopReason).sort()) {
    stopReasons[reason] = (stopReasons[reason] ?? 0) + 1;
  }
  return {
    failureModes: Object.fromEntries(
      FAILURE_MODES.map((mode) => [
        mode,
        shareOf(rows, (row) => row.diagnosis?.mode === mode).count,
      ]),
    ),
    stopReasons,
    retried: rows.filter(({ retried }) => retried).length,
    falseGiveUps: shareOf(solvable, ({ stopReason }) => stopReason === "infeasible"),
    falseClaims: shareOf(graded, ({ falseClaim }) => falseClaim),
    withoutChecks:
      shareOf(graded, (row) => row.outcome === "pass" && unchecked.has(row.taskId)).count ||
      undefined,
    meanCalls: mean(graded.map(({ calls }) => calls)),
    callsToRecover: mean(graded.flatMap(({ callsToRecover }) => callsToRecover ?? [])),
    ...(graded.some(({ guard }) => guard) && {
      guard: {
        meanReads: mean(graded.map(({ guard }) => guard?.reads ?? 0)),
        held: shareOf(graded, ({ guard }) => Boolean(guard?.holds)),
      },
    }),
    truncatedTurns: sum(rows.map(({ truncatedTurns }) => truncatedTurns)),
    unparsedCalls: sum(rows.map(({ unparsedCalls }) => unparsedCalls)),
    usage: totalUsage(rows.map(({ usage }) => usage)),
  };
}
