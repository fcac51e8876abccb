import type { TrainerHost } from "@detour/cascade";
import type { RateLimiter } from "@detour/core";
import { acceptParts } from "@detour/curation";
import type { JobHandler } from "@detour/queue";
import type { Logger } from "pino";
import { acceptCompletions } from "../synthesis/remote-model.ts";
import { acceptEpisodes } from "./episode-jobs.ts";
import type { Equipment } from "./equipment.ts";
import type { WorkerOptions } from "./start-worker.ts";
import { acceptTraining } from "./training-jobs.ts";

/** What a worker lends to each run that it joins. */
export interface Workbench {
  options: WorkerOptions;
  equipment: Equipment;
  trainer?: TrainerHost;
  /** Shared by every worker on the Redis. */
  limiter: RateLimiter;
  /** Its lines carry the worker's and the run's ids. */
  log: Logger;
}

/** Reads the setup given to `remoteQueue`, once for each run. A throw refuses that run. */
type Accept = (setup: unknown, bench: Workbench) => Promise<JobHandler | undefined>;

/** The kinds of job that a worker does. A coordinator asks for one with `remoteQueue`. */
export const JOB_KINDS = {
  curation: async (setup, { options }) => acceptParts(setup, options.threads),
  episodes: acceptEpisodes,
  completions: acceptCompletions,
  training: acceptTraining,
} satisfies Record<string, Accept>;

export type JobKindName = keyof typeof JOB_KINDS;
