import { setImmediate as breathe } from "node:timers/promises";
import type { ProgressStep, Queue } from "@detour/core";
import type { EpisodeStore } from "./episode-store.ts";
import type { EpisodeJob, EpisodeResult } from "./run-episode.ts";

export interface RollOutOptions {
  jobs: Iterable<EpisodeJob>;
  queue: Queue<EpisodeJob, EpisodeResult>;
  /** Jobs that it has graded are skipped, and new results are added to it. */
  store?: Pick<EpisodeStore, "isGraded" | "add">;
  step?: ProgressStep;
  /** Called for each new result. A throw ends the rollout. */
  onResult?(result: EpisodeResult): void;
}

/**
 * Runs jobs over a queue, as many at once as it takes, so that a slow episode holds up no other.
 * After a failure it starts no more, stores those under way, and then throws.
 */
export async function rollOut(options: RollOutOptions): Promise<void> {
  const { queue, store, step, onResult } = options;
  const jobs = options.jobs[Symbol.iterator]();
  const failures: unknown[] = [];
  let errors = 0;

  async function lane(): Promise<void> {
    for (let next = jobs.next(); !next.done && failures.length === 0; next = jobs.next()) {
      const isNew = !store?.isGraded(next.value.id);
      if (isNew) {
        const result = await queue.run(next.value);
        if (result.episode.outcome === "error") errors += 1;
        if (store?.add(result) ?? true) onResult?.(result);
      }
      step?.advance(1, errors > 0 ? `${errors} errored` : "");
      // Episodes that wait for nothing would otherwise keep timers and Ctrl-C from being heard.
      if (isNew) await breathe();
    }
  }

  const lanes = Array.from({ length: queue.capacity }, lane);
  await Promise.all(lanes.map((running) => running.catch((error) => failures.push(error))));
  if (failures.length > 0) throw failures[0];
}
