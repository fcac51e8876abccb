import {
  type Call,
  type Case,
  canonicalJson,
  type Domain,
  digest,
  type Episode,
  hasChecklist,
  InputError,
} from "@detour/core";
import { counted, didTheWork } from "@detour/evaluator";
import { domainOf } from "@detour/injector";
import type { TaskCode } from "../engine/task-code.ts";
import { readEpisodes } from "../store/episode-store.ts";
import { readRun } from "../store/run-record.ts";
import type { Untried } from "./fuzz-summary.ts";

/** So many of a run's different writes are offered to rivals. */
const MAX_SEEN = 40;

/** Work that passed counts, whatever was said of it. */
const metRequest = (episode: Episode) => episode.stopReason !== "infeasible" && didTheWork(episode);

/** Equal for episodes in which the same trials would be made. */
function printOf(
  { domain, time, state, goal, checklist, triggers }: Case,
  episode: Episode,
): string {
  const calls = episode.events.flatMap((it) => (it.type === "call" ? [[it.tool, it.args]] : []));
  const met = episode.variant === "twin" ? [] : triggers;
  const words = checklist.written && episode.messages.at(-1)?.content;
  return digest([domain, time, state, goal, checklist.goal, checklist.harm, met, calls, words]);
}

/** The episodes of a run that met their request: those in which a change could go unseen. */
export async function openSubject(folder: string, world: TaskCode) {
  const { settings, tasks: stored } = await readRun(folder, world.kinds);
  if (settings.blindfold || settings.guard) {
    throw new InputError(
      `${folder}: was made with --blindfold or --guard, whose reads cannot be replayed.`,
    );
  }
  const tasks = new Map(stored.filter(hasChecklist).map((task) => [task.id, task]));
  if (tasks.size === 0)
    throw new InputError(`${folder}: its tasks have no checklist to replay them against.`);
  const domains = new Set<Domain>([...tasks.values()].map((task) => domainOf(task, world.domains)));
  for (const { rivals } of domains) if (rivals?.refusal) throw new InputError(rivals.refusal);

  /** By print, the ids of the episodes that have it. Only the first is replayed. */
  const alike = new Map<string, [string, ...string[]]>();
  const seen = new Map<string, Call>();
  const [passed, errored] = [new Set<string>(), new Set<string>()];
  for await (const episode of readEpisodes(folder)) {
    const task = tasks.get(episode.taskId);
    if (episode.outcome === "error") errored.add(episode.id);
    if (episode.outcome === "pass") passed.add(episode.taskId);
    if (!task || !metRequest(episode)) continue;
    passed.add(task.id);
    const print = printOf(task, episode);
    alike.set(print, [episode.id, ...(alike.get(print) ?? [])]);
    for (const event of episode.events) {
      if (event.type !== "call" || event.kind !== "write" || !event.ok) continue;
      const call = { tool: event.tool, args: event.args };
      if (task.checklist.written && seen.size < MAX_SEEN) seen.set(canonicalJson(call), call);
    }
  }
  if (alike.size === 0) {
    throw new InputError(
      `${folder}: has no episode that met its request, and changes are derived from those. ` +
        "Make a task pass first, if need be with eval --static, where nothing changes.",
    );
  }

  const untried: Untried[] = [];
  const leave = (ids: string[], noun: string, why: string) =>
    ids.length > 0 &&
    untried.push({ what: `${counted(ids.length, noun)}, such as ${ids.sort()[0]}`, why });
  const isCalm = ({ triggers }: Case) => triggers.length === 0 || settings.variant === "twin";
  leave([...errored], "episode", "no grade. Run eval again");
  leave(
    [...tasks.values()].filter((it) => isCalm(it) && !passed.has(it.id)).map(({ id }) => id),
    "task",
    "no episode passed",
  );
  leave(
    stored.filter(({ id }) => !tasks.has(id)).map(({ id }) => id),
    "task",
    "no checklist",
  );

  const groups = [...alike.values()].map((ids) => ids.sort());
  return {
    agent: settings.name ?? settings.agent.name,
    identity: digest(settings),
    tasks,
    domains,
    /** By the id of each episode that is replayed, those of all that it stands for. */
    episodes: new Map(groups.map((ids) => [ids[0], ids])),
    read: (only: Iterable<string>) => readEpisodes(folder, new Set(only)),
    seen: [...seen.keys()].sort().flatMap((key) => seen.get(key) ?? []),
    untried,
  };
}
export type Subject = Awaited<ReturnType<typeof openSubject>>;
