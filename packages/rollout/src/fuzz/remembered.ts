import { existsSync } from "node:fs";
import {
  appendLine,
  collect,
  formatVersion,
  type Queue,
  readJsonl,
  writeJsonl,
} from "@detour/core";
import { z } from "zod";
import { type FuzzJob, type FuzzResult, fuzzResultSchema } from "./fuzz-job.ts";

export type FuzzQueue = Queue<FuzzJob, FuzzResult>;

const rowSchema = z.object({ format: formatVersion(3), id: z.string(), result: fuzzResultSchema });

/** A queue that adds each result to a file, and does no job whose result is there. */
export async function remembered(queue: FuzzQueue, path: string): Promise<FuzzQueue> {
  const rows = existsSync(path)
    ? await collect(readJsonl(path, rowSchema, { own: true, skipTorn: true }))
    : [];
  // This drops a last line that a crash left unfinished.
  await writeJsonl(path, rows);
  const known = new Map(rows.map(({ id, result }) => [id, result]));
  return {
    capacity: queue.capacity,
    close: () => queue.close(),
    async run(job) {
      const stored = known.get(job.id);
      if (stored) return stored;
      const result = await queue.run(job);
      appendLine(path, JSON.stringify({ format: 3, id: job.id, result }));
      return result;
    },
  };
}
