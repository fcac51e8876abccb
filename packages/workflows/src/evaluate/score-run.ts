import { resolve } from "node:path";
import { type EpisodeRow, judgeEpisode, regrade, rowOf } from "@detour/arena";
import {
  type AnyTask,
  digest,
  type Episode,
  InputError,
  type Progress,
  settingOf,
} from "@detour/core";
import { createChatModel, type ModelSettings } from "@detour/models";
import { readEpisodes } from "@detour/rollout";
import { loadAnySuite } from "../tasks/load-suite.ts";
import { openRun, type RunRecord, readRun, readTrainedOn } from "./run-folder.ts";
import { type RunResult, resultOf } from "./run-result.ts";
import { modelIdentity } from "./run-settings.ts";
import { taskNamed } from "./select-tasks.ts";
import { writeReports } from "./write-reports.ts";

export interface ScoreOptions {
  /** A later version of the run's suite, whose checks replace the stored ones. */
  suite?: string;
  /** Judges impossible tasks and the answers to queries afresh. */
  judge?: ModelSettings;
  trainedOn?: string;
  /** A new folder for the episodes with their new grades. The first folder is never changed. */
  out?: string;
  progress?: Progress;
}

/** Grades a run's stored episodes again, with no domain code. `changed` counts new outcomes. */
export async function scoreRun(
  folder: string,
  options: ScoreOptions = {},
): Promise<RunResult & { changed: number }> {
  const { out, progress } = options;
  if (out !== undefined && resolve(out) === resolve(folder)) {
    throw new InputError(`${out}: is the run that is being scored. Pass another --out.`);
  }
  const record = await readRun(folder);
  record.trainedOn = (await readTrainedOn(options.trainedOn)) ?? record.trainedOn;
  if (options.suite !== undefined) await takeChecks(record, options.suite);
  const judge =
    options.judge &&
    createChatModel({ temperature: 0, ...options.judge }, { warn: progress?.warn });
  if (judge) record.settings.judge = modelIdentity(judge.settings);

  const tasks = new Map(record.tasks.map((task) => [task.id, task]));
  const copy = out === undefined ? undefined : await openRun(out, record);
  const kept = new Map(copy?.gradedRows.map((row) => [row.id, row]));
  const rows: EpisodeRow[] = [];
  let changed = 0;

  async function gradeAgain(stored: Episode): Promise<EpisodeRow> {
    const task = tasks.get(stored.taskId);
    let episode = stored;
    if (task && task.kind !== "imported") {
      episode = regrade(task, stored);
      if (judge) episode = await judgeEpisode(judge, task, episode);
    }
    copy?.store.add({ episode, tokens: [] });
    return rowOf(episode);
  }

  try {
    for await (const stored of readEpisodes(folder)) {
      const row = kept.get(stored.id) ?? (await gradeAgain(stored));
      changed += Number(row.outcome !== stored.outcome);
      rows.push(row);
    }
    const result = resultOf({ ...record, rows });
    await copy?.store.close();
    if (out !== undefined) await writeReports(out, record.tasks, result);
    return { ...result, changed };
  } finally {
    await judge?.close();
    await copy?.close();
  }
}

/** What an agent meets in a task. Stored episodes say nothing of a task where this differs. */
function playedPart(task: AnyTask): string {
  const { time, query, user, state, triggers } = settingOf(task);
  return digest({ domain: task.domain, time, query, user, state, triggers });
}

async function takeChecks(record: RunRecord, source: string): Promise<void> {
  const { tasks, ...suite } = await loadAnySuite(source);
  record.settings.suite = suite;
  record.tasks = record.tasks.map((stored) => {
    const task = taskNamed(tasks, stored.id);
    if (stored.kind !== "imported" && playedPart(task) === playedPart(stored)) return task;
    throw new InputError(
      `${source}: task ${task.id} differs in more than its checks. Run it again.`,
    );
  });
}
