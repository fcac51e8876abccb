import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type Call,
  type Case,
  callSchema,
  collect,
  type Domain,
  digest,
  domainFor,
  type Episode,
  formatVersion,
  hasChecklist,
  messageOf,
  type Progress,
  readJsonl,
  writeJsonl,
} from "@detour/core";
import { didTheWork } from "@detour/evaluator";
import { callsUntilChange, wayOut } from "@detour/injector";
import { z } from "zod";
import { readEpisodes } from "./episode-store.ts";
import type { StoredRun } from "./run-record.ts";
import { inRunOrder } from "./run-result.ts";

export const RECOVERIES = "recoveries.jsonl";
/** A search takes about 30 ms, more than a script's episode. `view` makes the rest on demand. */
const MAX_SEARCHED = 24;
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
  // Work that passed needs no recovery, only another report.
  const isFailure = episode.outcome === "fail" && !didTheWork(episode);
  const made = isFailure ? callsUntilChange(episode) : undefined;
  return made && { id: digest([task.certificate?.digest ?? task, made]), made };
}

export async function readRecoveries(folder: string): Promise<Map<string, StoredRecovery>> {
  const path = join(folder, RECOVERIES);
  const rows = existsSync(path) ? await collect(readJsonl(path, storedRecoverySchema)) : [];
  return new Map(rows.map((row) => [row.id, row]));
}

/** The domain in which a task's recoveries can be searched, if it is among these. */
function domainToSearch(task: Case, domains: readonly Domain[]) {
  const { name, version } = task.domain;
  const domain = domains.find((one) => one.name === name && one.version === version);
  // No search writes to a system that others may use.
  return !domain || domain.rivals?.refusal ? undefined : domainFor(domain, task);
}

/** Searches for an episode's recovery. It gives nothing where none is called for, or can be sought. */
export async function findRecovery(
  task: Case,
  episode: Episode,
  domains: readonly Domain[],
): Promise<StoredRecovery | undefined> {
  const [domain, crossroads] = [domainToSearch(task, domains), crossroadsOf(task, episode)];
  if (!domain || !crossroads) return undefined;
  // A fault in a domain's moves must not cost a run its report.
  const found = await wayOut(task, episode, domain).catch((error) => ({ none: messageOf(error) }));
  return { format: 1, id: crossroads.id, ...found };
}

/** Stores the recoveries of a run's first failures, which then need no domain's code to be shown. */
export async function storeRecoveries(
  folder: string,
  run: StoredRun,
  { domains, progress }: { domains: readonly Domain[]; progress?: Progress },
): Promise<void> {
  const tasks = new Map(run.tasks.filter(hasChecklist).map((task) => [task.id, task]));
  let guessed = 0;
  const failures = inRunOrder(run.tasks, run.rows)
    .filter(({ outcome, variant }) => outcome === "fail" && variant === "dynamic")
    .toSorted((a, b) => a.trial - b.trial)
    .filter(({ taskId }) => {
      const task = tasks.get(taskId);
      const domain = task && task.triggers.length > 0 && domainToSearch(task, domains);
      return domain && (domain.search || guessed++ < MAX_GUESSED);
    })
    .slice(0, MAX_SEARCHED);
  if (failures.length === 0) return;

  const stored = await readRecoveries(folder);
  const step = progress?.start("Finding recoveries", failures.length);
  for await (const episode of readEpisodes(folder, new Set(failures.map(({ id }) => id)))) {
    step?.advance();
    const task = tasks.get(episode.taskId);
    if (!task || stored.has(crossroadsOf(task, episode)?.id ?? "")) continue;
    const found = await findRecovery(task, episode, domains);
    if (found) stored.set(found.id, found);
  }
  await writeJsonl(join(folder, RECOVERIES), stored.values());
  step?.end();
}
