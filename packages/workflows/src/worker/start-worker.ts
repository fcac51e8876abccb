import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { episodeSchema, InputError, parseInput, queryTaskSchema, taskSchema } from "@detour/core";
import { type JobHandler, redisRateLimiter, redisWorker } from "@detour/queue";
import { createEpisodeRunner, type EpisodeRunner } from "@detour/rollout";
import type { Logger } from "pino";
import { z } from "zod";
import { type EquipmentOptions, loadEquipment } from "./equipment.ts";
import { codeIdentity, runSetupSchema } from "./run-setup.ts";

const jobSchema = z.object({
  id: z.string(),
  task: z.discriminatedUnion("kind", [taskSchema, queryTaskSchema]),
  variant: episodeSchema.shape.variant,
  trial: z.number().int(),
});

export interface WorkerOptions extends EquipmentOptions {
  /** Episodes at once, over all runs. The default is 64. */
  concurrency?: number;
  /** Its episodes go to other workers once it has been silent for this long. The default is 30. */
  lockSeconds?: number;
  /** The least pino level that goes to stderr. The default is `info`. */
  logLevel?: string;
}

/** Runs and grades episodes for the runs on a Redis. `close` lets those under way finish. */
export async function startWorker(options: WorkerOptions): Promise<{ close(): Promise<void> }> {
  const { redis: url, concurrency = 64, lockSeconds = 30, logLevel = "info" } = options;
  const { pino } = await import("pino");
  // Containers can share a host name and a process id.
  const id = `${hostname()}-${process.pid}-${randomBytes(2).toString("hex")}`;
  const log = pino({ level: logLevel, base: { worker: id } }, process.stderr);
  const code = codeIdentity();
  const limiter = await redisRateLimiter(url);
  const equipment = await loadEquipment(options).catch(async (error) => {
    await limiter.close();
    throw error;
  });
  const release = () => equipment.close().finally(limiter.close);

  async function accept(given: unknown, run: string): Promise<JobHandler> {
    // Another build's setup may have another shape, so this is read first.
    const theirs = parseInput(runSetupSchema.pick({ code: true }), given, "the run").code;
    if (theirs !== code) {
      throw new InputError(`It has Detour ${code}, and the run has ${theirs}. Install the same.`);
    }
    const setup = parseInput(runSetupSchema, given, "the run");
    const runLog = log.child({ run });
    const warn = (message: string) => runLog.warn(message);
    const runner = createEpisodeRunner(setup.plan, { ...equipment.pickFor(setup), limiter, warn });
    try {
      if (setup.probe) await runner.probe();
    } catch (error) {
      await runner.close();
      throw error;
    }
    return logged(runner, runLog);
  }

  try {
    const worker = await redisWorker({
      url,
      id,
      concurrency,
      lockMs: Math.ceil(lockSeconds * 1000),
      accept,
      log,
    });
    return {
      async close() {
        log.info("finishing the episodes under way");
        await worker.close();
        await release();
      },
    };
  } catch (error) {
    await release();
    throw error;
  }
}

function logged(runner: EpisodeRunner, log: Logger): JobHandler {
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
