import { existsSync } from "node:fs";
import { join } from "node:path";
import { type EpisodeRow, rowOf } from "@detour/arena";
import { DetourError, InputError, silentProgress } from "@detour/core";
import { localQueue } from "@detour/queue";
import {
  createEpisodeRunner,
  type EpisodeJob,
  type EpisodeResult,
  type EpisodeRunner,
  episodeJob,
  rollOut,
} from "@detour/rollout";
import { describeCache, openTools } from "../serve/open-tools.ts";
import { remoteRunner } from "../worker/remote-runner.ts";
import type { EvaluateOptions } from "./evaluate-options.ts";
import { type Evaluation, planEvaluation } from "./plan-evaluation.ts";
import { counted } from "./present/figures.ts";
import { type OpenRun, openRun, readTrainedOn } from "./run-folder.ts";
import { type RunResult, resultOf } from "./run-result.ts";
import type { RunSettings } from "./run-settings.ts";
import { writeReports } from "./write-reports.ts";

/**
 * Runs an agent on a suite, and scores it. Episodes that break off are counted as errors, so read
 * `coverage` beside the score. It throws if every further episode would break off too.
 */
export async function evaluate(options: EvaluateOptions): Promise<RunResult> {
  const evaluation = await planEvaluation(options);
  if (options.tools === undefined || options.redis !== undefined)
    return runEvaluation(evaluation, options);
  const toolbox = await openTools(options);
  try {
    const domains = [toolbox.domain, ...evaluation.domains];
    return await runEvaluation({ ...evaluation, domains }, options);
  } finally {
    for (const line of describeCache(toolbox)) options.progress?.info(line);
    await toolbox.close();
  }
}

async function runEvaluation(evaluation: Evaluation, options: EvaluateOptions): Promise<RunResult> {
  const { out, progress = silentProgress } = options;
  const { tasks, settings, domains, ownAgent } = evaluation;
  const trainedOn = await readTrainedOn(options.trainedOn);
  const runner =
    options.redis === undefined
      ? createEpisodeRunner(evaluation.plan, { domains, ownAgent, warn: progress.warn })
      : await remoteRunner(options.redis, evaluation, options);
  const probe = () => (options.probe ?? true) && runner.probe();
  let run: OpenRun | undefined;
  try {
    // A new folder is claimed only after the probe, so that a mistyped model does not bind it.
    const isNew = out === undefined || !existsSync(join(out, "run.json"));
    if (isNew) await probe();
    if (out !== undefined) run = await openRun(out, { kind: "eval", settings, tasks, trainedOn });
    const rows = run?.gradedRows ?? [];
    const total = episodeCount(evaluation);
    if (!isNew) progress.info(`Resuming ${out}: ${rows.length} of ${total} episodes are graded.`);
    if (!isNew && rows.length < total) await probe();

    await runEpisodes(evaluation, { runner, store: run?.store, rows, options });
    await run?.store.close();
    const result = resultOf({ settings, tasks, rows, trainedOn: trainedOn ?? run?.trainedOn });
    if (out !== undefined) await writeReports(out, tasks, result);
    return result;
  } finally {
    await runner.close();
    await run?.close();
  }
}

/** What `evaluate` would run. */
export interface DryRun {
  settings: RunSettings;
  tasks: number;
  episodes: number;
  taskIds: string[];
}

/** Checks the options and lists the work. It sends no request and writes no file. */
export async function dryRun(options: EvaluateOptions): Promise<DryRun> {
  const evaluation = await planEvaluation(options);
  const { settings, tasks, plan, domains, ownAgent } = evaluation;
  await readTrainedOn(options.trainedOn);
  await createEpisodeRunner(plan, { domains, ownAgent }).close();
  const taskIds = tasks.map(({ id }) => id);
  return { settings, tasks: tasks.length, episodes: episodeCount(evaluation), taskIds };
}

function episodeCount({ tasks, variants, runs }: Evaluation): number {
  return tasks.length * variants.length * runs;
}

/** Run by run, so that an evaluation which is cut short has met as many tasks as it could. */
function* jobsOf({ tasks, variants, runs, seed }: Evaluation): Generator<EpisodeJob> {
  const scope = seed === 0 ? [] : [seed];
  for (let trial = 0; trial < runs; trial++) {
    for (const task of tasks) {
      for (const variant of variants) yield episodeJob(task, { scope, variant, trial });
    }
  }
}

interface Work {
  runner: EpisodeRunner;
  store: OpenRun["store"] | undefined;
  /** Each new episode's row is added. */
  rows: EpisodeRow[];
  options: EvaluateOptions;
}

async function runEpisodes(evaluation: Evaluation, { runner, store, rows, options }: Work) {
  const { concurrency, maxCost = Number.POSITIVE_INFINITY } = evaluation;
  const total = episodeCount(evaluation);
  let spent = rows.reduce((sum, { usage }) => sum + (usage.cost ?? 0), 0);
  const queue = localQueue(
    (job: EpisodeJob) => {
      options.signal?.throwIfAborted();
      if (spent < maxCost) return runner.run(job);
      throw new DetourError(
        `Stopped at --max-cost, with $${spent.toFixed(4)} spent and ${rows.length} of ${total} ` +
          "episodes run. Raise it and run the same command to go on.",
      );
    },
    { concurrency },
  );
  function onResult({ episode }: EpisodeResult): void {
    const row = rowOf(episode);
    rows.push(row);
    spent += row.usage.cost ?? 0;
    options.onEpisode?.(episode);
    const isPriced = episode.events.some(
      (event) => event.type === "turn" && event.usage?.cost !== undefined,
    );
    const hasSpoken = episode.messages.some(({ role }) => role === "assistant");
    if (
      Number.isFinite(maxCost) &&
      hasSpoken &&
      !isPriced &&
      episode.overhead?.cost === undefined
    ) {
      throw new InputError("--max-cost needs the cost of each reply. Pass --price IN,OUT.");
    }
  }
  const step = (options.progress ?? silentProgress).start("eval", total);
  try {
    await rollOut({ jobs: jobsOf(evaluation), queue, store, step, onResult });
    step.end(counted(total, "episode"));
  } finally {
    await queue.close();
  }
}
