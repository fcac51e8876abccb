import type { RateLimiter } from "@detour/core";
import type { JobHandler } from "@detour/queue";
import type { Logger } from "pino";
import { acceptEpisodes } from "./episode-jobs.ts";
import type { Equipment } from "./equipment.ts";
import type { WorkerOptions } from "./start-worker.ts";

/** What a worker lends to each run that it joins. */
export interface Workbench {
  options: WorkerOptions;
  equipment: Equipment;
  /** Shared by every worker on the Redis. */
  limiter: RateLimiter;
  /** Its lines carry the worker's and the run's ids. */
  log: Logger;
}

/** Reads the setup given to `remoteQueue`, once for each run. A throw refuses that run. */
type Accept = (setup: unknown, bench: Workbench) => Promise<JobHandler>;

/** The kinds of job that a worker does. A coordinator asks for one with `remoteQueue`. */
export const JOB_KINDS = {
  episodes: acceptEpisodes,
} satisfies Record<string, Accept>;

export type JobKindName = keyof typeof JOB_KINDS;
