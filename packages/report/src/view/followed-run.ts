import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Episode, episodeSchema, InputError } from "@detour/core";
import { type EpisodeRow, type LabelledTask, rowOf } from "@detour/evaluator";
import {
  RECOVERIES,
  type StoredRecovery,
  type StoredTask,
  storedRecoverySchema,
  storedTaskSchema,
} from "@detour/rollout";
import { listingOf, storyOf } from "../episode/story-of.ts";
import { FollowedFile } from "./followed-file.ts";

/** How long an answer waits for reading. After that it gives what has been read so far. */
const PATIENCE_MS = 700;

type Labels = LabelledTask & { query: string };

function labelsOf({
  id,
  query,
  domain,
  level,
  conflict,
  difficulty,
  family,
  phrasing,
  set,
  future,
}: StoredTask): Labels {
  return { id, query, domain, level, conflict, difficulty, family, phrasing, set, future };
}

/** A run's tasks and episodes, of which only the labels and the grades are held in memory. */
export class FollowedRun {
  readonly #tasks: FollowedFile<StoredTask, Labels>;
  readonly #episodes: FollowedFile<Episode, EpisodeRow>;
  readonly #recoveries: FollowedFile<StoredRecovery, StoredRecovery>;

  constructor(
    readonly folder: string,
    signal: AbortSignal,
  ) {
    this.#tasks = new FollowedFile(
      join(folder, "tasks.jsonl"),
      storedTaskSchema(),
      labelsOf,
      signal,
    );
    this.#episodes = new FollowedFile(join(folder, "episodes.jsonl"), episodeSchema, rowOf, signal);
    this.#recoveries = new FollowedFile(
      join(folder, RECOVERIES),
      storedRecoverySchema,
      (row) => row,
      signal,
    );
  }

  #catchUp(): Promise<unknown> {
    return Promise.all([this.#tasks.catchUp(), this.#episodes.catchUp()]);
  }

  /** The tasks and the episodes, as far as they have been read. */
  async snapshot() {
    await Promise.race([this.#catchUp(), setTimeout(PATIENCE_MS, undefined, { ref: false })]);
    const tasks = this.#tasks.kept;
    const rows = [...this.#episodes.kept.values()].filter(({ taskId }) => tasks.has(taskId));
    const progress = this.#episodes.progress ?? this.#tasks.progress;
    return {
      tasks: [...tasks.values()],
      rows,
      listed: () => rows.map((row) => listingOf(row, tasks.get(row.taskId))),
      reading:
        progress === undefined
          ? undefined
          : `Reading the episodes: ${Math.floor(100 * progress)}%.`,
      fault: this.#tasks.fault ?? this.#episodes.fault,
    };
  }

  async story(id: string) {
    const read = this.#catchUp().then(() => true);
    const isKnown = () => this.#tasks.kept.has(this.#episodes.kept.get(id)?.taskId ?? "");
    while (!(await Promise.race([read, setTimeout(100, false)])) && !isKnown());
    const episode = await this.#episodes.read(id);
    if (!episode) throw new InputError(`${this.folder}: has no episode ${id}.`);
    await this.#recoveries.catchUp();
    return storyOf(episode, await this.#tasks.read(episode.taskId), this.#recoveries.kept);
  }
}
