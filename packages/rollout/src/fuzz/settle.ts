import {
  type Case,
  callsOf,
  canonicalJson,
  type Episode,
  type Json,
  type Message,
  tokensOf,
} from "@detour/core";
import { counted } from "@detour/evaluator";
import { lastingArgs, type Trial } from "@detour/injector";
import { inLanes } from "../engine/in-lanes.ts";
import type { Example } from "./examples.ts";
import type { Untried } from "./fuzz-summary.ts";
import { type Bench, groupedBy, type Hit, type Made, makeTask } from "./probe-all.ts";

/** Has the agent play some tasks, each from its opening. It gives the episodes by task. */
export type Play = (
  name: string,
  tasks: Case[],
  openings: ReadonlyMap<string, Message[]>,
) => Promise<Map<string, Episode>>;

/** What the agent was seen to fail, with the hits that it stands for. */
export interface Confirmed {
  hits: Hit[];
  /** The episode in which it did. */
  example: Example;
  staleWrite?: boolean;
}

type Open = Made & { hits: Hit[] };

const subjectOf = ({ trial }: Hit) => [trial.proposal.name, trial.kind, trial.write?.tool];

/** A task for each change that a replay could not settle, unless the agent is known to fail it anyway. */
export async function openQuestions(
  bench: Bench,
  hits: readonly Hit[],
  hasAgent: boolean,
): Promise<Open[]> {
  const isProved = ({ trial }: Hit) => trial.verdict === "proved" && trial.remedy !== undefined;
  // With a key that each try makes anew, an agent can double even a write that could be repeated.
  const matters = ({ trial }: Hit) =>
    trial.verdict === "unsettled" && (hasAgent || !trial.repeatable);
  const groups = groupedBy(hits, subjectOf)
    .filter((group) => !group.some(isProved))
    .flatMap((group) => groupedBy(group.filter(matters), ({ trial }) => [trial.remedy]));
  const open: (Open | undefined)[] = [];
  await inLanes(groups.entries(), bench.queue.capacity, async ([at, group]) => {
    const made = await makeTask(bench, group, {});
    open[at] = made && { ...made, hits: group };
  });
  return open.flatMap((one) => one ?? []);
}

/** The recorded messages up to the call before which a change comes. */
function openingOf({ episode, hit }: Made): Message[] {
  const calls = episode.events.filter((event) => event.type === "call");
  return episode.messages.slice(0, (calls[hit.trial.gap - 1]?.message ?? -1) + 1);
}

/** Whether, after the change, an episode made the very write that the recorded one did. */
function repeats(episode: Episode | undefined, { write }: Trial): boolean {
  const isMinted = (value: Json | undefined) =>
    tokensOf(value ?? null).some((token) => token.length >= 12 && /\d/.test(token));
  const print = (call: Parameters<typeof lastingArgs>[0]) =>
    canonicalJson([call.tool, Object.fromEntries(lastingArgs(call, isMinted))]);
  const calls = episode && write ? callsOf(episode) : [];
  return calls.some((call) => write && call.ok && print(call) === print(write));
}

/** What is left open where there is no agent to ask: one entry for each write, and one for the end. */
export function leftOpen(open: readonly Open[]): Untried[] {
  const taskOf = new Map(open.map(({ hit, task }) => [hit, task.id]));
  return groupedBy([...taskOf.keys()], ({ trial }) => [trial.kind, trial.write?.tool]).map(
    (hits) => {
      const [{ domain, trial }] = hits;
      const names = [...new Set(hits.map((hit) => hit.trial.proposal.name))].join(", ");
      const when = trial.write
        ? `${trial.kind === "race" ? "before" : "of"} ${trial.write.tool}`
        : "after the work";
      const why =
        "a result would differ, and only the agent can tell what it then does. Pass it with --agent or --model";
      return {
        what: `${domain}: ${names} ${when}`,
        why,
        tasks: hits.flatMap((hit) => taskOf.get(hit) ?? []),
      };
    },
  );
}

/** Asks the agent what a replay cannot tell. */
export async function settle(bench: Bench, open: readonly Open[], play: Play) {
  const [confirmed, untried]: [Confirmed[], Untried[]] = [[], []];
  const played = async (name: string, some: readonly Made[], isFromStart = false) => {
    const tasks = [...new Map(some.map(({ task }) => [task.id, task])).values()];
    const openings = new Map(isFromStart ? [] : some.map((one) => [one.task.id, openingOf(one)]));
    const episodes =
      tasks.length > 0 ? await play(name, tasks, openings) : new Map<string, Episode>();
    const met = (id: string) => episodes.get(id)?.events.some(({ type }) => type === "fired");
    const lost = tasks.filter(
      ({ id }) => episodes.get(id)?.outcome === "error" || !(isFromStart || met(id)),
    );
    if (lost.length > 0) {
      const why = "the agent's episode broke off, or took another way and never met the change";
      untried.push({ what: counted(lost.length, "change"), why, tasks: lost.map(({ id }) => id) });
    }
    return (one: Made) => (met(one.task.id) ? episodes.get(one.task.id) : undefined);
  };
  const episodeOf = await played("changed", open);
  for (const one of open) {
    const episode = episodeOf(one);
    if (episode?.outcome !== "fail") continue;
    confirmed.push({ hits: one.hits, example: { task: one.task, episode } });
  }

  // It saw the change and made the same write. If it writes another when it knows from the start, it ignored it.
  const suspects: (Open & Pick<Confirmed, "example">)[] = [];
  for (const one of open) {
    const episode = episodeOf(one);
    const { trial } = one.hit;
    if (trial.kind !== "race" || episode?.outcome !== "pass" || !one.task.checklist.written)
      continue;
    const made = repeats(episode, trial) && (await makeTask(bench, [one.hit], { first: true }));
    if (made) suspects.push({ ...made, hits: one.hits, example: { task: one.task, episode } });
  }
  const knowing = await played("changed-first", suspects, true);
  for (const one of suspects) {
    const episode = knowing(one);
    const isOther = episode && episode.outcome !== "error" && !repeats(episode, one.hit.trial);
    if (isOther) confirmed.push({ hits: one.hits, example: one.example, staleWrite: true });
  }
  return { confirmed, untried };
}
