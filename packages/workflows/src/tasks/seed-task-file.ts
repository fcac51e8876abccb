import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { bookingTasks, questionTasks } from "@detour/cascade";
import {
  type BaseTask,
  type Domain,
  explainFileError,
  type Progress,
  silentProgress,
  writeJsonl,
} from "@detour/core";
import { type PoolRow, readPool } from "@detour/curation";
import { arenaDomains } from "@detour/domains";
import { recipesOf } from "@detour/injector";
import { isDecline } from "@detour/tools";

export interface SeedTaskFileOptions {
  /** A pool's file, or the folder that `curate` wrote. */
  pool: string;
  out: string;
  seed?: string | number;
  /** Your own domains, which may serve bookings too. */
  domains?: readonly Domain[];
  progress?: Progress;
}

/** How many of a pool's rows became what. The four add up to `read`. */
export interface SeedCounts {
  read: number;
  questions: number;
  declines: number;
  bookings: number;
  unserved: number;
  tasks: number;
}

/** Writes the tasks that keep their query's meaning, and the queries that seed none. */
export async function seedTaskFile(options: SeedTaskFileOptions): Promise<SeedCounts> {
  const { out, seed = 1, domains = [], progress = silentProgress } = options;
  const rows = await readPool(options.pool);
  if (rows.length > 0 && !rows.some(({ grounding }) => grounding)) {
    progress.warn(
      `${options.pool}: no row is grounded. Curate it again, to the end, in a new folder.`,
    );
  }
  await mkdir(out, { recursive: true }).catch((error) =>
    Promise.reject(explainFileError(error, out)),
  );
  const recipes = recipesOf({ domains: [...domains, ...arenaDomains] });
  const seeding = { recipes, seed: [seed], taken: new Set<string>() };
  const counts = { read: rows.length, questions: 0, declines: 0, bookings: 0 };
  const unserved: Pick<PoolRow, "id" | "text" | "intent" | "source">[] = [];
  const step = progress.start("seed", rows.length);
  async function* seeded(): AsyncGenerator<BaseTask> {
    for (const row of rows) {
      const { request } = row.grounding ?? {};
      const booked = await bookingTasks(row, seeding);
      const tasks = booked.length > 0 || !request ? booked : questionTasks(row).flat();
      const { id, text, intent, source } = row;
      if (tasks.length === 0) unserved.push({ id, text, intent, source });
      else if (booked.length > 0) counts.bookings += 1;
      else counts[request && isDecline(request) ? "declines" : "questions"] += 1;
      step.advance();
      yield* tasks;
    }
  }
  const tasks = await writeJsonl(join(out, "tasks.jsonl"), seeded());
  await writeJsonl(
    join(out, "unserved.jsonl"),
    unserved.map((row) => ({ format: 1, ...row })),
  );
  step.end(`${tasks} tasks`);
  return { ...counts, unserved: unserved.length, tasks };
}
