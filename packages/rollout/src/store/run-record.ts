import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import {
  type BaseTask,
  baseTaskSchema,
  collect,
  formatVersion,
  InputError,
  type Progress,
  parseInput,
  readJsonl,
  readManifest,
  upgradeTask,
} from "@detour/core";
import {
  BUILT_IN_KINDS,
  type EpisodeRow,
  findKind,
  type LabelledTask,
  rowOf,
  type TaskKind,
} from "@detour/evaluator";
import { z } from "zod";
import { suiteHash } from "../suites/load-suite.ts";
import { readEpisodes } from "./episode-store.ts";
import { type RunSettings, runSettingsSchema } from "./run-settings.ts";

export const TASKS = "tasks.jsonl";
export const TRAINED_ON = "trained-on.jsonl";

/** A task of another harness has no domain. Its grades came with its episodes. */
const anyKindSchema = baseTaskSchema.partial({ domain: true });
export type StoredTask = z.infer<typeof anyKindSchema>;

/** A task is read by its kind's schema, and kept as it is where that kind's code is not here. */
export function storedTaskSchema(kinds = BUILT_IN_KINDS): z.ZodType<StoredTask> {
  const row = z.preprocess(
    (task) => upgradeTask(task, "a stored case"),
    z.looseObject({ kind: z.string() }),
  );
  return row.transform((task, context) => {
    const parsed = (findKind(task, kinds)?.schema ?? anyKindSchema.loose()).safeParse(task);
    for (const { message, path } of parsed.error?.issues ?? []) {
      context.issues.push({ code: "custom", message, path, input: task });
    }
    return parsed.data ?? z.NEVER;
  });
}

export function isPlayable(
  task: StoredTask | undefined,
  kinds?: readonly TaskKind[],
): task is BaseTask {
  return task !== undefined && findKind(task, kinds) !== undefined;
}

export function readStoredTasks(
  folder: string,
  kinds?: readonly TaskKind[],
): Promise<StoredTask[]> {
  return collect(readJsonl(join(folder, TASKS), storedTaskSchema(kinds)));
}

const labelsSchema = z.object({
  format: formatVersion(1, 2, 3),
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

/** A run's tasks, and the grades of its episodes. */
export interface StoredRun {
  tasks: readonly StoredTask[];
  rows: readonly EpisodeRow[];
}

/** Reads a folder made by `eval`, `score` or `import`. Stream its episodes with `readEpisodes`. */
export async function readRun(folder: string, kinds?: readonly TaskKind[]): Promise<RunRecord> {
  const { kind, settings } = await readManifest(folder);
  if (kind === "train") return readTestOfTraining(folder, kinds);
  if (kind !== "eval" && kind !== "import") {
    throw new InputError(`${folder}: was made by ${kind}. Give a folder from eval or import.`);
  }
  return {
    kind,
    settings: parseInput(runSettingsSchema, settings, join(folder, "run.json")),
    tasks: await readStoredTasks(folder, kinds),
    trainedOn: await storedTrainedOn(folder),
  };
}

/** A finished training run holds its best policy's test as an evaluation does. */
async function readTestOfTraining(folder: string, kinds?: readonly TaskKind[]): Promise<RunRecord> {
  if (!existsSync(join(folder, "summary.json"))) {
    throw new InputError(`${folder}: its training has not finished. Run that command again first.`);
  }
  const tasks = await readStoredTasks(folder, kinds);
  const suite = { name: TASKS, hash: suiteHash(tasks) };
  const agent = { kind: "policy", name: basename(resolve(folder)) };
  return { kind: "eval", settings: { suite, agent, variant: "both" }, tasks };
}

export function storedTrainedOn(folder: string): Promise<LabelledTask[] | undefined> {
  const path = join(folder, TRAINED_ON);
  return readTrainedOn(existsSync(path) ? path : undefined);
}

export async function readRows(folder: string): Promise<EpisodeRow[]> {
  const rows: EpisodeRow[] = [];
  for await (const episode of readEpisodes(folder)) rows.push(rowOf(episode));
  return rows;
}

/** Warns where a run has fewer graded episodes than its settings ask for. */
export function warnIfPartial(
  folder: string,
  { settings, tasks }: RunRecord,
  graded: number,
  progress: Progress,
): void {
  const { runs, variant } = settings;
  const planned = (runs ?? 0) * tasks.length * (variant === "both" ? 2 : 1);
  if (graded >= planned) return;
  progress.warn(
    `${folder} is not whole: ${graded} of its ${planned} episodes are graded. ` +
      "Run the command that made it again to finish it.",
  );
}
