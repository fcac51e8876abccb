import { episodeSchema, parseInput, queryTaskSchema, taskSchema } from "@detour/core";
import type { JobHandler } from "@detour/queue";
import { createEpisodeRunner } from "@detour/rollout";
import { z } from "zod";
import type { Workbench } from "./job-kinds.ts";
import { runSetupSchema } from "./run-setup.ts";

const jobSchema = z.object({
  id: z.string(),
  task: z.discriminatedUnion("kind", [taskSchema, queryTaskSchema]),
  variant: episodeSchema.shape.variant,
  trial: z.number().int(),
});

/** A worker's side of `remoteRunner`: it runs and grades episodes. */
export async function acceptEpisodes(given: unknown, bench: Workbench): Promise<JobHandler> {
  const { equipment, limiter, log } = bench;
  const setup = parseInput(runSetupSchema, given, "the run");
  const warn = (message: string) => log.warn(message);
  const runner = createEpisodeRunner(setup.plan, { ...equipment.pickFor(setup), limiter, warn });
  try {
    if (setup.probe) await runner.probe();
  } catch (error) {
    await runner.close();
    throw error;
  }
  return {
    async run(data, signal) {
      const job = parseInput(jobSchema, data, "a job");
      const began = performance.now();
      log.debug({ episode: job.id }, "episode started");
      const result = await runner.run(job, signal);
      const { outcome, error } = result.episode;
      const ms = Math.round(performance.now() - began);
      log[error ? "warn" : "info"]({ episode: job.id, outcome, error, ms }, "episode ended");
      return result;
    },
    close: runner.close,
  };
}
