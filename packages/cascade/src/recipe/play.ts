import { existsSync } from "node:fs";
import {
  type BaseTask,
  DetourError,
  type Episode,
  isCertified,
  type Message,
  type ProgressStep,
  type SampledTokens,
  type Variant,
  writeAtomically,
} from "@detour/core";
import {
  type Engine,
  type EpisodeBatch,
  type EpisodeJob,
  EpisodeStore,
  episodeJob,
  readEpisodes,
  readTokens,
} from "@detour/rollout";
import type { TrainingRun } from "./training-run.ts";

/** By a task's id, the messages that its episodes go on from. */
export type Openings = ReadonlyMap<string, Message[]>;

export interface Play<Kept> {
  /** The folder of these episodes inside the run, and the start of their ids. */
  name: string;
  tasks: readonly BaseTask[];
  trials?: number;
  openings?: Openings;
  /** In place of the config's `maxTurns`, for a player that is not on workers. */
  turns?: number;
  /** In place of the run's own. */
  engine?: Engine;
  variants?: readonly Variant[];
  /**
   * Called only if an episode is still to be played, so that a resumed run starts no server. If the
   * `signal` that it gives is aborted, its reason ends the run.
   */
  player(): Promise<Pick<EpisodeBatch, "player" | "signal">>;
  /** What to hold in memory of each episode. */
  keep(episode: Episode, tokens: readonly SampledTokens[]): Kept;
  step?: ProgressStep;
}

/** The twin of a set's task is its calm one, which is played anyway. */
export const hasTwin = (task: BaseTask) => isCertified(task) && !task.set;

/** Plays the episodes that a folder still lacks, and gives all of them, in the order of the tasks. */
export async function play<Kept>(run: TrainingRun, options: Play<Kept>): Promise<Kept[]> {
  const { name, tasks, trials = 1, variants = ["dynamic"], keep, step } = options;
  const scope = [`seed-${run.config.seed}`, name];
  const jobs = tasks.flatMap((task) =>
    variants
      .filter((variant) => variant === "dynamic" || hasTwin(task))
      .flatMap((variant) =>
        Array.from({ length: trials }, (_, trial) => ({
          ...episodeJob(task, { scope, variant, trial }),
          opening: options.openings?.get(task.id),
        })),
      ),
  );
  const kept = new Map<string, Kept>();
  const folder = run.path(name);
  if (existsSync(run.path(name, "episodes.jsonl"))) {
    const tokens = await readTokens(folder);
    for await (const episode of readEpisodes(folder)) {
      kept.set(episode.id, keep(episode, tokens.get(episode.id) ?? []));
    }
  }
  // Later stages are built on these results, so once they are accepted no error is tried again.
  const accepted = run.path(name, "done");
  if (existsSync(accepted)) step?.advance(jobs.length);
  else {
    await playMissing(run, options, jobs, kept);
    await writeAtomically(accepted, "");
  }
  return jobs.flatMap(({ id }) => {
    const value = kept.get(id);
    return value === undefined ? [] : [value];
  });
}

async function playMissing<Kept>(
  run: TrainingRun,
  { name, player, keep, step, turns, engine = run.engine }: Play<Kept>,
  jobs: EpisodeJob[],
  kept: Map<string, Kept>,
): Promise<void> {
  const { maxErrorShare } = run.config;
  const { signal, ...who } = await player();
  const store = await EpisodeStore.open(run.path(name));
  let errors = 0;
  try {
    await engine.play({
      ...who,
      jobs,
      turns,
      signal,
      store,
      step,
      onResult({ episode, tokens }) {
        kept.set(episode.id, keep(episode, tokens));
        if (episode.outcome !== "error" || ++errors <= maxErrorShare * jobs.length) return;
        throw new DetourError(
          `${name}: over ${maxErrorShare * 100}% of the episodes errored, the last with: ` +
            `${episode.error} Run the command again to retry them.`,
        );
      },
    });
  } finally {
    await store.close();
    // A dead server is the cause of whatever its episodes then met.
    signal?.throwIfAborted();
  }
}
