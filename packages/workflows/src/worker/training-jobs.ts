// Both ends of the queue that takes a run's trainer and policy server to `worker --trainer`.
import { realpath } from "node:fs/promises";
import {
  type Dispatch,
  dispatchAnswerSchema,
  openDispatch,
  preparePython,
  TrainerHost,
  type TrainingSetup,
} from "@detour/cascade";
import { explainFileError, InputError, type Progress, silentProgress } from "@detour/core";
import type { JobHandler } from "@detour/queue";
import type { Logger } from "pino";
import type { Workbench } from "./job-kinds.ts";
import { remoteQueue } from "./remote-queue.ts";

/** A trainer, a server and a merge, and some that are still ending. */
const PROCESSES_AT_ONCE = 8;
const ABOVE_ALL_EPISODES = 101;
/** The longest that a timer can be: 24 days. */
const LONGEST_JOB_MS = 2 ** 31 - 1;

export interface TrainerOptions {
  /** The folder that runs must lie in, at the same path as on their coordinator. */
  runs: string;
  /** The GPUs to share out. Without them, one run at a time has the whole host. */
  gpus?: readonly number[];
}

/** Makes a worker a trainer too. The first time, that installs PyTorch. */
export async function openTrainerHost(
  { runs, gpus }: TrainerOptions,
  worker: { id: string; concurrency: number; log: Logger },
): Promise<TrainerHost> {
  if (gpus && new Set(gpus).size < gpus.length) throw new InputError("--gpus: names a GPU twice.");
  const lasting = 2 * (gpus?.length ?? 1);
  if (worker.concurrency <= lasting) {
    throw new InputError(`--concurrency: must be over ${lasting}, as training jobs count too.`);
  }
  const root = await realpath(runs).catch((error) => Promise.reject(explainFileError(error, runs)));
  const start: Progress["start"] = (label) => {
    worker.log.info(label);
    return silentProgress.start(label);
  };
  const python = await preparePython({ ...silentProgress, start });
  return new TrainerHost({ name: worker.id, python, root, gpus });
}

/** A worker that is no trainer leaves these jobs alone, and says nothing. */
export async function acceptTraining(
  setup: unknown,
  { trainer, log }: Workbench,
): Promise<JobHandler | undefined> {
  const run = await trainer?.accept(setup, (fields, message) => log.info(fields, message));
  return run && { run, close: async () => {} };
}

/** The coordinator's end. It returns once a trainer has accepted the run. */
export async function remoteTrainer(
  url: string,
  setup: TrainingSetup,
  { progress, signal }: { progress: Progress; signal?: AbortSignal },
): Promise<{ dispatch: Dispatch; close(): Promise<void> }> {
  const queue = await remoteQueue("training", {
    ...{ url, setup, progress },
    drain: signal,
    priority: ABOVE_ALL_EPISODES,
    capacity: PROCESSES_AT_ONCE,
    timeoutMs: LONGEST_JOB_MS,
    workerCommand: "detour worker --trainer --redis URL",
    parse: dispatchAnswerSchema.parse,
  });
  try {
    const dispatch = await openDispatch(setup.folder, queue, progress);
    await queue.served();
    return { dispatch, close: queue.close };
  } catch (error) {
    await queue.close();
    throw error;
  }
}
