import { availableParallelism } from "node:os";
import { InputError, type Progress, packagePath, parseInput } from "@detour/core";
import { type JobHandler, localQueue, remoteQueue } from "@detour/queue";
import {
  type FuzzJob,
  type FuzzQueue,
  type FuzzResult,
  fuzzResultSchema,
  readFuzzJob,
  runFuzzJob,
  runSetupSchema,
  type TaskCode,
} from "@detour/rollout";
import { z } from "zod";
import type { OwnCode } from "../domain-registry.ts";
import type { Workbench } from "../worker/workbench.ts";

const MAX_DEFAULT_THREADS = 4;
/** Jobs that wait in Redis at once. */
const REMOTE_CAPACITY = 64;
const setupSchema = runSetupSchema.pick({ modules: true, world: true });

/** Where the replays are made, and with what code. */
export interface FuzzPlace extends OwnCode {
  /** The default is the cores, up to 4. Domains that are given as objects need this very thread. */
  threads?: number;
  /** A `redis://` or `rediss://` URL. The replays then run on its workers. */
  redis?: string;
  /** Once it is aborted, the work under way is stored, and its reason is thrown. */
  signal?: AbortSignal;
}

export async function openFuzzQueue(
  world: TaskCode,
  place: FuzzPlace & { progress: Progress },
): Promise<FuzzQueue> {
  const { redis: url, domainModules, signal: drain, progress } = place;
  const cores = Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
  const threads = parseInput(
    z.number().int().min(1).max(256).default(cores),
    place.threads,
    "threads",
  );
  if (url !== undefined) {
    if (world.file?.isShared)
      throw new InputError("Workers cannot take turns at a shared server. Leave out --redis.");
    if (world.hasObjects)
      throw new InputError("Workers cannot be sent code. With redis, give domainModules as paths.");
    const [setup, parse] = [
      { modules: world.modules, world: world.file?.source },
      (result: unknown) => fuzzResultSchema.parse(result),
    ];
    return remoteQueue<FuzzJob, FuzzResult>("fuzz", {
      url,
      setup,
      parse,
      capacity: REMOTE_CAPACITY,
      drain,
      progress,
    });
  }
  if (threads === 1 || world.hasObjects || world.file) {
    // A world's work is its servers', which are processes of their own.
    const concurrency = world.file ? threads : 1;
    return localQueue((job: FuzzJob) => runFuzzJob(job, world.domains), { concurrency });
  }
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: packagePath("dist", "workers", "fuzz.js"),
    minThreads: threads,
    maxThreads: threads,
  });
  return {
    capacity: 2 * threads,
    close: () => pool.destroy(),
    async run(job) {
      const { result, refusal } = await pool.run({ job, domainModules });
      if (refusal) throw new InputError(refusal);
      return result;
    },
  };
}

/** A worker's side of it. */
export async function acceptFuzz(given: unknown, { equipment }: Workbench): Promise<JobHandler> {
  const { domains } = await equipment.worldFor(parseInput(setupSchema, given, "the run"));
  return { run: (data) => runFuzzJob(readFuzzJob(data), domains), close: async () => {} };
}
