import { InputError, sum } from "@detour/core";
import { type BrokenTasks, brokenTasks } from "../statistics/broken-tasks.ts";
import type { PairedDifference } from "../statistics/intervals.ts";
import type { EpisodeRow } from "../summary/episode-row.ts";
import { wholeSets } from "../summary/sets.ts";
import { scoredRows } from "../summary/summarize.ts";
import { differenceOf, type LabelledTask, type Pair, pairUp, talliesOf } from "../summary/tally.ts";

/** Far below one episode in any run, and far above what sums of thirds are off by. */
const ROUNDING = 1e-9;

/** A task whose pass rate differs between two runs. */
export interface Flip {
  taskId: string;
  base: number;
  head: number;
  /** Why a trial failed, on the side that did worse. */
  reason?: string;
}

/** Head minus base, over the tasks that both runs have graded. */
export interface Comparison extends PairedDifference {
  basePassAt1: number;
  headPassAt1: number;
  /** The same for the share of sets that pass, where both runs have whole ones. `tasks` counts them. */
  sets?: PairedDifference & { base: number; head: number };
  /** Tasks that only one run has graded. They count for neither. */
  unpaired: number;
  /** The largest change first. */
  regressed: Flip[];
  improved: Flip[];
  /** The tasks that fell beyond chance, each by an exact test. */
  broken: BrokenTasks;
}

interface Side {
  tasks: readonly LabelledTask[];
  rows: readonly EpisodeRow[];
}

const meanOf = (pairs: readonly Pair[], side: "base" | "head") =>
  sum(pairs.map((pair) => pair[side])) / pairs.length;

/** Compares two runs task by task, so that the tasks' own difficulty cancels out. */
export function compareRows(base: Side, head: Side): Comparison {
  const tally = ({ tasks, rows }: Side) => talliesOf(tasks, scoredRows(rows));
  const [before, after] = [tally(base), tally(head)];
  const pairs = pairUp(before, after);
  const heads = new Map(after.map((one) => [one.task.id, one]));
  const counts = before.flatMap((one) => {
    const other = heads.get(one.task.id);
    return one.graded && other?.graded ? { id: one.task.id, base: one, head: other } : [];
  });
  const paired = differenceOf(pairs);
  const sets = pairUp(wholeSets(before), wholeSets(after));
  const bySet = differenceOf(sets);
  if (!paired) throw new InputError("The two runs have no graded task in common.");
  const flips = (sign: number, worse: Side): Flip[] => {
    const failed = scoredRows(worse.rows).filter(({ diagnosis }) => diagnosis);
    const reasons = new Map(failed.map(({ taskId, diagnosis }) => [taskId, diagnosis?.reason]));
    return pairs
      .filter((pair) => sign * (pair.head - pair.base) > 0)
      .sort((a, b) => Math.abs(b.head - b.base) - Math.abs(a.head - a.base))
      .map(({ task, ...rates }) => ({ taskId: task.id, ...rates, reason: reasons.get(task.id) }));
  };
  return {
    ...paired,
    basePassAt1: meanOf(pairs, "base"),
    headPassAt1: meanOf(pairs, "head"),
    ...(bySet && { sets: { ...bySet, base: meanOf(sets, "base"), head: meanOf(sets, "head") } }),
    unpaired: new Set([...base.tasks, ...head.tasks].map(({ id }) => id)).size - pairs.length,
    regressed: flips(-1, head),
    improved: flips(1, base),
    broken: brokenTasks(counts),
  };
}

/** The gate for a pull request: the drop is over `maxDrop`, and its interval excludes zero. */
export function isRegression({ difference, interval }: PairedDifference, maxDrop: number): boolean {
  return -difference > maxDrop + ROUNDING && interval[1] < 0;
}

/** The gate for one run. A run with no score does not pass it. */
export function reaches(passAt1: number | null, minPass: number): boolean {
  return passAt1 !== null && passAt1 >= minPass - ROUNDING;
}
