import { CONFLICTS, DetourError, type Episode, LEVELS, type Task } from "@detour/core";
import { type Score, type ScoresByK, scoreOf, scoresByK } from "./score.ts";
import { count, emptyTally, type Tally } from "./tally.ts";

/** The statistics of one run. */
export interface Summary extends Score, ScoresByK {
  runs: number;
  byLevel: Record<string, Score>;
  byConflict: Record<string, Score>;
  byDomain: Record<string, Score>;
}

/** Scores episodes as they stream past, one for each task and trial. */
export async function summarize(
  tasks: readonly Task[],
  episodes: Iterable<Episode> | AsyncIterable<Episode>,
  options: { runs?: number } = {},
): Promise<Summary> {
  const tallies = new Map(tasks.map((task) => [task.id, { task, ...emptyTally() }]));
  let runs = options.runs ?? 1;
  for await (const episode of episodes) {
    const tally = tallies.get(episode.taskId);
    if (!tally) throw new DetourError(`Episode ${episode.id} is of no task of this run.`);
    count(tally, episode);
    runs = Math.max(runs, episode.trial + 1);
  }
  const all = [...tallies.values()];
  const by = (names: readonly string[], nameOf: (task: Task) => string) => {
    const groups = names.map((name): [string, Tally[]] => [
      name,
      all.filter(({ task }) => nameOf(task) === name),
    ]);
    const filled = groups.filter(([, group]) => group.length > 0);
    return Object.fromEntries(filled.map(([name, group]) => [name, scoreOf(group, runs)]));
  };
  const domains = [...new Set(tasks.map(({ domain }) => domain.name))].sort();
  return {
    runs,
    ...scoreOf(all, runs),
    ...scoresByK(all, runs),
    byLevel: by(LEVELS, ({ level }) => level),
    byConflict: by(CONFLICTS, ({ conflict }) => conflict),
    byDomain: by(domains, ({ domain }) => domain.name),
  };
}
