import type { BaseTask } from "@detour/core";
import type { Inputs } from "./check-inputs.ts";
import { reinforce } from "./reinforce.ts";
import { nextTasks, type Round, splitForSeed, tasksForRl, triesForSft } from "./rounds.ts";
import { bestStage, seedSft, select, sftUpdate } from "./stages.ts";
import { curatePool, firstTasks, heldOutTasks } from "./task-sets.ts";
import { type Lesson, type Teaching, teach } from "./teach.ts";
import { type Cascade, testStages } from "./test-stages.ts";
import type { TrainingRun } from "./training-run.ts";
import type { TrainingSummary } from "./training-summary.ts";

/**
 * One training run, from top to bottom. Each step keeps its work in the run's folder and skips what
 * is there, so calling it again resumes. `inputs` holds the tasks that come from files.
 */
export async function runRecipe(
  run: TrainingRun,
  inputs: Pick<Inputs, "given" | "mixed">,
): Promise<TrainingSummary> {
  const { config } = run;

  // Queries become a pool, and the pool tasks for training, validation and the test.
  const pool = inputs.given.train ? undefined : await curatePool(run, 1);
  const sets = await firstTasks(run, inputs, pool);
  const heldOut = await heldOutTasks(run, sets);
  run.engine.checkTools(Object.values(sets).flat());

  const teachings: Teaching[] = [];
  const lessons: Lesson[] = [];
  const stageOf = (kind: string, round: number) => ({
    name: round === 1 ? kind : `${kind}-${round}`,
    folder: `round-${round}/${kind}`,
    validationTasks: sets.validation,
  });
  async function learn(folder: string, tries: Map<BaseTask, number>): Promise<void> {
    const taught = await teach(run, folder, tries);
    teachings.push(taught.teaching);
    for (const lesson of taught.lessons) lessons.push(lesson);
  }

  // The teacher shows a share of the tasks, and the first SFT learns from that.
  const { seed, unseen } = splitForSeed(sets.train, config);
  const seeding = stageOf("seed-sft", 1);
  await learn(seeding.folder, new Map(seed.map((task) => [task, config.seedSft.tries])));
  const { base, trained } = await seedSft(run, seeding, lessons);
  const stages: Cascade["stages"] = [{ name: seeding.name, ...trained }];

  // In each round the selector sends the easier tasks to an SFT update, and the harder to RL.
  const rounds: Round[] = [];
  for (let number = 1; number <= config.rounds; number++) {
    const { checkpoint } = bestStage(stages);
    const source =
      number === 1
        ? { pool, tasks: sets.train }
        : await nextTasks(run, sets, rounds, inputs.mixed?.train);
    const candidates = number === 1 ? unseen : source.tasks;
    const { selections, openings } = await select(
      run,
      `round-${number}/select`,
      candidates,
      checkpoint,
    );
    const round = { ...source, selections };
    rounds.push(round);

    const [update, rl] = [stageOf("sft-update", number), stageOf("rl", number)];
    await learn(update.folder, triesForSft(candidates, selections));
    const updated = await sftUpdate(run, update, lessons, checkpoint);
    stages.push({ name: update.name, ...updated });
    if (config.rl.steps === 0) continue;
    const first = () => ({ tasks: tasksForRl(run, round), openings });
    const reinforced = await reinforce(run, rl, { candidates, first }, updated.checkpoint);
    stages.push({ name: rl.name, ...reinforced });
  }

  // Only now are the test tasks played.
  return testStages(run, { sets, heldOut }, { base, stages, rounds, teachings });
}
