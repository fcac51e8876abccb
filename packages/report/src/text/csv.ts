import type { EpisodeRow, LabelledTask } from "@detour/evaluator";
import { stringify } from "csv-stringify/sync";
import { printable } from "./printable.ts";

const ROWS_AT_ONCE = 1_000;

function recordOf(row: EpisodeRow, task: LabelledTask | undefined) {
  const { id, taskId, variant, trial, outcome, reward, stopReason, turns, calls, usage } = row;
  return {
    id,
    taskId,
    domain: task?.domain?.name,
    conflict: task?.conflict,
    level: task?.level,
    variant,
    trial,
    outcome,
    reward,
    stopReason,
    turns,
    calls,
    callsToRecover: row.callsToRecover,
    falseClaim: Number(row.falseClaim),
    failureMode: row.diagnosis?.mode,
    failureTurn: row.diagnosis?.turn,
    reason: row.diagnosis?.reason ?? row.error,
    promptTokens: usage.promptTokens,
    completionTokens: usage.completionTokens,
    cost: usage.cost,
  };
}

/** A line for each episode. Text that a spreadsheet would run as a formula is escaped. */
export function* csvOf(
  tasks: ReadonlyMap<string, LabelledTask>,
  rows: readonly EpisodeRow[],
): Generator<string> {
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    const records = rows
      .slice(start, start + ROWS_AT_ONCE)
      .map((row) => recordOf(row, tasks.get(row.taskId)));
    yield stringify(records, {
      header: start === 0,
      escape_formulas: true,
      cast: { string: printable },
    });
  }
}
