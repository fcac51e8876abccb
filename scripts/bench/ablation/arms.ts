import { existsSync, readFileSync, writeFileSync } from "node:fs";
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
import { cpuSeconds } from "../cpu-seconds.ts";

/** The sets that the teacher may show after the seed, and the sets that plain RL gets. */
const TEACHER_BUDGET = 30;
const RL_SETS = 40;
const TIMED_UPDATES = [10, 310] as const;

/** Each adds one thing to the one before. */
const RL_ARMS = [
  ["plain ", { chooseAgain: false, refills: 0, branchShare: 0 }],
  ["choosing ", { refills: 0, branchShare: 0 }],
  ["refilling ", { branchShare: 0 }],
  ["whole ", {}],
] as const;

/** One seed's test tasks, each arm's episodes on them, and what the arms learnt from. */
export interface SeedResult {
  tasks: BaseTask[];
  rows: Record<string, EpisodeRow[]>;
  teachings: Record<string, Teaching>;
  /** The share of RL's groups whose rewards differed. */
  usefulGroups: Record<string, number>;
  /** What an arm's last stage took, without its test. */
  cpuSeconds: Record<string, number>;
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
  const result: SeedResult = {
    tasks: [],
    rows: {},
    teachings: {},
    usefulGroups: {},
    cpuSeconds: {},
  };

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
    /** A process's time counts once it has ended, so each timed stage has a branch of its own. */
    async function timed<T>(name: string, work: () => Promise<T>): Promise<T> {
      const [file, began] = [run.path(`${name}.seconds`), cpuSeconds()];
      const made = await work().finally(() => run.close());
      if (!existsSync(file)) writeFileSync(file, String(cpuSeconds() - began));
      result.cpuSeconds[prefix + name] = Number(readFileSync(file, "utf8"));
      return made;
    }

    return {
      run,
      test,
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
      async sft(from: Student, tasks: BaseTask[]): Promise<Checkpoint> {
        const { checkpoint } = await timed("sft", async () => {
          const lessons = [...from.lessons, ...(await learn("sft", tasks))];
          return sftUpdate(run, stage("sft"), lessons, from.checkpoint);
        });
        return checkpoint;
      },
      async rl(from: Student, practice: Parameters<typeof reinforce>[2]): Promise<Checkpoint> {
        const { checkpoint, curve } = await timed("rl", () =>
          reinforce(run, stage("rl"), practice, from.checkpoint),
        );
        const steps = curve.filter((step) => "groups" in step);
        result.usefulGroups[`${prefix}rl`] =
          1 - sum(steps.map((it) => it.tiedGroups)) / sum(steps.map((it) => it.groups));
        return checkpoint;
      },
    };
  }

  const recipe = branch("", {});
  const { test, train } = await firstTasks(
    recipe.run,
    { given: {} },
    await curatePool(recipe.run, 1),
  );
  const { seed: seedTasks, unseen } = splitForSeed(train, config);
  result.tasks = test;
  try {
    const seed = await recipe.seed(seedTasks);
    const { selections, openings } = await select(recipe.run, "select", unseen, seed.checkpoint);
    const chosen = chooseSets(inSets(unseen), selections);
    const updated = await recipe.update("sft-update", seed, chosen.taught);

    // With no findings, the sets are taken as they come.
    const dealt = chooseSets(createRandom(config.seed, "random split").shuffle(inSets(unseen)), []);
    await recipe.update("random-sft-update", seed, dealt.taught);

    const candidates = unseen.filter((task) => !chosen.taught.includes(task));
    const first = () => ({ tasks: chosen.practised, openings });
    for (const [prefix, rl] of RL_ARMS) {
      const { rl: practise } = branch(prefix, { rl: { ...config.rl, ...rl } });
      await recipe.test(`${prefix}rl`, await practise(updated, { candidates, first }));
    }

    // As many updates as fit in the time that the whole of RL took. Two timed stages tell what an
    // update costs apart from the start of a stage.
    const [few, many] = TIMED_UPDATES;
    const secondsOf = async (maxSteps: number) => {
      const prefix = `timing ${maxSteps} `;
      await branch(prefix, { sftUpdate: { ...config.sftUpdate, maxSteps } }).sft(updated, []);
      return result.cpuSeconds[`${prefix}sft`] ?? 0;
    };
    const [short, long] = [await secondsOf(few), await secondsOf(many)];
    const left = (result.cpuSeconds["whole rl"] ?? 0) - short;
    const maxSteps = Math.round(few + (left * (many - few)) / (long - short));
    for (const [prefix, tasks] of [
      ["longer ", []],
      ["more ", candidates],
    ] as const) {
      const { sft } = branch(prefix, { sftUpdate: { ...config.sftUpdate, maxSteps } });
      await recipe.test(`${prefix}sft`, await sft(updated, [...tasks]));
    }
  } finally {
    await recipe.run.close();
  }
  if (config.teacher === "careless") return result;
  for (const [prefix, refine] of [
    ["refined ", "rules"],
    ["unrefined ", "off"],
  ] as const) {
    const { seed, run } = branch(prefix, { teacher: "careless", refine });
    await seed(seedTasks).finally(() => run.close());
  }
  return result;
}
