import { join, resolve } from "node:path";
import {
  claimFolder,
  digest,
  type Progress,
  silentProgress,
  writeAtomically,
  writeJson,
} from "@detour/core";
import { checkRedis } from "@detour/queue";
import { embedEpisodes, renderPage } from "@detour/report";
import { readEpisodes } from "@detour/rollout";
import { readRows } from "../evaluate/run-folder.ts";
import { checkInputs } from "./check-inputs.ts";
import type { TrainingConfig } from "./config.ts";
import { prepareMachine } from "./machines.ts";
import { resultSettings } from "./read-config.ts";
import { RunContext, type RunControl } from "./run-context.ts";
import { curatePool, firstTasks } from "./task-sets.ts";
import { type TrainingSummary, testStages } from "./test-stages.ts";
import { trainRounds } from "./train-rounds.ts";
import { trainingPage } from "./training-page.ts";

export interface TrainOptions extends RunControl {
  /** From `readTrainingConfig`. */
  config: TrainingConfig;
  /** The run's folder. The default is one under `runs/` that is named after the settings. */
  out?: string;
  /** A `redis://` or `rediss://` URL. The policy's episodes then run on its workers. */
  redis?: string;
  progress?: Progress;
}

/** The whole loop, from queries or tasks to a tested policy. Called again, it resumes. */
export async function train(options: TrainOptions): Promise<TrainingSummary> {
  const { config, redis, priority, signal, progress = silentProgress } = options;
  const { domains, given, hashes } = await checkInputs(config);
  if (redis !== undefined) await checkRedis(redis);
  const openMachine = await prepareMachine(config, { redis, progress, signal });
  const settings = { ...resultSettings(config), taskFiles: hashes };
  const folder = resolve(options.out ?? join("runs", `train-${digest(settings).slice(0, 8)}`));
  const claim = await claimFolder(folder, { kind: "train", settings });
  progress.info(`${claim.resumed ? "Resuming" : "Starting"} the run in ${folder}`);
  const machine = await openMachine(folder).catch(async (error) => {
    await claim.release();
    throw error;
  });
  const run = new RunContext(folder, config, domains, machine, progress, redis, {
    priority,
    signal,
  });
  try {
    const pool = given.train ? undefined : await curatePool(run, 1);
    const sets = await firstTasks(run, given, pool);
    const cascade = await trainRounds(run, sets, pool);
    const summary = await testStages(run, sets, cascade);
    const test = { tasks: sets.test, rows: await readRows(folder) };
    const episodes = await embedEpisodes(test, (ids) => readEpisodes(folder, ids));
    await writeAtomically(
      run.path("report.html"),
      await renderPage(trainingPage(summary), episodes),
    );
    await writeJson(run.path("summary.json"), summary);
    return summary;
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    await run.close();
    await claim.release();
  }
}
