import { type Case, digest, type Episode, groupBy, type Progress } from "@detour/core";
import { counted } from "@detour/evaluator";
import { damageOf, type Trial, trialKey, type Wish } from "@detour/injector";
import { inLanes } from "../engine/in-lanes.ts";
import type { Untried } from "./fuzz-summary.ts";
import type { Subject } from "./open-subject.ts";
import type { FuzzQueue } from "./remembered.ts";

/** So many episodes are tried for a task, until one gives a certified one. */
const MAX_EXAMPLES = 3;

export interface Bench {
  subject: Subject;
  queue: FuzzQueue;
  progress: Progress;
  signal?: AbortSignal;
}

/** A trial in one episode. */
export interface Hit {
  domain: string;
  episode: string;
  /** Whether the episode met a change of its own, which makes its task a longer one. */
  changed: boolean;
  trial: Trial;
}

const transcriptOf = ({ variant, stopReason, minute, messages, events }: Episode) => ({
  variant,
  stopReason,
  minute,
  messages,
  events,
});

/** Tries every change on every episode. It says what could not be tried. */
export async function probeAll({ subject, queue, progress, signal }: Bench) {
  const [hits, lost]: [Hit[], string[]] = [[], []];
  const worked = new Set<string>();
  const step = progress.start("replay", subject.episodes.size);
  await inLanes(subject.read(subject.episodes.keys()), queue.capacity, async (episode) => {
    signal?.throwIfAborted();
    const task = subject.tasks.get(episode.taskId);
    if (!task) return;
    const seen = task.checklist.written && subject.seen;
    const { probe } = await queue.run({
      id: episode.id,
      task,
      episode: transcriptOf(episode),
      seen,
    });
    if (!probe) lost.push(...(subject.episodes.get(episode.id) ?? []));
    const [domain, changed] = [
      task.domain.name,
      episode.events.some(({ type }) => type === "fired"),
    ];
    for (const trial of probe?.trials ?? [])
      hits.push({ domain, episode: episode.id, changed, trial });
    for (const name of probe?.worked ?? []) worked.add(`${domain} ${name}`).add(domain);
    step.advance();
  });
  const episodes = [...subject.episodes.values()].flat().length - lost.length;
  step.end(counted(episodes, "episode"));

  const untried: Untried[] = [];
  if (lost.length > 0) {
    const what = `${counted(lost.length, "episode")}, such as ${lost.sort()[0]}`;
    untried.push({
      what,
      why: "no replay gives the same results. Has a tool changed since the run?",
    });
  }
  for (const { name, rivals } of episodes > 0 ? subject.domains : []) {
    const idle = Object.keys(rivals?.tools ?? {}).filter((tool) => !worked.has(`${name} ${tool}`));
    if (idle.length > 0) {
      const why =
        "no guessed call was accepted. Under rivals, give one that works, or leave the tool out";
      untried.push({ what: `${name}: rivals that call ${idle.join(", ")}`, why });
    } else if (!worked.has(name))
      untried.push({ what: `${name}: any change`, why: "none could be made" });
  }
  const blind = [...subject.tasks.values()].filter(
    ({ goal }) => JSON.stringify(goal.reads) === "{}",
  );
  if (blind.length > 0) {
    const what = `${counted(blind.length, "case")}, such as ${blind[0]?.id}`;
    untried.push({
      what,
      why: "the world has no state, so no damage can be seen. List its reads under state",
    });
  }
  return { episodes, untried, hits: hits.sort(byPromise) };
}

/** The worst first, and of those the plainest. */
function byPromise(a: Hit, b: Hit): number {
  const name = ({ episode, trial }: Hit) => `${episode} ${trialKey(trial)}`;
  return (
    damageOf(b.trial) - damageOf(a.trial) ||
    Number(a.changed) - Number(b.changed) ||
    b.trial.gap - a.trial.gap ||
    (name(a) < name(b) ? -1 : 1)
  );
}

export function groupedBy(hits: readonly Hit[], keyOf: (hit: Hit) => unknown[]): [Hit, ...Hit[]][] {
  return [...groupBy(hits, (hit) => JSON.stringify([hit.domain, ...keyOf(hit)])).values()];
}

/** A task that was made of one of some hits. */
export interface Made {
  hit: Hit;
  episode: Episode;
  task: Case;
  what: string;
}

/** Makes a task of the first hit that gives one, or of the first few that gives a certified one. */
export async function makeTask(
  bench: Bench,
  hits: readonly Hit[],
  wish: Wish,
): Promise<Made | undefined> {
  const { subject, queue, signal } = bench;
  let first: Made | undefined;
  for (const hit of hits.slice(0, MAX_EXAMPLES)) {
    signal?.throwIfAborted();
    for await (const episode of subject.read([hit.episode])) {
      const task = subject.tasks.get(episode.taskId);
      const id = `${episode.id} ${digest([hit.trial, wish])}`;
      const job = task && { id, task, episode: transcriptOf(episode), trial: hit.trial, wish };
      const { made } = job ? await queue.run(job) : {};
      if (made && (made.task.certificate || !wish.certify)) return { hit, episode, ...made };
      first ??= made && { hit, episode, ...made };
    }
  }
  return first;
}
