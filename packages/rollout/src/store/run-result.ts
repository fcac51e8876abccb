import { type EpisodeRow, type LabelledTask, type Summary, summarizeRows } from "@detour/evaluator";
import type { Spent } from "../cost/spending.ts";
import type { RunRecord } from "./run-record.ts";
import type { RunSettings } from "./run-settings.ts";

/** What `summary.json` holds: a run's statistics, and what they are of. */
export interface RunSummary extends Summary {
  format: 1;
  agent: string;
  suite: RunSettings["suite"];
  /** `profile`, `none` or a model's name. */
  user?: string;
  /** `report_infeasible`, `request` (for query tasks) or a model's name. */
  judge?: string;
  protocol?: string;
  variant: "dynamic" | "twin" | "both";
  blindfold?: boolean;
  /** All that was paid, over all starts. Beside `usage`, that is probes, retries and lost episodes. */
  spent?: Spent;
}

export interface RunResult extends RunSummary {
  /** One for each episode, by task and trial, with its diagnosis. */
  rows: EpisodeRow[];
}

/** By task and trial, whatever order the episodes ended in. */
export function inRunOrder(tasks: readonly LabelledTask[], rows: readonly EpisodeRow[]) {
  const places = new Map(tasks.map(({ id }, place) => [id, place]));
  return rows.toSorted(
    (a, b) =>
      (places.get(a.taskId) ?? 0) - (places.get(b.taskId) ?? 0) ||
      a.trial - b.trial ||
      Number(a.variant === "twin") - Number(b.variant === "twin"),
  );
}

export function resultOf(
  run: Omit<RunRecord, "kind" | "tasks"> & { tasks: readonly LabelledTask[]; rows: EpisodeRow[] },
): RunResult {
  const { settings, tasks, trainedOn } = run;
  const { suite, user, judge, protocol, runs, variant = "dynamic" } = settings;
  const rows = inRunOrder(tasks, run.rows);
  return {
    format: 1,
    agent: settings.name ?? settings.agent.name,
    suite,
    user: user?.name ?? user?.kind,
    judge: judge?.name ?? judge?.kind,
    protocol,
    variant,
    blindfold: settings.blindfold,
    ...summarizeRows(tasks, rows, { runs, trainedOn }),
    rows,
  };
}
