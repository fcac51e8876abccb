import { DetourError, groupBy, type Task } from "@detour/core";
import { type PairedDifference, pairedDifference } from "../statistics/intervals.ts";
import type { EpisodeRow } from "./episode-row.ts";

/** What a task is grouped by. One from another harness has only an id. */
export type LabelledTask = Pick<Task, "id" | "family" | "phrasing"> &
  Partial<Pick<Task, "level" | "conflict" | "set" | "setSize" | "future" | "checklist">> & {
    domain?: { name: string };
    difficulty?: number;
    certificate?: Pick<Task["certificate"], "proof">;
  };

/** One task's episodes, counted. */
export interface Tally {
  task: LabelledTask;
  passed: number;
  graded: number;
  errored: number;
  /** Summed over the graded trials. */
  reward: number;
  /** By trial: 1 for a pass, 0 for a fail, and a gap where there is no grade. */
  trials: (number | undefined)[];
}

export type Counted = Pick<Tally, "task" | "passed" | "graded">;

/** A tally for each task, in the tasks' order. */
export function talliesOf(tasks: readonly LabelledTask[], rows: readonly EpisodeRow[]): Tally[] {
  const tallies = new Map<string, Tally>(
    tasks.map((task) => [
      task.id,
      { task, passed: 0, graded: 0, errored: 0, reward: 0, trials: [] },
    ]),
  );
  for (const { id, taskId, outcome, reward, trial } of rows) {
    const tally = tallies.get(taskId);
    if (!tally) throw new DetourError(`Episode ${id} is of no task of this run.`);
    if (outcome === "error") {
      tally.errored += 1;
      continue;
    }
    tally.graded += 1;
    tally.passed += Number(outcome === "pass");
    tally.reward += reward ?? 0;
    tally.trials[trial] = Number(outcome === "pass");
  }
  return [...tallies.values()];
}

/** What was drawn together: the tasks of each set, and every other task alone. */
export function clustersOf<T extends { task: LabelledTask }>(all: readonly T[]): T[][] {
  return [...groupBy(all, (one) => one.task.set ?? one).values()];
}

/** The mean of head minus base. */
export function differenceOf(pairs: readonly Pair[]): PairedDifference | null {
  return pairedDifference(clustersOf(pairs).map((all) => all.map(({ base, head }) => head - base)));
}

/** One task's pass rate in two sets of episodes. */
export interface Pair {
  task: LabelledTask;
  base: number;
  head: number;
}

/** The tasks that have a graded trial on both sides. */
export function pairUp(base: readonly Counted[], head: readonly Counted[]): Pair[] {
  const heads = new Map(head.map((tally) => [tally.task.id, tally]));
  return base.flatMap(({ task, passed, graded }) => {
    const other = heads.get(task.id);
    if (!graded || !other?.graded) return [];
    return { task, base: passed / graded, head: other.passed / other.graded };
  });
}
