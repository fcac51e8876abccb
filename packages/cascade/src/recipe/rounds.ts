import { type BaseTask, createRandom } from "@detour/core";
import type { Selection } from "../select-tasks.ts";
import type { TrainingSettings } from "./config.ts";
import { readMix } from "./mix-file.ts";
import { reweightCells, reweightPool } from "./reweight.ts";
import type { TaskSets } from "./sources.ts";
import { curatePool, laterTasks, type Pool } from "./task-sets.ts";
import type { TrainingRun } from "./training-run.ts";
import { shuffleSets, splitSets, withTheirSets } from "./whole-sets.ts";

export interface Round {
  pool?: Pool;
  tasks: BaseTask[];
  selections: Selection[];
}

/** How many of the training tasks are for the seed stage. One at least is left for the selector. */
export function seedCount(tasks: number, { seedSft }: TrainingSettings): number {
  return Math.min(tasks - 1, Math.ceil(seedSft.share * tasks));
}

/** The seed stage's tasks and the selector's, each in whole sets where there are two or more. */
export function splitForSeed(train: BaseTask[], config: TrainingSettings) {
  const tasks = shuffleSets(train, createRandom(config.seed, "seed tasks"));
  const count = seedCount(tasks.length, config);
  const [seed, unseen] = splitSets(tasks, count);
  return unseen.length > 0
    ? { seed, unseen }
    : { seed: tasks.slice(0, count), unseen: tasks.slice(count) };
}

/** The teacher's tries at each task: the selector's, and one at each other task of such a set. */
export function triesForSft(tasks: BaseTask[], selections: Selection[]): Map<BaseTask, number> {
  const earned = new Map(selections.map(({ taskId, teacherTries }) => [taskId, teacherTries]));
  const chosen = tasks.filter(({ id }) => earned.get(id));
  return new Map(withTheirSets(chosen, tasks).map((task) => [task, earned.get(task.id) || 1]));
}

/** The challenging tasks, in whole sets. If there are none, the hardest that there are. */
export function tasksForRl(run: TrainingRun, { tasks, selections }: Round): BaseTask[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const challenging = selections.filter(({ route }) => route === "rl");
  const hardest = selections
    .toSorted((a, b) => a.mean - b.mean)
    .slice(0, run.config.rl.tasksPerStep);
  if (challenging.length === 0) {
    run.progress.warn("The selector sent no task to RL, which takes those of lowest reward.");
  }
  const chosen = challenging.length > 0 ? challenging : hardest;
  return withTheirSets(
    chosen.flatMap(({ taskId }) => byId.get(taskId) ?? []),
    tasks,
  );
}

/** A new pool and new tasks, each weighted towards what the last round found learnable. */
export async function nextTasks(
  run: TrainingRun,
  sets: TaskSets,
  rounds: readonly Round[],
  fromFiles?: BaseTask[],
) {
  const { selections = [], tasks = [], pool: before } = rounds.at(-1) ?? {};
  if (!before) return { tasks };
  const { intentWeights, difficultyWeights } = run.config.curation;
  const links = await readMix(run, rounds.length);
  const weights = reweightPool(selections, { tasks, links }, before.rows, {
    intentWeights,
    difficultyWeights,
  });
  const pool = await curatePool(run, rounds.length + 1, weights);
  const earlier = { ...sets, train: rounds.flatMap((round) => round.tasks) };
  const mix = reweightCells(selections, tasks, sets.train, run.config.tasks.sets);
  return { pool, tasks: await laterTasks(run, rounds.length + 1, pool, mix, earlier, fromFiles) };
}
