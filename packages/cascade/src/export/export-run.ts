import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import {
  episodeSchema,
  InputError,
  type Progress,
  readJsonl,
  readManifest,
  silentProgress,
} from "@detour/core";
import { counted } from "@detour/evaluator";
import { readEpisodes, readRun, warnIfPartial } from "@detour/rollout";
import { isLesson } from "../is-lesson.ts";
import { LESSONS } from "../recipe/stages.ts";
import type { Conversation } from "../trainer/protocol.ts";
import { type ExportFormat, writeExport } from "./write-export.ts";

const lessonSchema = episodeSchema.pick({ messages: true, tools: true });

/** A training run gives what its last SFT learnt from, since its own episodes are of test tasks. */
async function* conversationsOf(folder: string, progress: Progress): AsyncGenerator<Conversation> {
  const { kind, settings } = await readManifest(folder);
  if (kind !== "train") {
    const record = await readRun(folder);
    const tasks = new Map(record.tasks.map((task) => [task.id, task]));
    let [graded, unproved] = [0, 0];
    for await (const episode of readEpisodes(folder)) {
      graded += Number(episode.outcome !== "error");
      if (isLesson(episode, tasks.get(episode.taskId))) yield* episode.prompts ?? [episode];
      else unproved += Number(episode.outcome === "pass");
    }
    if (unproved > 0)
      progress.warn(
        `Left out ${counted(unproved, "episode")} that passed by giving up, where there may have been a way.`,
      );
    return await warnIfPartial(folder, record, graded, progress);
  }
  if (!existsSync(join(folder, "summary.json"))) {
    progress.warn(
      `${folder} is not whole: its training has not finished, so these are its lessons so far.`,
    );
  }
  const rounds = Array.from({ length: Number(settings.rounds) }, (_, at) => `round-${at + 1}`);
  const stages = ["round-1/seed-sft", ...rounds.map((round) => `${round}/sft-update`)];
  const path = stages.map((stage) => join(folder, stage, LESSONS)).findLast(existsSync);
  if (path) yield* readJsonl(path, lessonSchema, { own: true });
}

/** Writes a run's passing episodes for another trainer, and gives their number. */
export async function exportRun(
  folder: string,
  options: { format: ExportFormat; out: string; progress?: Progress },
) {
  const { format, out, progress = silentProgress } = options;
  if (resolve(out).startsWith(resolve(folder) + sep) && existsSync(out)) {
    throw new InputError(`${out}: may be one of the run's own files. Pass another --out.`);
  }
  async function* rows() {
    let isEmpty = true;
    for await (const conversation of conversationsOf(folder, progress)) {
      isEmpty = false;
      yield conversation;
    }
    if (isEmpty) throw new InputError(`${folder}: has no passing episode to export.`);
  }
  return { format, rows: await writeExport(out, format, rows(), progress.warn) };
}
