import { type Score, weighLevels } from "@detour/evaluator";
import { loadRun, requireOneSuite } from "./compare-runs.ts";
import type { RunSummary } from "./run-result.ts";

/** One line of the STT-Arena paper's table. */
export interface TableRow
  extends Pick<RunSummary, "agent" | "variant" | "tasks" | "coverage" | "deviation" | "interval"> {
  folder: string;
  byLevel: Record<string, Score>;
  /** The levels' pass@1, weighted by their numbers of tasks. With sets, the pass@1 of all futures. */
  overall: number | null;
  sets?: RunSummary["sets"];
  meanCalls: number | null;
}

/** Several runs of one suite, side by side. */
export async function tabulateRuns(folders: readonly string[]): Promise<TableRow[]> {
  const runs = [];
  for (const folder of folders) {
    const { rows: _rows, ...summary } = (await loadRun(folder)).result;
    runs.push({ folder, ...summary });
  }
  requireOneSuite(runs);
  return runs.map((run) => {
    const { folder, agent, variant, tasks, coverage, deviation, interval, byLevel, meanCalls } =
      run;
    // A set's calm and harmless tasks are in no level.
    const overall = (run.byFuture ? null : weighLevels(Object.values(byLevel))) ?? run.passAt1;
    return {
      folder,
      agent,
      variant,
      tasks,
      coverage,
      byLevel,
      overall,
      sets: run.sets,
      deviation,
      interval,
      meanCalls,
    };
  });
}
