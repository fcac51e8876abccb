import {
  type BaseTask,
  dataWithoutSecrets,
  episodeSchema,
  messageSchema,
  parseInput,
  silentProgress,
} from "@detour/core";
import type { JobHandler } from "@detour/queue";
import { Engine, runSetupSchema, Spending, taskOfRow } from "@detour/rollout";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Workbench } from "./workbench.ts";

/** In characters of JSON, for each run. */
const TASKS_KEPT = 4_000_000;

const jobSchema = z.object({
  id: z.string(),
  task: z.unknown(),
  variant: episodeSchema.shape.variant,
  trial: z.number().int(),
  opening: z.array(messageSchema).optional(),
});

/** A worker's side of `remoteRunner`: it runs and grades episodes. */
export async function acceptEpisodes(given: unknown, bench: Workbench): Promise<JobHandler> {
  const { equipment, limiter, tally, log } = bench;
  const setup = parseInput(runSetupSchema, given, "the run");
  const { world, agent } = await equipment.pickFor(setup);
  const progress = { ...silentProgress, warn: (message: string) => log.warn(message) };
  const { staging, probe, budget } = setup;
  const spending = budget && new Spending(budget).join(tally);
  const engine = new Engine(world, { ...staging, probe, limiter, spending, progress });
  const runner = await engine.runner(agent).catch(async (error) => {
    await engine.close();
    throw error;
  });
  // Checking a task and its state costs a good part of an episode, and each has several trials.
  const tasks = new LRUCache<string, BaseTask>({
    maxSize: TASKS_KEPT,
    sizeCalculation: (_, text) => text.length,
    memoMethod: (text) => taskOfRow(JSON.parse(text), "a job's task", world.kinds),
  });
  return {
    async run(data, signal) {
      const { task = null, ...names } = parseInput(jobSchema, data, "a job");
      const job = { ...names, task: tasks.memo(JSON.stringify(task)) };
      const began = performance.now();
      log.debug({ episode: job.id }, "episode started");
      // Only this host knows its own secrets, and Redis may write what it is given to disk.
      const result = dataWithoutSecrets(await runner(job, { signal }));
      const { outcome, error } = result.episode;
      const ms = Math.round(performance.now() - began);
      log[error ? "warn" : "info"]({ episode: job.id, outcome, error, ms }, "episode ended");
      return result;
    },
    close: () => engine.close(),
  };
}
