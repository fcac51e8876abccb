import type { Checkpoint, Selection } from "@detour/cascade";
import { type AnyTask, createRandom } from "@detour/core";
import type { TrainingConfig } from "./config.ts";
import { reweightKinds, reweightPool } from "./reweight.ts";
import type { RunContext } from "./run-context.ts";
import { bestOf, reinforce, seedSft, select, sftUpdate, type Trained } from "./stages.ts";
import { curatePool, laterTasks, type Pool, type TaskSets } from "./task-sets.ts";
import { type Lesson, type Teaching, teach } from "./teach.ts";

export interface Round {
  pool?: Pool;
  tasks: AnyTask[];
  selections: Selection[];
}

export type TrainedStage = Trained & { name: string };

/** All that training made. The test tasks have had no part in it. */
export interface Cascade {
  base: Checkpoint;
  stages: [TrainedStage, ...TrainedStage[]];
  rounds: Round[];
  teachings: Teaching[];
}

/** How many of the training tasks are for the seed stage. One at least is left for the selector. */
export function seedCount(tasks: number, { seedSft }: TrainingConfig): number {
  return Math.min(tasks - 1, Math.ceil(seedSft.share * tasks));
}

/** The challenging tasks. If there are none, the hardest that there are. */
function tasksForRl(run: RunContext, { tasks, selections }: Round): AnyTask[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const challenging = selections.filter(({ route }) => route === "rl");
  const hardest = selections
    .toSorted((a, b) => a.mean - b.mean)
    .slice(0, run.config.rl.tasksPerStep);
  if (challenging.length === 0) {
    run.progress.warn("The selector sent no task to RL, which takes those of lowest reward.");
  }
  const chosen = challenging.length > 0 ? challenging : hardest;
  return chosen.flatMap(({ taskId }) => byId.get(taskId) ?? []);
}

/** Seed SFT, and then in each round the selector, the SFT update and RL. */
export async function trainRounds(run: RunContext, sets: TaskSets, pool?: Pool): Promise<Cascade> {
  const { config } = run;
  const teachings: Teaching[] = [];
  const lessons: Lesson[] = [];
  const stageOf = (kind: string, round: number) => ({
    name: round === 1 ? kind : `${kind}-${round}`,
    folder: `round-${round}/${kind}`,
    validationTasks: sets.validation,
  });
  async function learn(folder: string, tries: Map<AnyTask, number>): Promise<void> {
    const taught = await teach(run, folder, tries);
    teachings.push(taught.teaching);
    for (const lesson of taught.lessons) lessons.push(lesson);
  }

  const unseen = createRandom(config.seed, "seed tasks").shuffle(sets.train);
  const seeding = stageOf("seed-sft", 1);
  const seedTasks = unseen.splice(0, seedCount(unseen.length, config));
  await learn(seeding.folder, new Map(seedTasks.map((task) => [task, config.seedSft.tries])));
  const { base, trained } = await seedSft(run, seeding, lessons);
  const stages: Cascade["stages"] = [{ name: seeding.name, ...trained }];

  const rounds: Round[] = [];
  for (let number = 1; number <= config.rounds; number++) {
    const { checkpoint } = bestOf(...stages);
    const source = number === 1 ? { pool, tasks: sets.train } : await nextTasks(run, sets, rounds);
    const candidates = number === 1 ? unseen : source.tasks;
    const selections = await select(run, `round-${number}/select`, candidates, checkpoint);
    const round = { ...source, selections };
    rounds.push(round);

    const [update, rl] = [stageOf("sft-update", number), stageOf("rl", number)];
    const tries = candidates.map((task, at) => [task, selections[at]?.teacherTries ?? 0] as const);
    await learn(update.folder, new Map(tries.filter(([, count]) => count > 0)));
    const updated = await sftUpdate(run, update, lessons, checkpoint);
    const reinforced = await reinforce(run, rl, tasksForRl(run, round), updated.checkpoint);
    stages.push({ name: update.name, ...updated }, { name: rl.name, ...reinforced });
  }
  return { base, stages, rounds, teachings };
}

/** A new pool and new tasks, each weighted towards what the last round found learnable. */
export async function nextTasks(run: RunContext, sets: TaskSets, rounds: readonly Round[]) {
  const { selections = [], tasks = [], pool: before } = rounds.at(-1) ?? {};
  if (!before) return { tasks };
  const { intentWeights, difficultyWeights } = run.config.curation;
  const weights = reweightPool(selections, tasks, before.rows, {
    intentWeights,
    difficultyWeights,
  });
  const pool = await curatePool(run, rounds.length + 1, weights);
  const earlier = { ...sets, train: rounds.flatMap((round) => round.tasks) };
  const mix = reweightKinds(selections, tasks, sets.train);
  return { pool, tasks: await laterTasks(run, rounds.length + 1, pool, mix, earlier) };
}
