import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { type EpisodeRow, type LabelledTask, rowOf } from "@detour/arena";
import {
  type AnyTask,
  claimFolder,
  collect,
  formatVersion,
  InputError,
  parseInput,
  queryTaskSchema,
  readJsonl,
  readManifest,
  taskSchema,
  writeJsonl,
} from "@detour/core";
import { EpisodeStore, readEpisodes } from "@detour/rollout";
import { z } from "zod";
import { loadAnySuite } from "../tasks/load-suite.ts";
import { type RunSettings, runSettingsSchema } from "./run-settings.ts";
import { REPORT_FILES } from "./write-reports.ts";

const TASKS = "tasks.jsonl";
const TRAINED_ON = "trained-on.jsonl";

/** A task of another harness. Its grades came with its episodes. */
const importedTaskSchema = z.object({
  format: formatVersion(1),
  kind: z.literal("imported"),
  id: z.string(),
  query: z.string(),
});
export type StoredTask = AnyTask | z.infer<typeof importedTaskSchema>;
export const storedTaskSchema = z.discriminatedUnion("kind", [
  taskSchema,
  queryTaskSchema,
  importedTaskSchema,
]);

const labelsSchema = z.object({
  format: formatVersion(1),
  id: z.string(),
  domain: z.object({ name: z.string() }),
  family: z.string().optional(),
  phrasing: z.string().optional(),
});

/** One task of a training file for each domain, family and phrasing that it has. */
export async function readTrainedOn(path?: string): Promise<LabelledTask[] | undefined> {
  if (path === undefined) return undefined;
  const kinds = new Map<string, LabelledTask>();
  for await (const task of readJsonl(path, labelsSchema)) {
    kinds.set(JSON.stringify([task.domain.name, task.family, task.phrasing]), task);
  }
  if (kinds.size === 0) throw new InputError(`${path}: holds no tasks.`);
  return [...kinds.values()];
}

/** All that a run folder holds but its episodes. */
export interface RunRecord {
  kind: "eval" | "import";
  settings: RunSettings;
  tasks: readonly StoredTask[];
  trainedOn?: LabelledTask[];
}

/** Reads a folder made by `eval`, `score` or `import`. Stream its episodes with `readEpisodes`. */
export async function readRun(folder: string): Promise<RunRecord> {
  const { kind, settings } = await readManifest(folder);
  if (kind === "train") return readTestOfTraining(folder);
  if (kind !== "eval" && kind !== "import") {
    throw new InputError(`${folder}: was made by ${kind}. Give a folder from eval or import.`);
  }
  return {
    kind,
    settings: parseInput(runSettingsSchema, settings, join(folder, "run.json")),
    tasks: await collect(readJsonl(join(folder, TASKS), storedTaskSchema)),
    trainedOn: await storedTrainedOn(folder),
  };
}

/** A finished training run holds its best policy's test as an evaluation does. */
async function readTestOfTraining(folder: string): Promise<RunRecord> {
  if (!existsSync(join(folder, "summary.json"))) {
    throw new InputError(`${folder}: its training has not finished. Run that command again first.`);
  }
  const { tasks, ...suite } = await loadAnySuite(join(folder, TASKS));
  const agent = { kind: "policy", name: basename(resolve(folder)) };
  return { kind: "eval", settings: { suite, agent, variant: "both" }, tasks };
}

function storedTrainedOn(folder: string): Promise<LabelledTask[] | undefined> {
  const path = join(folder, TRAINED_ON);
  return readTrainedOn(existsSync(path) ? path : undefined);
}

export async function readRows(folder: string): Promise<EpisodeRow[]> {
  const rows: EpisodeRow[] = [];
  for await (const episode of readEpisodes(folder)) rows.push(rowOf(episode));
  return rows;
}

/** A run folder that this process alone may write to. */
export interface OpenRun {
  store: EpisodeStore;
  /** Of the episodes that an earlier start has graded. */
  gradedRows: EpisodeRow[];
  trainedOn?: LabelledTask[];
  close(): Promise<void>;
}

/** Starts a run folder, or takes up one with the same settings. */
export async function openRun(folder: string, record: RunRecord): Promise<OpenRun> {
  const { kind, settings, tasks } = record;
  const { release } = await claimFolder(folder, { kind, settings });
  try {
    // Reports that an earlier start left would not be of the episodes that this one leaves.
    for (const name of REPORT_FILES) await rm(join(folder, name), { force: true });
    await writeJsonl(join(folder, TASKS), tasks);
    if (record.trainedOn) await writeJsonl(join(folder, TRAINED_ON), record.trainedOn);
    const store = await EpisodeStore.open(folder);
    return {
      store,
      gradedRows: (await readRows(folder)).filter(({ outcome }) => outcome !== "error"),
      trainedOn: await storedTrainedOn(folder),
      close: () => store.close().finally(release),
    };
  } catch (error) {
    await release();
    throw error;
  }
}
