import { setImmediate } from "node:timers/promises";
import { FatalError, InputError, messageOf } from "@detour/core";
import type { Job } from "bullmq";
import type { Redis } from "ioredis";
import pLimit from "p-limit";
import type { Logger } from "pino";
import { keysOf, LEASE_MS, PREFIX, type Reply } from "./protocol.ts";
import type { Slots } from "./slots.ts";

/** How many workers a job may lose before it counts as their killer, and fails. */
const MAX_LOST_WORKERS = 5;
const RETRY_MS = 1_000;
/** BullMQ hands over a backlog all at once. Begun in one turn, it would hold up the locks' renewal. */
const STARTS_PER_TURN = 4;
/** A job that other runs keep from a slot for this long goes back, for an idler worker or a drain. */
const SLOT_PATIENCE_MS = 3_000;

/** Does one run's jobs. An `InputError` or a `FatalError` goes to the coordinator with no retry. */
export interface JobHandler {
  /** For jobs that keep a core busy: taking any more would only keep them from other workers. */
  concurrency?: number;
  run(job: unknown, signal: AbortSignal): Promise<unknown>;
  close(): Promise<void>;
}

/** What all the runs on one worker share. */
export interface Workplace {
  worker: string;
  redis: Redis;
  slots: Slots;
  lockMs: number;
  log: Logger;
}

/** Takes a run's jobs until the function that it gives is called. */
export async function takeJobs(
  run: { id: string; timeoutMs: number; priority: number; handler: JobHandler },
  { worker, redis, slots, lockMs, log }: Workplace,
): Promise<(how: "finish" | "cancel") => Promise<void>> {
  const { DelayedError, Worker } = await import("bullmq");
  const { replies } = keysOf(run.id);
  const underWay = new Set<AbortController>();
  const turnstile = pLimit(STARTS_PER_TURN);
  let isCancelled = false;

  async function tryOnce(data: unknown): Promise<Omit<Reply, "ticket">> {
    await turnstile(setImmediate);
    if (isCancelled) throw new Error("The run has ended.");
    const ending = new AbortController();
    const late = () => ending.abort(new Error(`it took over ${run.timeoutMs / 1000} s`));
    const timer = setTimeout(late, run.timeoutMs);
    // The slot is freed even if the work ignores its signal.
    const ended = new Promise<never>((_, reject) => {
      ending.signal.addEventListener("abort", () => reject(ending.signal.reason));
    });
    underWay.add(ending);
    try {
      return { result: await Promise.race([ended, run.handler.run(data, ending.signal)]) };
    } catch (error) {
      const isInput = error instanceof InputError;
      if (!isInput && !(error instanceof FatalError)) throw error;
      return { error: { isInput, message: `Worker ${worker}: ${error.message}` } };
    } finally {
      clearTimeout(timer);
      underWay.delete(ending);
    }
  }

  async function work(job: Job<unknown>, token?: string): Promise<void> {
    const free = await slots.take(run.priority, SLOT_PATIENCE_MS);
    if (!free) {
      await job.moveToDelayed(Date.now() + RETRY_MS, token);
      throw new DelayedError();
    }
    const reply: Reply = { ticket: job.id ?? "", ...(await tryOnce(job.data).finally(free)) };
    await Promise.all([
      redis.rpush(replies, JSON.stringify(reply)),
      redis.pexpire(replies, LEASE_MS),
    ]);
  }

  const bull = new Worker(run.id, work, {
    connection: redis,
    prefix: PREFIX,
    skipVersionCheck: true,
    concurrency: Math.min(slots.count, run.handler.concurrency ?? slots.count),
    lockDuration: lockMs,
    stalledInterval: Math.ceil(lockMs / 2),
    maxStalledCount: MAX_LOST_WORKERS,
    runRetryDelay: RETRY_MS,
  });
  // Lost locks and connections, all of which the coordinator mends.
  bull.on("error", (error) => log.debug({ run: run.id }, messageOf(error)));
  bull.on("stalled", (ticket) =>
    log.warn({ run: run.id, ticket }, "took back a silent worker's job"),
  );
  bull.on("failed", (job, { message }) => {
    log.warn(
      { run: run.id, ticket: job?.id, tries: job?.attemptsMade },
      `a try failed: ${message}`,
    );
  });

  return async (how) => {
    isCancelled = how === "cancel";
    const closed = bull.close(isCancelled);
    if (isCancelled) for (const ending of underWay) ending.abort(new Error("The run has ended."));
    await closed;
    await run.handler.close();
  };
}
