import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import {
  type Case,
  digest,
  type Episode,
  episodeSchema,
  hasChecklist,
  InputError,
} from "@detour/core";
import { type EpisodeRow, type LabelledTask, rowOf } from "@detour/evaluator";
import {
  crossroadsOf,
  RECOVERIES,
  type StoredRecovery,
  type StoredTask,
  storedRecoverySchema,
  storedTaskSchema,
} from "@detour/rollout";
import { listOf } from "../episode/list-of.ts";
import { storyOf } from "../episode/story-of.ts";
import { FollowedFile } from "./followed-file.ts";

/** How long an answer waits for reading. After that it gives what has been read so far. */
const PATIENCE_MS = 700;

export interface Viewing {
  signal: AbortSignal;
  /** Searches for a recovery that a run has not stored, where the task's domain is at hand. */
  findRecovery(task: Case, episode: Episode): Promise<StoredRecovery | undefined>;
}

/** `digest` is of the whole task: one that was edited is another task under the same id. */
type Labels = LabelledTask & { query: string; digest: string };

function labelsOf(task: StoredTask): Labels {
  const { id, query, domain, level, conflict, difficulty, family, phrasing } = task;
  const { set, setSize, future } = task;
  const proof = hasChecklist(task) && task.certificate?.proof;
  return {
    id,
    query,
    domain,
    level,
    conflict,
    difficulty,
    family,
    phrasing,
    set,
    setSize,
    future,
    certificate: proof ? { proof } : undefined,
    digest: digest(task),
  };
}

/** A run's tasks and episodes, of which only the labels and the grades are held in memory. */
export class FollowedRun {
  readonly #tasks: FollowedFile<StoredTask, Labels>;
  readonly #episodes: FollowedFile<Episode, EpisodeRow>;
  readonly #recoveries: FollowedFile<StoredRecovery, StoredRecovery>;
  readonly #findRecovery: Viewing["findRecovery"];
  /** What was searched for here. The folder is not written to. */
  readonly #found = new Map<string, StoredRecovery>();

  constructor(
    readonly folder: string,
    { signal, findRecovery }: Viewing,
  ) {
    this.#findRecovery = findRecovery;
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
      listed: () => listOf([...tasks.values()], rows),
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
    const task = await this.#tasks.read(episode.taskId);
    const recovery = task && hasChecklist(task) && (await this.#recoveryOf(task, episode));
    return storyOf(episode, task, new Map(recovery ? [[recovery.id, recovery]] : []));
  }

  async #recoveryOf(task: Case, episode: Episode): Promise<StoredRecovery | undefined> {
    const { id } = crossroadsOf(task, episode) ?? {};
    if (id === undefined) return undefined;
    await this.#recoveries.catchUp();
    const known = this.#recoveries.kept.get(id) ?? this.#found.get(id);
    const recovery = known ?? (await this.#findRecovery(task, episode));
    if (recovery && !known) this.#found.set(id, recovery);
    return recovery;
  }
}
