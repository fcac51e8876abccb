import { existsSync } from "node:fs";
import { type BaseTask, DetourError, type Episode, type Message, writeJsonl } from "@detour/core";
import { UNPROVED } from "../is-lesson.ts";
import type { RlStep } from "../rl/train-rl.ts";
import { type Selection, selectTasks } from "../select-tasks.ts";
import { trainSft } from "../train-sft.ts";
import type { JobSpec, StepMetrics } from "../trainer/protocol.ts";
import type { Checkpoint } from "../trainer/trainer.ts";
import { assess } from "./assess.ts";
import { TINY, type TrainingSettings } from "./config.ts";
import { type Openings, play } from "./play.ts";
import type { Lesson } from "./teach.ts";
import type { TrainingRun } from "./training-run.ts";

/** The trainer's losses take the sampled tokens to come from the policy as it is. */
export const SAMPLING = { temperature: 1 };

export const LESSONS = "lessons.jsonl";

/** A stage's weights, with how it came by them and their pass@1 on the validation tasks. */
export interface Trained {
  checkpoint: Checkpoint;
  curve: (StepMetrics | RlStep)[];
  validation: number;
}

export interface Stage {
  /** Such as `sft-update`, which is also the name of the version that it makes. */
  name: string;
  /** Inside the run. */
  folder: string;
  validationTasks: readonly BaseTask[];
}

/** The one with the best validation score. Of equals, the last. */
export function bestOf<T extends { validation: number }>(first: T, ...rest: T[]): T {
  return rest.reduce((best, next) => (next.validation >= best.validation ? next : best), first);
}

/** A stage that made no update has an earlier one's weights, and could beat it only by chance. */
export function bestStage<T extends Trained>([first, ...rest]: [T, ...T[]]): T {
  return bestOf(first, ...rest.filter(({ curve }) => curve.some(({ loss }) => loss !== undefined)));
}

export async function validate(
  run: TrainingRun,
  checkpoint: Checkpoint,
  tasks: readonly BaseTask[],
) {
  const [name, label] = [`validation/${checkpoint.name}`, `Validating ${checkpoint.name}`];
  const { summary } = await assess(run, { name, label, checkpoint, tasks });
  const futures = Object.entries(summary.byFuture ?? {}).map(([name, it]) => [name, it.passAt1]);
  const { passAt1, meanReward, meanCalls, sets } = summary;
  const figures = { passAt1, meanReward, meanCalls, sets: sets?.rate };
  run.tracker.note("validation", { ...figures, ...Object.fromEntries(futures) });
  return { checkpoint, validation: passAt1 ?? 0 };
}

async function sft(
  run: TrainingRun,
  stage: Stage,
  lessons: Lesson[],
  job: { model: JobSpec["model"]; settings: "seedSft" | "sftUpdate" },
) {
  await writeJsonl(run.path(stage.folder, LESSONS), lessons);
  const trainer = run.job(stage.folder, job.model);
  const { checkpoint: path, steps } = await trainSft(trainer, lessons, run.config[job.settings], {
    start: (total) => run.progress.start(`Training ${stage.name}`, total),
    track: (figures) => run.tracker.step("sft", figures),
  });
  const validated = await validate(run, { name: stage.name, path }, stage.validationTasks);
  return { trainer, trained: { ...validated, curve: steps } satisfies Trained };
}

/** What the first job starts from. The tiny model takes its tokens from that job's lessons. */
export function startingModel({ policy }: TrainingSettings): JobSpec["model"] {
  const { model, layers, width, heads, copyDrill } = policy;
  return model === TINY ? { layers, width, heads, copyDrill, corpus: LESSONS } : model;
}

/** The first SFT. It also gives the weights that it started from. */
export async function seedSft(run: TrainingRun, stage: Stage, lessons: Lesson[]) {
  if (lessons.length === 0) {
    throw new DetourError(
      "The teacher passed none of the seed tasks, so there is nothing to train on. " +
        `${UNPROVED} ` +
        `Its tries are in ${run.path(stage.folder, "teacher")}.`,
    );
  }
  const { model } = run.config.policy;
  const start = startingModel(run.config);
  const { trainer, trained } = await sft(run, stage, lessons, {
    model: start,
    settings: "seedSft",
  });
  // Only a model that the trainer makes from random weights has a checkpoint 0.
  const path = model === TINY && existsSync(trainer.checkpoint(0)) ? trainer.checkpoint(0) : model;
  return { base: { name: "base", path }, trained };
}

export async function sftUpdate(
  run: TrainingRun,
  stage: Stage,
  lessons: Lesson[],
  from: Checkpoint,
) {
  if (run.config.sftUpdate.epochs === 0) {
    return { ...(await validate(run, from, stage.validationTasks)), curve: [] };
  }
  return (await sft(run, stage, lessons, { model: from.path, settings: "sftUpdate" })).trained;
}

/** An episode's messages up to the first turn that the agent took after a change. */
function untilChange({ messages, events }: Episode): Message[] | undefined {
  const fired = events.find(({ type }) => type === "fired");
  const turns = messages.flatMap(({ role }, at) => (role === "assistant" ? at : []));
  const next = fired && turns[fired.turn];
  return next ? messages.slice(0, next) : undefined;
}

/** Rolls a checkpoint out on each task, and sorts the tasks by what it can learn from them. */
export async function select(
  run: TrainingRun,
  name: string,
  tasks: readonly BaseTask[],
  checkpoint: Checkpoint,
): Promise<{ selections: Selection[]; openings: Openings }> {
  const settings = run.config.select;
  const step = run.progress.start("Selecting", tasks.length * settings.rollouts);
  const results = await play(run, {
    name,
    tasks,
    step,
    trials: settings.rollouts,
    player: () => run.serve(checkpoint).then(() => run.policy(SAMPLING)),
    keep: (it) => ({ taskId: it.taskId, reward: it.reward, opening: untilChange(it) }),
  });
  const rewards = new Map(tasks.map(({ id }): [string, (number | null)[]] => [id, []]));
  for (const { taskId, reward } of results) rewards.get(taskId)?.push(reward);
  const selections = selectTasks(rewards, settings);
  const to = (route: string) => selections.filter((one) => one.route === route).length;
  step.end(`${to("sft")} tasks for SFT, ${to("rl")} for RL, ${to("drop")} for neither`);
  // The best episode comes last, and is kept: a worse one may have gone wrong before the change.
  const openings = results
    .toSorted((a, b) => (a.reward ?? 0) - (b.reward ?? 0))
    .flatMap(({ taskId, opening }) => (opening ? [[taskId, opening] as const] : []));
  return { selections, openings: new Map(openings) };
}
