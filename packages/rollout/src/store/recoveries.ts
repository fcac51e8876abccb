import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type Call,
  type Case,
  callSchema,
  collect,
  type Domain,
  digest,
  type Episode,
  formatVersion,
  hasChecklist,
  messageOf,
  type Progress,
  readJsonl,
  writeJsonl,
} from "@detour/core";
import { callsUntilChange, wayOut } from "@detour/injector";
import { z } from "zod";
import { readEpisodes } from "./episode-store.ts";
import type { StoredRun } from "./run-record.ts";

export const RECOVERIES = "recoveries.jsonl";
/** More failures than anyone opens. Each takes about 30 ms. */
const MAX_FAILURES = 1_000;
/** Where moves are guessed and each may cost a start of a server, a search takes seconds. */
const MAX_GUESSED = 3;

/** The calls that pass from where an episode met its first change, or why none are known. */
export const storedRecoverySchema = z.object({
  format: formatVersion(1),
  id: z.string(),
  calls: z.array(callSchema).optional(),
  none: z.string().optional(),
});
export type StoredRecovery = z.infer<typeof storedRecoverySchema>;

/**
 * Where a failed episode stood at its first change. The id is of the task and the calls, so that
 * episodes which got there alike share a recovery, and none is ever shown for another episode.
 */
export function crossroadsOf(
  task: Case,
  episode: Episode,
): { id: string; made: Call[] } | undefined {
  const made = episode.outcome === "fail" ? callsUntilChange(episode) : undefined;
  return made && { id: digest([task.certificate?.digest ?? task, made]), made };
}

export async function readRecoveries(folder: string): Promise<Map<string, StoredRecovery>> {
  const path = join(folder, RECOVERIES);
  const rows = existsSync(path) ? await collect(readJsonl(path, storedRecoverySchema)) : [];
  return new Map(rows.map((row) => [row.id, row]));
}

/** Finds the recoveries that a run's folder lacks, so that the viewer needs no domain's code. */
export async function storeRecoveries(
  folder: string,
  run: StoredRun,
  { domains, progress }: { domains: readonly Domain[]; progress?: Progress },
): Promise<void> {
  const searchable = new Map(
    run.tasks.filter(hasChecklist).flatMap((task) => {
      const { name, version } = task.domain;
      const domain = domains.find((one) => one.name === name && one.version === version);
      // No search writes to a system that others may use.
      const isOurs = domain && !domain.rivals?.refusal;
      return isOurs && task.triggers.length > 0 ? [[task.id, { task, domain }]] : [];
    }),
  );
  const failures = run.rows
    .filter(({ outcome, taskId }) => outcome === "fail" && searchable.has(taskId))
    .slice(0, MAX_FAILURES);
  if (failures.length === 0) return;

  const stored = await readRecoveries(folder);
  let guessed = 0;
  const step = progress?.start("Finding recoveries", failures.length);
  for await (const episode of readEpisodes(folder, new Set(failures.map(({ id }) => id)))) {
    step?.advance();
    const subject = searchable.get(episode.taskId);
    const crossroads = subject && crossroadsOf(subject.task, episode);
    if (!subject || !crossroads || stored.has(crossroads.id)) continue;
    const { task, domain } = subject;
    const { id } = crossroads;
    if (!domain.search && guessed++ >= MAX_GUESSED) continue;
    // A fault in a domain's moves must not cost a run its report.
    const found = await wayOut(task, episode, domain).catch((error) => ({
      none: messageOf(error),
    }));
    stored.set(id, { format: 1, id, ...found });
  }
  await writeJsonl(join(folder, RECOVERIES), stored.values());
  step?.end();
}
