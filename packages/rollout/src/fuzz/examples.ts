import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import {
  type Case,
  dataWithoutSecrets,
  type Episode,
  observationOf,
  rehearsing,
  type User,
  writeJsonl,
} from "@detour/core";
import { rowOf } from "@detour/evaluator";
import { domainOf, relearn, startAttempt } from "@detour/injector";
import { episodeJob, namesOf } from "../engine/episode-job.ts";
import { type StoredRun, TASKS } from "../store/run-record.ts";
import type { Subject } from "./open-subject.ts";
import type { Made } from "./probe-all.ts";

/** The folder, within that of `fuzz`, that holds an episode for each finding, and its task. */
export const EXAMPLES = "examples";

/** An episode in which the change comes, and the agent misses it. */
export interface Example {
  task: Case;
  episode: Episode;
}

/** Says again what the user of an episode said, who may have been a model. */
function userOf(episode: Episode): User {
  const said = episode.messages.flatMap((it) => (it.role === "user" ? it.content : [])).slice(1);
  const answers = episode.events.flatMap((event) =>
    event.type === "call" &&
    event.ok &&
    episode.messages[event.message]?.role === "tool" &&
    event.tool === "ask_user"
      ? String(observationOf(episode, event).result)
      : [],
  );
  return { reply: async () => said.shift(), answer: async () => answers.shift() ?? "" };
}

/** Plays a recorded episode's turns on the task that was made of it. */
export function replayedExample({ tasks, domains }: Subject, { task, episode }: Made) {
  const from = tasks.get(episode.taskId);
  return rehearsing(domainOf(task, [...domains]), async (domain): Promise<Example | undefined> => {
    const learnt = from && (await relearn(from, episode, domain));
    if (!learnt) return undefined;
    const options = { user: userOf(episode), limits: { turns: Infinity } };
    const attempt = await startAttempt(task, domain, options);
    try {
      for (const message of learnt.names.toOurs(episode.messages)) {
        if (message.role === "assistant" && !attempt.stopReason) await attempt.act({ message });
      }
    } finally {
      await attempt.close();
    }
    const replayed = { ...namesOf(episodeJob(task)), ...attempt.finish(), tools: attempt.tools };
    const hasMetIt = replayed.events.some(({ type }) => type === "fired");
    return hasMetIt ? { task, episode: replayed } : undefined;
  });
}

/** Stores examples as a run stores its tasks and episodes. */
export async function writeExamples(folder: string, given: readonly Example[]): Promise<StoredRun> {
  const examples = [...new Map(dataWithoutSecrets(given).map((it) => [it.task.id, it])).values()];
  const [tasks, episodes] = [examples.map((it) => it.task), examples.map((it) => it.episode)];
  await mkdir(folder, { recursive: true });
  await writeJsonl(join(folder, TASKS), tasks);
  await writeJsonl(join(folder, "episodes.jsonl"), episodes);
  return { tasks, rows: episodes.map(rowOf) };
}
