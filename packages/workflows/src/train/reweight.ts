import type { Selection } from "@detour/cascade";
import type { Task } from "@detour/core";
import type { PoolRow } from "@detour/curation";
import type { PoolWeights } from "./task-sets.ts";

/** A group counts as if it also had this many average tasks, so that a small one moves little. */
const PRIOR_TASKS = 10;
/** No kind of query is dropped for good: the next policy may find it learnable. */
const MIN_WEIGHT = 0.1;

/**
 * Weights for the next round's curation. An intent's or a difficulty's is the share of its tasks
 * that were learnable, over the share of all tasks that were. The config's weights multiply it.
 */
export function reweight(
  selections: readonly Selection[],
  tasks: readonly Task[],
  pool: readonly PoolRow[],
  configured: PoolWeights,
): PoolWeights {
  const rows = new Map(pool.map((row) => [row.id, row]));
  const seeds = new Map(tasks.map((task) => [task.id, rows.get(task.seedQuery?.id ?? "")]));
  const found = selections.flatMap(({ taskId, region }) => {
    const row = seeds.get(taskId);
    return row && region !== "unknown" ? { row, learnable: region === "learnable" } : [];
  });
  const learnable = (some: typeof found) => some.filter((one) => one.learnable).length;
  const overall = learnable(found) / found.length;
  if (!(overall > 0)) return configured;

  const weigh = (keyOf: (row: PoolRow) => string, given: Record<string, number>) => {
    const weights = [...new Set(found.map(({ row }) => keyOf(row)))].map((key) => {
      const group = found.filter(({ row }) => keyOf(row) === key);
      const share = (learnable(group) + PRIOR_TASKS * overall) / (group.length + PRIOR_TASKS);
      const node = Object.keys(given).filter((name) => `${key}.`.startsWith(`${name}.`));
      return [key, (given[node.sort().at(-1) ?? ""] ?? 1) * Math.max(MIN_WEIGHT, share / overall)];
    });
    return { ...given, ...Object.fromEntries(weights) };
  };
  return {
    intentWeights: weigh((row) => row.intent, configured.intentWeights),
    difficultyWeights: weigh((row) => String(row.difficulty), configured.difficultyWeights),
  };
}
