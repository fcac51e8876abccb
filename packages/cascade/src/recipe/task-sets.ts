import { existsSync } from "node:fs";
import {
  type BaseTask,
  collect,
  createRandom,
  digest,
  InputError,
  isCertified,
  packagePath,
  writeJsonl,
} from "@detour/core";
import { type CurationSummary, curate, type PoolRow, readPool } from "@detour/curation";
import { kindOf, type TaskKind } from "@detour/evaluator";
import { loadAnySuite } from "@detour/rollout";
import type { TrainingSettings } from "./config.ts";
import { drawTopic, folderOf, heldOutTopics, topicSize } from "./held-out.ts";
import { writeMix } from "./mix-file.ts";
import { type CellWeights, poolTasks } from "./pool-tasks.ts";
import { bookingTasks, questionTasks } from "./seed-tasks.ts";
import { syllabusOf } from "./syllabus.ts";
import type { TrainingRun } from "./training-run.ts";
import { shuffleSets, splitSets } from "./whole-sets.ts";

export const SPLITS = ["test", "validation", "train"] as const;
export type TaskSets = Record<(typeof SPLITS)[number], BaseTask[]>;

export interface Pool {
  rows: PoolRow[];
  summary: CurationSummary;
}

export type PoolWeights = Pick<TrainingSettings["curation"], "intentWeights" | "difficultyWeights">;

/** The query files of a config. */
export function queryFiles({ queries }: TrainingSettings): string[] {
  return queries ?? [packagePath("datasets", "sample-queries.jsonl")];
}

/** The share of the tasks made from the pool that are its queries themselves. */
export function queryShareOf({ tasks, teacher, queries }: TrainingSettings): number {
  return tasks.queryShare ?? (queries && typeof teacher !== "string" ? 0.5 : 0);
}

/** Equal for two tasks that must not be in different splits. */
function printOf(task: BaseTask, kinds?: readonly TaskKind[]): string {
  const kind = kindOf(task, kinds);
  return kind.fingerprint?.(task) ?? digest(kind.start(task).query);
}

export async function curatePool(run: TrainingRun, round: number, weights?: PoolWeights) {
  const { config, progress } = run;
  const out = run.path(`round-${round}`, "pool");
  const files = queryFiles(config);
  const { map: _, ...summary } = await curate({
    ...config.curation,
    ...weights,
    files,
    out,
    progress,
  });
  return { rows: await readPool(out), summary } satisfies Pool;
}

/** Tasks from a file of the run's, which `make` fills if it is not there yet. */
async function stored(
  run: TrainingRun,
  name: string,
  make: () => Promise<BaseTask[]>,
): Promise<BaseTask[]> {
  const path = run.path(name);
  if (existsSync(path)) return (await loadAnySuite(path, { kinds: run.engine.world.kinds })).tasks;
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

interface Split {
  name: string;
  /** Of training tasks. */
  round?: number;
  rows: PoolRow[];
  count: number;
  earlier: BaseTask[];
  mix?: CellWeights;
}

/** The first rows as query tasks. A teacher that is no model gets those that have a right answer. */
async function queryTasks({ config }: TrainingRun, rows: PoolRow[], count: number) {
  const taught = rows.filter(
    (row) => row.grounding?.request || (config.judge && typeof config.teacher !== "string"),
  );
  const tasks: BaseTask[] = [];
  for (const row of taught.slice(0, count)) {
    const random = createRandom(config.seed, "query changes", row.id);
    const isChanged = random.chance(config.tasks.queryChanges ?? 0);
    const [plain, set] = questionTasks(row);
    tasks.push(...(isChanged && set.length > 0 ? set : plain));
  }
  return tasks;
}

/** Query tasks, then the pool's bookings, and then generated tasks until there are enough. */
async function drawSplit(run: TrainingRun, { name, round, rows, count, earlier, mix }: Split) {
  const asked = Math.round(queryShareOf(run.config) * count);
  const queries = await queryTasks(run, rows, asked);
  if (queries.length < asked) {
    const lack =
      `The pool has ${queries.length} of the ${asked} queries for the ${name} tasks. ` +
      "Raise curation.size, or give more queries.";
    if (count - asked + queries.length < Math.min(2, count)) throw new InputError(lack);
    run.progress.warn(lack);
  }
  const step = run.progress.start(`Tasks, ${name}`, count - asked);
  const { domains, kinds } = run.engine.world;
  const syllabus = syllabusOf(run.config, domains);
  const [seed, taken] = [
    [run.config.seed, name],
    new Set(earlier.map((task) => printOf(task, kinds))),
  ];
  const booked: BaseTask[] = [];
  for (const row of rows) {
    if (booked.length >= count - asked) break;
    const tasks = await bookingTasks(row, { ...syllabus, seed, taken });
    if (booked.length + tasks.length > count - asked) break;
    booked.push(...tasks);
    step.advance(tasks.length);
  }
  const options = { rows, count: count - asked - booked.length, syllabus, mix, seed, taken, step };
  const drawn = await collect(poolTasks(options));
  if (round) await writeMix(run, round, new Map(drawn.map(({ task, row }) => [task.id, row.id])));
  const tasks = [...booked, ...drawn.map(({ task }) => task)];
  const own = booked.length > 0 ? `, ${booked.length} of them in the users' own words` : "";
  step.end(`${tasks.length} certified${own}${asked > 0 ? `, and ${queries.length} queries` : ""}`);
  return [...tasks, ...queries];
}

/** The first round's tasks. No two splits share a seed query, or a task once ids are renamed. */
export async function firstTasks(run: TrainingRun, given: Partial<TaskSets>, pool?: Pool) {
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
      drawSplit(run, {
        name: split,
        round: split === "train" ? 1 : undefined,
        rows: rows[index] ?? [],
        count: counts[index] ?? 0,
        earlier: Object.values(sets).flat(),
      });
    sets[split] = await stored(run, paths[split], async () => given[split] ?? draw());
  }
  return sets;
}

/** The tasks of each thing that the config holds out, by its name. They share no start with others. */
export async function heldOutTasks(run: TrainingRun, sets: TaskSets) {
  const { config, engine } = run;
  const prints = () =>
    Object.values(sets)
      .flat()
      .map((task) => printOf(task, engine.world.kinds));
  const count = topicSize(config);
  const groups = new Map<string, BaseTask[]>();
  for (const topic of heldOutTopics(config, engine.world.domains)) {
    const draw = () => drawTopic(topic, { count, seed: config.seed, taken: new Set(prints()) });
    groups.set(topic.name, await stored(run, `${folderOf(topic.name)}/tasks.jsonl`, draw));
  }
  return groups;
}

/** A later round's training tasks: new ones, from queries that seeded no held-out task. */
export function laterTasks(
  run: TrainingRun,
  round: number,
  { rows: pool }: Pool,
  mix: CellWeights,
  sets: TaskSets,
) {
  const idsOf = (tasks: BaseTask[]) => new Set(tasks.map((task) => task.seedQuery?.id));
  const heldOut = idsOf([...sets.test, ...sets.validation]);
  const asked = idsOf(sets.train.filter((task) => !isCertified(task)));
  const rows = createRandom(run.config.seed, "round", round)
    .shuffle(pool.filter(({ id }) => !heldOut.has(id)))
    .sort((a, b) => Number(asked.has(a.id)) - Number(asked.has(b.id)));
  const [count, earlier] = [Number(run.config.tasks.train), Object.values(sets).flat()];
  return stored(run, `round-${round}/tasks.jsonl`, () =>
    drawSplit(run, { name: `round ${round}`, round, rows, count, earlier, mix }),
  );
}

/** The held-out tasks that equal a task of another split, once ids are renamed. */
export function overlapOf(
  { test = [], validation = [], train = [] }: Partial<TaskSets>,
  kinds?: readonly TaskKind[],
): BaseTask[] {
  const among = (tasks: BaseTask[], others: BaseTask[]) => {
    const prints = new Set(others.map((task) => printOf(task, kinds)));
    return tasks.filter((task) => prints.has(printOf(task, kinds)));
  };
  return [...among(validation, train), ...among(test, [...train, ...validation])];
}

/** Fills the held-out splits that are given as counts from a file of training tasks. */
export function holdOut(
  given: Partial<TaskSets> & { train: BaseTask[] },
  config: TrainingSettings,
) {
  let train = shuffleSets(given.train, createRandom(config.seed, "hold out"));
  function take(split: "test" | "validation"): BaseTask[] {
    const [taken, rest] = splitSets(train, given[split] ? 0 : Number(config.tasks[split]));
    train = rest;
    return given[split] ?? taken;
  }
  const sets = { test: take("test"), validation: take("validation"), train };
  if (train.length >= 2) return sets;
  throw new InputError(
    `${config.tasks.train}: its ${given.train.length} tasks leave too few to train on. ` +
      "Add more, or lower tasks.test and tasks.validation.",
  );
}
