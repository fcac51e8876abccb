import { rm } from "node:fs/promises";
import {
  DetourError,
  digest,
  messageOf,
  type Progress,
  scratchFolder,
  writeJsonl,
} from "@detour/core";
import { type TaskCode, taskOfRow } from "@detour/rollout";
import { atlas, REQUEST_SHAPES } from "@detour/tools";
import { UNPROVED } from "../is-lesson.ts";
import { checkServerSetup } from "../trainer/check-server-setup.ts";
import { checkSurvey } from "../trainer/check-survey.ts";
import { preparePython } from "../trainer/python.ts";
import { PythonTrainer } from "../trainer/python-trainer.ts";
import { checkInputs, type Inputs } from "./check-inputs.ts";
import type { TrainingSettings } from "./config.ts";
import { queryShareOf, requestTasks } from "./draw-split.ts";
import { drawTopic, heldOutTopics, topicSize } from "./held-out.ts";
import { LOOKED_AT } from "./reinforce.ts";
import { seedCount } from "./rounds.ts";
import { shareOf, type TaskSets } from "./sources.ts";
import { LESSONS, startingModel } from "./stages.ts";
import { syllabusOf } from "./syllabus.ts";
import { isSteady, teach } from "./teach.ts";
import { engineFor, TrainingRun } from "./training-run.ts";

/** In place of the user's own, which a dry run does not curate. */
const PROBE_QUERIES = [
  "What is the weather in Paris now?",
  "Find me a well-rated restaurant nearby.",
  "Which trains run from Paris to Lyon tomorrow?",
  "How long is the drive from Berlin to Munich?",
  "Is there a pharmacy within a kilometre of here?",
  "Will it rain in Rome tomorrow?",
];
const PROBES = PROBE_QUERIES.length;
const DEPTH = { easy: 0, impossible: 1, medium: 2, hard: 3 };
/** An fp32 weight, its gradient and Adam's two moments. */
const BYTES_PER_TRAINED_WEIGHT = 16;

/** What a run would take. Counts of episodes and tokens are upper bounds, or near them. */
export interface TrainingPlan {
  device: string;
  parameters: number;
  trainedParameters: number;
  /** The teacher on a few tasks, whose episodes the token counts come from. */
  probe: { tasks: number; passed: number; meanTokens: number; longest: number };
  /** What would make the run cost more than it need. */
  warnings?: string[];
  /** What would stop the run on this machine. */
  missing?: string;
  teacherEpisodes: number;
  policyEpisodes: number;
  trainedTokens: number;
  /** In bytes, for each process. The trainer's activations come on top. */
  memory: { trainer: number; server: number };
}

/** A few tasks of each domain, and of each file's domains, since their lessons differ in length. */
async function probeTasks({ config, engine }: TrainingRun, { given, mixed }: Inputs) {
  const fromFiles = given.train ?? mixed?.train ?? [];
  const tasks = [...new Set(fromFiles.map(({ domain }) => domain.name))].flatMap((name) =>
    fromFiles.filter(({ domain }) => domain.name === name).slice(0, PROBES),
  );
  if (given.train) return tasks;
  const syllabus = syllabusOf(config, engine.world.domains);
  const queries = PROBE_QUERIES.slice(0, Math.ceil(queryShareOf(config) * PROBES));
  const count = queryShareOf(config) < 1 ? PROBES : 0;
  for (const domain of new Set(syllabus.recipes.map((recipe) => recipe.domain))) {
    // The hardest scenarios have the longest lessons.
    const recipes = syllabus.recipes
      .filter((recipe) => recipe.domain === domain)
      .sort((a, b) => DEPTH[b.level] - DEPTH[a.level]);
    const topic = { ...syllabus, recipes, name: "probe", split: "train" } as const;
    tasks.push(...(await drawTopic(topic, { count, seed: config.seed, taken: new Set() })));
  }
  const requests = shareOf(atlas.name, 1, config) * count;
  return [
    ...tasks,
    ...(await requestTasks(config, {
      name: "probe",
      count: requests && REQUEST_SHAPES.length,
      earlier: [],
    })),
    ...queries.map((text) =>
      taskOfRow({ id: digest(text), text, intent: "probe", difficulty: 2 }, "The probe"),
    ),
  ];
}

async function probe(run: TrainingRun, trainer: PythonTrainer, inputs: Inputs) {
  const { config } = run;
  const tasks = await probeTasks(run, inputs);
  const { lessons } = await teach(run, "probe", new Map(tasks.map((task) => [task, 1])));
  const domains = lessons.map(
    ({ id }) => tasks.find((task) => id.includes(`/${task.id}/`))?.domain.name ?? "",
  );
  const untaught = tasks.find(({ domain }) => !domains.includes(domain.name))?.domain.name;
  if (untaught) {
    const tried = tasks.filter(({ domain }) => domain.name === untaught).length;
    throw new DetourError(`The teacher passed none of ${tried} tasks of ${untaught}. ${UNPROVED}`);
  }
  await writeJsonl(run.path("probe", LESSONS), lessons);
  const survey = await trainer.survey(run.job("probe", startingModel(config)), LESSONS);
  const { meanTokens, longest, warnings } = checkSurvey(survey, config, domains);
  const found = { tasks: tasks.length, passed: lessons.length, meanTokens, longest };
  return { survey, probe: found, warnings: [...inputs.warnings, ...warnings] };
}

/** What this machine lacks for the run. A config for another machine can be checked all the same. */
function missingHere({ trainer, server }: TrainingSettings): string | undefined {
  try {
    if (trainer.dispatch === "child") checkServerSetup({ vllm: server.engine === "vllm" });
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Checks a config, its teacher, its judge, its user and its model on a few tasks, and estimates the run. */
export async function planRecipe(
  config: TrainingSettings,
  world: TaskCode,
  progress: Progress,
): Promise<TrainingPlan> {
  const inputs = await checkInputs(config, world);
  const { given } = inputs;
  const trainer = new PythonTrainer(config, await preparePython(progress));
  const folder = await scratchFolder();
  // After a failure the folder stays, because the message names its log.
  const run = new TrainingRun(
    folder,
    config,
    engineFor(config, world, { progress, probe: true }),
    trainer,
    { progress },
  );
  const { survey, ...found } = await probe(run, trainer, inputs).finally(() => run.close());
  await rm(folder, { recursive: true });

  const { rounds, seedSft, select, sftUpdate, rl, evaluation, policy } = config;
  const count = (split: keyof TaskSets) => given[split]?.length ?? Number(config.tasks[split]);
  const seed = seedCount(count("train"), config);
  // Rounds on a task file repeat it.
  const later = given.train ? count("train") : (config.tasks.later ?? count("train"));
  const selected = count("train") + (rounds - 1) * later - seed;
  const practised = rounds * rl.steps * rl.tasksPerStep;
  const sampled = practised * rl.groupSize;
  const chosenFrom = rl.chooseAgain ? LOOKED_AT * practised : 0;
  const validations = 1 + rounds * (1 + Math.ceil(rl.steps / rl.validateEvery));
  // The base and the seed, each round's stages, and the shuffled control. Then a set's biting task
  // blindfolded, or any other task blindfolded and its twin twice.
  const stages = Number(sftUpdate.epochs > 0) + Number(rl.steps > 0);
  const tests = 2 + stages * rounds + 1 + (config.tasks.sets ? 1 / 4 : 3);
  const apart = 2 * heldOutTopics(config, world.domains).length * topicSize(config);
  const heldOut = validations * count("validation") + Math.ceil(tests * count("test")) + apart;
  const relearnt = sftUpdate.epochs * rounds * (count("train") + (later * (rounds - 1)) / 2);
  const { device, parameters, trainedParameters, bytesPerWeight } = survey;
  const weights = parameters * bytesPerWeight;
  const frozenCopies = Number(policy.lora !== undefined) + Number(rl.steps > 0 && rl.kl > 0);
  const { parallel, processes, hosts = 1 } = config.trainer;
  const shards = parallel === "fsdp" ? processes * hosts : 1;
  const sequence = survey.contextLength * survey.cacheBytesPerToken;
  // vLLM pages its cache. The built-in server does not, and loads new weights beside the old.
  const server =
    config.server.engine === "vllm"
      ? weights + sequence
      : 2 * weights + config.server.slots * sequence;
  return {
    device,
    parameters,
    trainedParameters,
    ...found,
    missing: missingHere(config),
    teacherEpisodes: isSteady(config.teacher)
      ? seed + selected
      : seed * seedSft.tries + selected * select.maxTries,
    policyEpisodes:
      (selected + chosenFrom) * select.rollouts +
      sampled * (1 + rl.refills) +
      heldOut * evaluation.runs,
    trainedTokens: found.probe.meanTokens * (seed * seedSft.epochs + relearnt + sampled),
    memory: {
      trainer: (trainedParameters * BYTES_PER_TRAINED_WEIGHT + frozenCopies * weights) / shards,
      server,
    },
  };
}
