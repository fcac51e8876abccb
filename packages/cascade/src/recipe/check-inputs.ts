import { stat } from "node:fs/promises";
import {
  type BaseTask,
  explainFileError,
  InputError,
  isTeachable,
  packagePath,
} from "@detour/core";
import { loadAnySuite, type TaskCode } from "@detour/rollout";
import { checkMachineSettings } from "../trainer/machines.ts";
import type { TrainingSettings } from "./config.ts";
import { queryShareOf } from "./draw-split.ts";
import { heldOutTopics } from "./held-out.ts";
import { mixFiles } from "./mix-files.ts";
import { holdOut, isFile, overlapOf, SPLITS, type TaskSets } from "./sources.ts";
import { syllabusOf } from "./syllabus.ts";
import { splitSets } from "./whole-sets.ts";

export interface Inputs {
  /** The splits that come from files. The others are to be made from the pool. */
  given: Partial<TaskSets>;
  /** Where files are mixed with tasks that the run makes: each split's share of those files. */
  mixed?: TaskSets;
  warnings: string[];
  /** Of each task file's content. */
  hashes: Record<string, string>;
}

/** The query files of a config. */
export function queryFiles({ queries }: TrainingSettings): string[] {
  return queries ?? [packagePath("datasets", "sample-queries.jsonl")];
}

/** The tasks that a config's files give to each split. */
async function loadFiles(config: TrainingSettings, world: TaskCode): Promise<Inputs> {
  const files: Partial<TaskSets> = {};
  const hashes: Inputs["hashes"] = {};
  for (const split of SPLITS) {
    const source = config.tasks[split];
    if (typeof source === "number") continue;
    const suite = await loadAnySuite(source, world);
    [files[split], hashes[split]] = [suite.tasks, suite.hash];
  }
  const { sources } = config.tasks;
  if (!sources) {
    const given = files.train
      ? holdOut({ ...files, train: files.train }, config, world.kinds)
      : files;
    return { given, hashes, warnings: [] };
  }
  if (files.train || Object.keys(sources).length === 0) {
    throw new InputError("tasks.sources: needs one source or more, and a count in tasks.train.");
  }
  const own = new Map<string, BaseTask[]>();
  for (const [at, source] of Object.keys(sources).filter(isFile).entries()) {
    const suite = await loadAnySuite(source, world);
    own.set(source, suite.tasks);
    hashes[`source ${at + 1}`] = suite.hash;
  }
  const { mixed, warnings } = mixFiles(own, config, world.kinds);
  return Object.keys(sources).every(isFile) && queryShareOf(config) === 0
    ? { given: { ...mixed, ...files }, hashes, warnings }
    : { given: files, mixed, hashes, warnings };
}

/** Loads what a config names, so that a mistake is refused before a run folder is made for it. */
export async function checkInputs(config: TrainingSettings, world: TaskCode): Promise<Inputs> {
  checkMachineSettings(config);
  const inputs = await loadFiles(config, world);
  const { given, mixed } = inputs;
  for (const sets of [given, mixed ?? {}] satisfies Partial<TaskSets>[]) {
    for (const split of SPLITS)
      sets[split] &&= splitSets(sets[split], config.tasks.limit ?? Infinity)[0];
  }
  const [shared] = overlapOf({ ...mixed, ...given }, world.kinds);
  if (shared) {
    throw new InputError(
      `The held-out task ${shared.id} has the start of a task in another split, once ids are ` +
        "renamed. Take it out of one of them.",
    );
  }
  const untaught = (given.train ?? mixed?.train)?.find(
    (task) => !isTeachable(task) && !("request" in task && task.request),
  );
  if (untaught && typeof config.teacher === "string") {
    throw new InputError(
      `teacher: ${config.teacher} cannot teach tasks that have no right answer and no plan, ` +
        `such as ${untaught.id}. Set teacher to a model, or take them out of their file.`,
    );
  }
  if (given.train && config.tasks.holdOut) {
    throw new InputError(
      "tasks.holdOut: is for tasks that the run makes, and these come from a file. " +
        "Leave them out of that file, and name them in tasks.test.",
    );
  }
  if (!given.train && !mixed?.train.length && config.tasks.world) {
    throw new InputError(
      "tasks.world: a world's tasks come from a file. Make one with tasks generate --sets --world FILE " +
        "--from RUN, and name it in tasks.train.",
    );
  }
  if (!given.train) {
    if (config.tasks.train === 1) throw new InputError("tasks.train: must be 2 or more.");
    syllabusOf(config, world.domains);
    heldOutTopics(config, world.domains);
    for (const file of queryFiles(config)) {
      await stat(file).catch((error) => Promise.reject(explainFileError(error, file)));
    }
  }
  return inputs;
}
