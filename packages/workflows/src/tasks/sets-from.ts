import { existsSync, statSync } from "node:fs";
import {
  type Case,
  createRandom,
  InputError,
  isCertified,
  type Progress,
  startPrint,
  type Task,
  type Transcript,
} from "@detour/core";
import { domainOf, nominalEpisode, readCases, setOfEpisode } from "@detour/injector";
import { openSubject, suitePath, type TaskCode } from "@detour/rollout";

/** The episodes of a run that passed where nothing changed, or the plans of a file's certified tasks. */
async function* startsIn(from: string, world: TaskCode): AsyncGenerator<[Case, Transcript]> {
  if (existsSync(from) && statSync(from).isDirectory()) {
    const subject = await openSubject(from, world);
    const ids = [...subject.episodes.keys()].sort();
    for (const id of ids) {
      for await (const episode of subject.read([id])) {
        const task = subject.tasks.get(episode.taskId);
        if (task && !episode.events.some(({ type }) => type === "fired")) yield [task, episode];
      }
    }
    return;
  }
  for await (const task of readCases(suitePath(from))) {
    if (isCertified(task)) yield [task, await nominalEpisode(task, domainOf(task, world.domains))];
  }
}

/** One set for each start that some calls are known to pass. */
export async function* setsFrom(
  from: string,
  world: TaskCode,
  {
    count = Infinity,
    seed,
    progress,
  }: { count?: number; seed: string | number; progress: Progress },
): AsyncGenerator<Task[]> {
  const taken = new Set<string>();
  const faults = new Map<string, string>();
  for await (const [task, episode] of startsIn(from, world)) {
    const start = `${startPrint(task)} ${task.query}`;
    if (taken.has(start)) continue;
    const random = createRandom(seed, "set", task.id);
    const set = await setOfEpisode(task, episode, domainOf(task, world.domains), random);
    if (typeof set === "string") {
      faults.set(start, `${task.id} gave no set: ${set}.`);
      continue;
    }
    faults.delete(start);
    yield set;
    if (taken.add(start).size >= count) break;
  }
  if (taken.size === 0) {
    throw new InputError(
      `${from}: ${[...faults.values()][0] ?? "has no pass in which nothing changed."}`,
    );
  }
  for (const fault of faults.values()) progress.warn(fault);
}
