import { existsSync } from "node:fs";
import { type BaseTask, createRandom, hasChecklist, writeJsonl } from "@detour/core";
import { type CurationSummary, curate, type PoolRow, readPool } from "@detour/curation";
import { loadAnySuite } from "@detour/rollout";
import { type Inputs, queryFiles } from "./check-inputs.ts";
import type { TrainingSettings } from "./config.ts";
import { drawSplit } from "./draw-split.ts";
import { drawTopic, folderOf, heldOutTopics, topicSize } from "./held-out.ts";
import type { CellWeights } from "./pool-tasks.ts";
import { printOf, SPLITS, type TaskSets } from "./sources.ts";
import type { TrainingRun } from "./training-run.ts";

export interface Pool {
  rows: PoolRow[];
  summary: CurationSummary;
}

export type PoolWeights = Pick<TrainingSettings["curation"], "intentWeights" | "difficultyWeights">;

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

/** The first round's tasks. No two splits share a seed query, or a start once ids are renamed. */
export async function firstTasks(
  run: TrainingRun,
  { given, mixed }: Pick<Inputs, "given" | "mixed">,
  pool?: Pool,
) {
  const counts = SPLITS.map((split) => (given[split] ? 0 : Number(run.config.tasks[split])));
  const rows = shareOut(createRandom(run.config.seed, "splits").shuffle(pool?.rows ?? []), counts);
  const paths = {
    test: "tasks.jsonl",
    validation: "validation/tasks.jsonl",
    train: "round-1/tasks.jsonl",
  };
  const sets: TaskSets = { test: [], validation: [], train: [], ...given };
  for (const [index, split] of SPLITS.entries()) {
    const draw = async () => [
      ...(mixed?.[split] ?? []),
      ...(await drawSplit(run, {
        name: split,
        round: split === "train" ? 1 : undefined,
        rows: rows[index] ?? [],
        count: counts[index] ?? 0,
        earlier: [sets, mixed ?? {}].flatMap(Object.values).flat(),
      })),
    ];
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
  fromFiles: readonly BaseTask[] = [],
) {
  const idsOf = (tasks: BaseTask[]) => new Set(tasks.map((task) => task.seedQuery?.id));
  const heldOut = idsOf([...sets.test, ...sets.validation]);
  const asked = idsOf(sets.train.filter((task) => !hasChecklist(task)));
  const rows = createRandom(run.config.seed, "round", round)
    .shuffle(pool.filter(({ id }) => !heldOut.has(id)))
    .sort((a, b) => Number(asked.has(a.id)) - Number(asked.has(b.id)));
  const { train, later: count = Number(train) } = run.config.tasks;
  const earlier = Object.values(sets).flat();
  return stored(run, `round-${round}/tasks.jsonl`, async () => [
    ...fromFiles,
    ...(await drawSplit(run, { name: `round ${round}`, round, rows, count, earlier, mix })),
  ]);
}
