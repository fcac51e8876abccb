import { existsSync } from "node:fs";
import {
  collect,
  createRandom,
  InputError,
  packagePath,
  type Task,
  writeJsonl,
} from "@detour/core";
import { type CurationSummary, curate, type PoolRow, readPool } from "@detour/curation";
import { fingerprint, readTasks } from "@detour/injector";
import type { TrainingConfig } from "./config.ts";
import { poolTasks, trainingRecipes } from "./pool-tasks.ts";
import type { RunContext } from "./run-context.ts";

export const SPLITS = ["test", "validation", "train"] as const;
export type TaskSets = Record<(typeof SPLITS)[number], Task[]>;

export interface Pool {
  rows: PoolRow[];
  summary: CurationSummary;
}

export type PoolWeights = Pick<TrainingConfig["curation"], "intentWeights" | "difficultyWeights">;

/** The query files of a config. */
export function queryFiles({ queries }: TrainingConfig): string[] {
  return queries ?? [packagePath("datasets", "sample-queries.jsonl")];
}

export async function curatePool(run: RunContext, round: number, weights?: PoolWeights) {
  const { config, progress } = run;
  const out = run.path(`round-${round}`, "pool");
  const files = queryFiles(config);
  const summary = await curate({ ...config.curation, ...weights, files, out, progress });
  return { rows: await readPool(out), summary } satisfies Pool;
}

/** Tasks from a file of the run's, which `make` fills if it is not there yet. */
async function stored(path: string, make: () => Promise<Task[]>): Promise<Task[]> {
  if (existsSync(path)) return collect(readTasks(path));
  const tasks = await make();
  await writeJsonl(path, tasks);
  return tasks;
}

/** Cuts a list in proportion to the counts, with at least one item for each count above 0. */
function shareOut<T>(items: readonly T[], counts: number[]): T[][] {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const rest = [...items];
  return counts.map((count, index) => {
    const size = Math.max(Math.sign(count), Math.floor((items.length * count) / total));
    return rest.splice(0, index === counts.length - 1 ? rest.length : size);
  });
}

async function drawSplit(
  run: RunContext,
  name: string,
  rows: PoolRow[],
  count: number,
  earlier: Task[],
) {
  const step = run.progress.start(`Tasks, ${name}`, count);
  const recipes = trainingRecipes(run.config.tasks.domains, run.domains);
  const [seed, taken] = [[run.config.seed, name], new Set(earlier.map(fingerprint))];
  const tasks = await collect(poolTasks({ rows, count, recipes, seed, taken, step }));
  step.end(`${count} certified`);
  return tasks;
}

/** The first round's tasks. No two splits share a seed query, or a task once ids are renamed. */
export async function firstTasks(run: RunContext, given: Partial<TaskSets>, pool?: Pool) {
  const counts = SPLITS.map((split) => (given[split] ? 0 : Number(run.config.tasks[split])));
  const rows = shareOut(createRandom(run.config.seed, "splits").shuffle(pool?.rows ?? []), counts);
  const paths = {
    test: "tasks.jsonl",
    validation: "validation/tasks.jsonl",
    train: "round-1/tasks.jsonl",
  };
  const sets: TaskSets = { test: [], validation: [], train: [], ...given };
  for (const [index, split] of SPLITS.entries()) {
    const draw = () =>
      drawSplit(run, split, rows[index] ?? [], counts[index] ?? 0, Object.values(sets).flat());
    sets[split] = await stored(run.path(paths[split]), async () => given[split] ?? draw());
  }
  return sets;
}

/** A later round's training tasks: new ones, from queries that seeded no held-out task. */
export function laterTasks(run: RunContext, round: number, pool: Pool, earlier: TaskSets) {
  const heldOut = new Set(
    [...earlier.test, ...earlier.validation].map((task) => task.seedQuery?.id),
  );
  const rows = pool.rows.filter(({ id }) => !heldOut.has(id));
  const count = Number(run.config.tasks.train);
  return stored(run.path(`round-${round}`, "tasks.jsonl"), () =>
    drawSplit(run, `round ${round}`, rows, count, Object.values(earlier).flat()),
  );
}

/** The held-out tasks that equal a task of another split, once ids are renamed. */
export function overlapOf({ test = [], validation = [], train = [] }: Partial<TaskSets>): Task[] {
  const among = (tasks: Task[], others: Task[]) => {
    const prints = new Set(others.map(fingerprint));
    return tasks.filter((task) => prints.has(fingerprint(task)));
  };
  return [...among(validation, train), ...among(test, [...train, ...validation])];
}

/** Fills the held-out splits that are given as counts from a file of training tasks. */
export function holdOut(given: Partial<TaskSets> & { train: Task[] }, config: TrainingConfig) {
  const train = createRandom(config.seed, "hold out").shuffle(given.train);
  const take = (split: "test" | "validation") =>
    given[split] ?? train.splice(0, Number(config.tasks[split]));
  const sets = { test: take("test"), validation: take("validation"), train };
  if (train.length >= 2) return sets;
  throw new InputError(
    `${config.tasks.train}: its ${given.train.length} tasks leave too few to train on. ` +
      "Add more, or lower tasks.test and tasks.validation.",
  );
}
