import { join } from "node:path";
import {
  assess,
  type Checkpoint,
  curatePool,
  engineFor,
  firstTasks,
  inSets,
  type Lesson,
  PythonTrainer,
  preparePython,
  reinforce,
  type Selection,
  seedSft,
  select,
  sftUpdate,
  splitForSeed,
  type Teaching,
  type TrainingConfig,
  TrainingRun,
  teach,
} from "@detour/cascade";
import { type BaseTask, createRandom, type Progress, sum } from "@detour/core";
import { builtInDomains } from "@detour/domains";
import { BUILT_IN_KINDS, type EpisodeRow } from "@detour/evaluator";

/** The sets that the teacher may show after the seed, and the sets that RL gets. */
const TEACHER_BUDGET = 30;
const RL_SETS = 40;

/** One seed's test tasks, each arm's episodes on them, and what the arms learnt from. */
export interface SeedResult {
  tasks: BaseTask[];
  rows: Record<string, EpisodeRow[]>;
  teachings: Record<string, Teaching>;
  /** The share of RL's groups whose rewards differed. */
  usefulGroups: Record<string, number>;
}

interface Student {
  lessons: Lesson[];
  checkpoint: Checkpoint;
}

/** The sets in which the selector has most for the teacher, and those in which it has most for RL. */
function chooseSets(sets: BaseTask[][], selections: Selection[]) {
  const found = new Map(selections.map((selection) => [selection.taskId, selection]));
  const top = (among: BaseTask[][], count: number, route: Selection["route"]) => {
    const worth = (set: BaseTask[]) =>
      sum(set.map(({ id }) => Number(found.get(id)?.route === route)));
    return among.toSorted((a, b) => worth(b) - worth(a)).slice(0, count);
  };
  const taught = top(sets, TEACHER_BUDGET, "sft");
  const rest = sets.filter((set) => !taught.includes(set));
  return { taught: taught.flat(), practised: top(rest, RL_SETS, "rl").flat() };
}

/** Trains and tests every arm for the config's seed. Arms share all stages that they can. */
export async function runArms(out: string, config: TrainingConfig, progress: Progress) {
  const python = await preparePython(progress);
  const result: SeedResult = { tasks: [], rows: {}, teachings: {}, usefulGroups: {} };

  /** The stages under one teacher and refiner. An arm's name is the prefix and its stage's. */
  function branch(prefix: string, changes: Partial<TrainingConfig>) {
    const folder = join(out, prefix.trim() || "recipe");
    const settings = { ...config, ...changes };
    const engine = engineFor(settings, { domains: builtInDomains, kinds: BUILT_IN_KINDS });
    const run = new TrainingRun(folder, settings, engine, new PythonTrainer(settings, python), {
      progress,
    });
    // No arm is chosen by validation.
    const stage = (name: string) => ({
      name,
      folder: name,
      validationTasks: result.tasks.slice(0, 1),
    });
    // A teacher's seeds come from the stage's name, so each branch gets the same raw episodes.
    async function learn(name: string, tasks: BaseTask[]): Promise<Lesson[]> {
      const tries = new Map(tasks.map((task) => [task, config.seedSft.tries]));
      const { lessons, teaching } = await teach(run, name, tries);
      if (tasks.length > 0) result.teachings[prefix + name] = teaching;
      return lessons;
    }
    async function test(name: string, checkpoint: Checkpoint): Promise<void> {
      const [label, { tasks }] = [`Testing ${prefix}${name}`, result];
      const { rows } = await assess(run, { name: `test/${name}`, label, checkpoint, tasks });
      result.rows[prefix + name] = rows;
    }
    return {
      run,
      async seed(tasks: BaseTask[]): Promise<Student> {
        const lessons = await learn("seed-sft", tasks);
        const { checkpoint } = (await seedSft(run, stage("seed-sft"), lessons)).trained;
        await test("seed-sft", checkpoint);
        return { lessons, checkpoint };
      },
      async update(name: string, from: Student, tasks: BaseTask[]): Promise<Student> {
        const lessons = [...from.lessons, ...(await learn(name, tasks))];
        const { checkpoint } = await sftUpdate(run, stage(name), lessons, from.checkpoint);
        await test(name, checkpoint);
        return { lessons, checkpoint };
      },
      async rl(name: string, from: Student, tasks: BaseTask[]): Promise<void> {
        const { checkpoint, curve } = await reinforce(run, stage(name), tasks, from.checkpoint);
        const steps = curve.filter((step) => "groups" in step);
        result.usefulGroups[prefix + name] =
          1 - sum(steps.map((it) => it.tiedGroups / it.groups)) / steps.length;
        await test(name, checkpoint);
      },
    };
  }

  const recipe = branch("", {});
  const { test, train } = await firstTasks(recipe.run, {}, await curatePool(recipe.run, 1));
  const { seed: seedTasks, unseen } = splitForSeed(train, config);
  result.tasks = test;
  try {
    const seed = await recipe.seed(seedTasks);
    const selections = await select(recipe.run, "select", unseen, seed.checkpoint);
    const chosen = chooseSets(inSets(unseen), selections);
    const updated = await recipe.update("sft-update", seed, chosen.taught);
    await recipe.rl("rl", updated, chosen.practised);

    // With no findings, the sets are taken as they come.
    const dealt = chooseSets(createRandom(config.seed, "random split").shuffle(inSets(unseen)), []);
    const dealtUpdate = await recipe.update("random-sft-update", seed, dealt.taught);
    await recipe.rl("random-rl", dealtUpdate, dealt.practised);

    await recipe.update("longer-sft", updated, []);
    await recipe.update("more-sft", updated, chosen.practised);

    // Most groups of four are tied, and so teach nothing. Larger ones are tied less often.
    const wide = branch("wide ", { rl: { ...config.rl, groupSize: 8 } });
    await wide.rl("rl", updated, chosen.practised).finally(() => wide.run.close());
  } finally {
    await recipe.run.close();
  }
  for (const [prefix, refine] of [
    ["refined ", "rules"],
    ["unrefined ", "off"],
  ] as const) {
    const { seed, run } = branch(prefix, { teacher: "careless", refine });
    await seed(seedTasks).finally(() => run.close());
  }
  return result;
}
