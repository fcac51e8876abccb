// Both ends of the queue that takes parts to other machines. A job lies in the run's folder, which
// they all share, and the queue carries only its name: no query passes through it.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { deserialize, serialize } from "node:v8";
import {
  explainFileError,
  InputError,
  parseInput,
  type Queue,
  writeAtomically,
} from "@detour/core";
import { z } from "zod";
import { defaultThreads } from "../settings.ts";
import { type Assignment, Threads } from "./threads.ts";

const setupSchema = z.object({
  // A name that cannot be guessed, so a worker that finds it has the very same folder.
  folder: z.string().regex(/[\\/]stages[\\/]jobs[\\/][\da-f-]{36}$/),
});
const ticketSchema = z.object({ id: z.string().regex(/^[a-z]+-\d+$/) });

/** Opens a queue whose workers give `setup` to `acceptParts`. */
export type OpenQueue = (
  setup: z.infer<typeof setupSchema>,
) => Promise<Queue<{ id: string }, unknown>>;

export type RemoteParts = Awaited<ReturnType<typeof remoteParts>>;

/** The coordinator's end. */
export async function remoteParts(out: string, openQueue: OpenQueue) {
  const folder = resolve(out, "stages", "jobs", randomUUID());
  const clear = () => rm(dirname(folder), { recursive: true, force: true });
  await clear();
  await mkdir(folder, { recursive: true });
  const queue = await openQueue({ folder }).catch(async (error) => {
    await clear();
    throw error;
  });
  return {
    capacity: queue.capacity,
    async run(assignment: Assignment): Promise<void> {
      const id = basename(assignment.target.path);
      await writeAtomically(join(folder, id), [serialize(assignment)]);
      await queue.run({ id });
      await rm(join(folder, id));
    },
    close: () => queue.close().finally(clear),
  };
}

/** A worker's end: it makes the parts of one `curate` run, `concurrency` at a time, on threads. */
export function acceptParts(setup: unknown, concurrency = defaultThreads()) {
  const { folder } = parseInput(setupSchema, setup, "the run");
  if (!existsSync(folder)) {
    throw new InputError(
      `It cannot see the run in ${resolve(folder, "../../..")}. Share that folder at the same path.`,
    );
  }
  const threads = new Threads(concurrency);
  return {
    concurrency,
    async run(ticket: unknown, signal: AbortSignal): Promise<null> {
      const path = join(folder, parseInput(ticketSchema, ticket, "a job").id);
      const bytes = await readFile(path).catch((error) => Promise.reject(explainFileError(error)));
      await threads.run(deserialize(bytes), signal);
      return null;
    },
    close: () => threads.close(),
  };
}
