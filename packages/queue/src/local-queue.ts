import type { Queue } from "@detour/core";
import pLimit from "p-limit";

/** A queue that does its work in this process, `concurrency` jobs at a time. */
export function localQueue<Job extends { id: string }, Result>(
  work: (job: Job) => Promise<Result>,
  options: { concurrency: number },
): Queue<Job, Result> {
  const limit = pLimit({ concurrency: options.concurrency, rejectOnClear: true });
  return {
    capacity: options.concurrency,
    run: (job) => limit(work, job),
    close: async () => limit.clearQueue(),
  };
}
