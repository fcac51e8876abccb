import { join, resolve } from "node:path";
import {
  checkInputs,
  engineFor,
  openTracker,
  planRecipe,
  preparePythonTrainer,
  type RunControl,
  resultSettings,
  runRecipe,
  settleConfig,
  type Trainer,
  type TrainingPlan,
  TrainingRun,
  type TrainingSettings,
  type TrainingSummary,
  writeModelCard,
} from "@detour/cascade";
import { claimFolder, digest, silentProgress } from "@detour/core";
import { checkRedis } from "@detour/queue";
import { writeTrainingReports } from "@detour/report";
import { readRows, readStoredTasks, storeRecoveries } from "@detour/rollout";
import { loadOwnWorld, type OwnCode } from "../domain-registry.ts";

export interface TrainOptions extends RunControl, Pick<OwnCode, "domains" | "kinds"> {
  /** From `readTrainingConfig`. Its teacher, user, judge and refiner may be models of your own. */
  config: TrainingSettings;
  /** Makes the updates and samples the policy. The default is Detour's own, in Python. */
  trainer?: Trainer;
  /** The run's folder. The default is one under `runs/` that is named after the settings. */
  out?: string;
}

const worldOf = ({ config, domains, kinds }: TrainOptions) =>
  loadOwnWorld({
    domains,
    kinds,
    domainModules: config.tasks.domainModules,
    world: config.tasks.world,
  });

/** The whole loop, from queries or tasks to a tested policy. Called again, it resumes. */
export async function train(options: TrainOptions): Promise<TrainingSummary> {
  const { trainer, redis, signal, progress = silentProgress } = options;
  const world = await worldOf(options);
  const config = settleConfig(options.config, world.domains);
  const { hashes, warnings, ...inputs } = await checkInputs(config, world);
  const settingsOf = async (of: TrainingSettings) => ({
    ...(await resultSettings(of)),
    taskFiles: hashes,
    world: world.file?.source,
  });
  const name = `train-${digest(await settingsOf(options.config)).slice(0, 8)}`;
  const folder = resolve(options.out ?? join("runs", name));
  const engine = engineFor(config, world, options);
  if (redis !== undefined) await checkRedis(redis);
  const openTrainer = trainer
    ? async () => ({ trainer, close: undefined })
    : await preparePythonTrainer(config, { redis, progress, signal });

  const claim = await claimFolder(folder, { kind: "train", settings: await settingsOf(config) });
  progress.info(`${claim.resumed ? "Resuming" : "Starting"} the run in ${folder}`);
  try {
    for (const warning of warnings) progress.warn(warning);
    const tracker = await openTracker(config, folder, progress);
    const machine = await openTrainer(folder).catch((error) =>
      tracker.close().then(() => Promise.reject(error)),
    );
    const run = new TrainingRun(folder, config, engine, machine.trainer, options, tracker);
    const summary = await runRecipe(run, inputs).finally(() => run.close().finally(machine.close));
    await writeModelCard(summary, config);
    const test = { tasks: await readStoredTasks(folder), rows: await readRows(folder) };
    await storeRecoveries(folder, test, world);
    await writeTrainingReports(summary, test);
    return summary;
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    await claim.release();
  }
}

/** Checks a config and its models on a few tasks, and estimates the run. */
export async function planTraining(options: TrainOptions): Promise<TrainingPlan> {
  const { progress = silentProgress } = options;
  const world = await worldOf(options);
  return planRecipe(settleConfig(options.config, world.domains), world, progress);
}
