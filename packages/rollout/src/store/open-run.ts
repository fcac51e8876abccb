import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type Case, claimFolder, type Episode, hasChecklist, writeJsonl } from "@detour/core";
import { diagnoseIn, type EpisodeRow, rowOf } from "@detour/evaluator";
import type { Spent } from "../cost/spending.ts";
import type { EpisodeResult } from "../engine/episode-job.ts";
import { EpisodeStore, readEpisodes } from "./episode-store.ts";
import { type RunRecord, storedTrainedOn, TASKS, TRAINED_ON } from "./run-record.ts";

/** The files of a run folder that are made from its episodes. */
const REPORT_FILES = ["summary.json", "summary.md", "report.html", "junit.xml", "episodes.csv"];

/** A run that this process alone may add to. With no folder, only its rows are kept. */
export class OpenRun {
  /** By episode id, beginning with those that an earlier start has graded. */
  readonly rows = new Map<string, EpisodeRow>();

  /** All that was paid for it, where anything was. */
  spent: Spent | undefined;

  readonly #cases: ReadonlyMap<string, Case>;

  private constructor(
    readonly record: RunRecord,
    private readonly store?: EpisodeStore,
    readonly release = async () => {},
  ) {
    this.#cases = new Map(record.tasks.filter(hasChecklist).map((task) => [task.id, task]));
  }

  /** Starts a run, or takes up the one in a folder with the same settings. */
  static async open(folder: string | undefined, record: RunRecord): Promise<OpenRun> {
    if (folder === undefined) return new OpenRun(record);
    const { kind, settings, tasks } = record;
    const { release } = await claimFolder(folder, { kind, settings });
    try {
      // Reports that an earlier start left would not be of the episodes that this one leaves.
      for (const name of REPORT_FILES) await rm(join(folder, name), { force: true });
      await writeJsonl(join(folder, TASKS), tasks);
      if (record.trainedOn) await writeJsonl(join(folder, TRAINED_ON), record.trainedOn);
      const trainedOn = await storedTrainedOn(folder);
      const run = new OpenRun({ ...record, trainedOn }, await EpisodeStore.open(folder), release);
      for await (const episode of readEpisodes(folder)) {
        if (episode.outcome !== "error") run.#count(episode);
      }
      return run;
    } catch (error) {
      await release();
      throw error;
    }
  }

  isGraded(id: string): boolean {
    return (this.rows.get(id)?.outcome ?? "error") !== "error";
  }

  add(result: EpisodeResult): EpisodeResult | undefined {
    if (this.isGraded(result.episode.id)) return undefined;
    const stored = this.store?.add(result) ?? result;
    this.#count(stored.episode);
    return stored;
  }

  #count(episode: Episode): void {
    const diagnosis = diagnoseIn(this.#cases.get(episode.taskId), episode);
    this.rows.set(episode.id, { ...rowOf(episode), diagnosis });
  }

  async flush(): Promise<void> {
    await this.store?.close();
  }
}
