import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Message, silentProgress, withoutRequestKeys } from "@detour/core";
import { counted } from "@detour/evaluator";
import type { DryRun } from "@detour/report";
import {
  Engine,
  type EpisodeJob,
  episodeJob,
  type RunResult,
  readTrainedOn,
  Spending,
} from "@detour/rollout";
import { estimateCost } from "./estimate-cost.ts";
import type { EvaluateOptions } from "./evaluate-options.ts";
import { makeRun } from "./make-run.ts";
import { type Evaluation, planEvaluation } from "./plan-evaluation.ts";
import { requireCost, underCap } from "./under-cap.ts";

/**
 * Runs an agent on a suite, and scores it. Episodes that break off are counted as errors, so read
 * `coverage` beside the score. It throws if every further episode would break off too.
 */
export const evaluate = (options: EvaluateOptions): Promise<RunResult> => evaluateFrom(options);

/** As `evaluate`, where the agent goes on from the given messages in each task that has some. */
export async function evaluateFrom(
  options: EvaluateOptions,
  openings?: ReadonlyMap<string, Message[]>,
): Promise<RunResult> {
  const { out, redis, jobSeconds, priority, probe = true, progress = silentProgress } = options;

  // Every option is checked, and the agent and the tasks are loaded.
  const evaluation = await planEvaluation(options);
  const { agent, tasks, settings, world, concurrency } = evaluation;
  const trainedOn = await readTrainedOn(options.trainedOn);
  const total = episodeCount(evaluation);

  const workers = redis === undefined ? undefined : { redis, jobSeconds, priority };
  const spending = new Spending({ most: evaluation.maxCost });
  const engine = new Engine(world, { ...options, concurrency, workers, probe, spending });
  engine.checkTools(tasks);
  try {
    // A new folder is claimed only once the models answer, so that a mistyped one does not bind it.
    const isNew = out === undefined || !existsSync(join(out, "run.json"));
    if (isNew)
      await engine.runner(agent).catch((error) => spending.isOver || Promise.reject(error));

    // The engine plays, grades and stores the episodes that the run lacks. Then come its reports.
    const record = { kind: "eval", settings, tasks, trainedOn } as const;
    return await makeRun(out, { ...record, domains: world.domains, progress }, async (run) => {
      if (!isNew)
        progress.info(`Resuming ${out}: ${run.rows.size} of ${total} episodes are graded.`);
      const step = progress.start("eval", total);
      const play = () =>
        engine.play({
          player: agent,
          jobs: jobsOf(evaluation, openings),
          store: run,
          step,
          onResult({ episode }) {
            options.onEpisode?.(episode);
            if (evaluation.maxCost !== undefined) requireCost(episode, engine.staging);
          },
        });
      await underCap(spending, { run, folder: out, episodes: total }, play);
      step.end(counted(total, "episode"));
    });
  } finally {
    await engine.close();
  }
}

/** Checks the options and lists the work. It sends no request and writes no file. */
export async function dryRun(options: EvaluateOptions): Promise<DryRun> {
  const evaluation = await planEvaluation(options);
  const { agent, tasks, settings, world } = evaluation;
  await readTrainedOn(options.trainedOn);
  const engine = new Engine(world, { ...options, tools: undefined, probe: false });
  await engine.runner(agent).finally(() => engine.close());
  return {
    settings: withoutRequestKeys(settings),
    tasks: tasks.length,
    episodes: episodeCount(evaluation),
    estimate: await estimateCost(evaluation, engine.staging, episodeCount(evaluation)).finally(() =>
      world.file?.close(),
    ),
    taskIds: tasks.map(({ id }) => id),
  };
}

function episodeCount({ tasks, variants, runs }: Evaluation): number {
  return tasks.length * variants.length * runs;
}

/** Run by run, so that an evaluation which is cut short has met as many tasks as it could. */
function* jobsOf(
  { tasks, variants, runs, seed }: Evaluation,
  openings?: ReadonlyMap<string, Message[]>,
): Generator<EpisodeJob> {
  const scope = seed === 0 ? [] : [seed];
  for (let trial = 0; trial < runs; trial++) {
    for (const task of tasks) {
      const opening = openings?.get(task.id);
      for (const variant of variants)
        yield { ...episodeJob(task, { scope, variant, trial }), opening };
    }
  }
}
