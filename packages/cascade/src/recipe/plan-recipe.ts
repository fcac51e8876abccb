import { rm } from "node:fs/promises";
import { DetourError, digest, type Progress, scratchFolder, writeJsonl } from "@detour/core";
import { type TaskCode, taskOfRow } from "@detour/rollout";
import { checkSurvey } from "../trainer/check-survey.ts";
import { preparePython } from "../trainer/python.ts";
import { PythonTrainer } from "../trainer/python-trainer.ts";
import { checkInputs } from "./check-inputs.ts";
import type { TrainingSettings } from "./config.ts";
import { drawTopic, heldOutTopics, topicSize } from "./held-out.ts";
import { seedCount } from "./rounds.ts";
import { LESSONS, startingModel } from "./stages.ts";
import { syllabusOf } from "./syllabus.ts";
import { queryShareOf, type TaskSets } from "./task-sets.ts";
import { teach } from "./teach.ts";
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
  teacherEpisodes: number;
  policyEpisodes: number;
  trainedTokens: number;
  /** In bytes, for each process. The trainer's activations come on top. */
  memory: { trainer: number; server: number };
}

async function probe(run: TrainingRun, trainer: PythonTrainer, given: Partial<TaskSets>) {
  const { config } = run;
  const { domains } = run.engine.world;
  const queries = PROBE_QUERIES.slice(0, Math.ceil(queryShareOf(config) * PROBES)).map((text) =>
    taskOfRow({ id: digest(text), text, intent: "probe", difficulty: 2 }, "The probe"),
  );
  const count = PROBES - queries.length;
  const tasks = given.train?.slice(0, PROBES) ?? [
    ...(
      await drawTopic(
        { ...syllabusOf(config, domains), name: "probe", split: "train" },
        { count, seed: config.seed, taken: new Set() },
      )
    ).slice(0, count),
    ...queries,
  ];
  const { lessons } = await teach(run, "probe", new Map(tasks.map((task) => [task, 1])));
  if (lessons.length === 0)
    throw new DetourError(`The teacher passed none of ${tasks.length} tasks.`);
  await writeJsonl(run.path("probe", LESSONS), lessons);
  const survey = await trainer.survey(run.job("probe", startingModel(config)), LESSONS);
  const { meanTokens, longest, warnings } = checkSurvey(survey, config);
  const found = { tasks: tasks.length, passed: lessons.length, meanTokens, longest };
  return { survey, probe: found, warnings };
}

/** Checks a config, its teacher, its judge, its user and its model on a few tasks, and estimates the run. */
export async function planRecipe(
  config: TrainingSettings,
  world: TaskCode,
  progress: Progress,
): Promise<TrainingPlan> {
  const { given } = await checkInputs(config, world);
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
  const { survey, ...found } = await probe(run, trainer, given).finally(() => run.close());
  await rm(folder, { recursive: true });

  const { rounds, seedSft, select, sftUpdate, rl, evaluation, policy } = config;
  const count = (split: keyof TaskSets) => given[split]?.length ?? Number(config.tasks[split]);
  const seed = seedCount(count("train"), config);
  const selected = rounds * count("train") - seed;
  const sampled = rounds * rl.steps * rl.tasksPerStep * rl.groupSize;
  const validations = 1 + rounds * (1 + Math.ceil(rl.steps / rl.validateEvery));
  // The base and the seed, each round's stages, and the shuffled control. Then a set's biting task
  // blindfolded, or any other task blindfolded and its twin twice.
  const tests = 2 + (rl.steps > 0 ? 2 : 1) * rounds + 1 + (config.tasks.sets ? 1 / 4 : 3);
  const apart = 2 * heldOutTopics(config, world.domains).length * topicSize(config);
  const heldOut = validations * count("validation") + Math.ceil(tests * count("test")) + apart;
  const relearnt = (sftUpdate.epochs * count("train") * rounds * (rounds + 1)) / 2;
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
    teacherEpisodes:
      config.teacher === "replanner"
        ? seed + selected
        : seed * seedSft.tries + selected * select.maxTries,
    policyEpisodes: selected * select.rollouts + sampled + heldOut * evaluation.runs,
    trainedTokens: found.probe.meanTokens * (seed * seedSft.epochs + relearnt + sampled),
    memory: {
      trainer: (trainedParameters * BYTES_PER_TRAINED_WEIGHT + frozenCopies * weights) / shards,
      server,
    },
  };
}
