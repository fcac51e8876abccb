import { stat } from "node:fs/promises";
import { explainFileError, InputError, isCertified } from "@detour/core";
import { loadAnySuite, type TaskCode } from "@detour/rollout";
import { checkMachineSettings } from "../trainer/machines.ts";
import type { TrainingSettings } from "./config.ts";
import { heldOutTopics } from "./held-out.ts";
import { syllabusOf } from "./syllabus.ts";
import { holdOut, overlapOf, queryFiles, SPLITS, type TaskSets } from "./task-sets.ts";
import { splitSets } from "./whole-sets.ts";

export interface Inputs {
  /** The splits that come from files. The others are to be made from the pool. */
  given: Partial<TaskSets>;
  /** Of each task file's content. */
  hashes: Record<string, string>;
}

/** Loads what a config names, so that a mistake is refused before a run folder is made for it. */
export async function checkInputs(config: TrainingSettings, world: TaskCode): Promise<Inputs> {
  checkMachineSettings(config);
  const files: Partial<TaskSets> = {};
  const hashes: Inputs["hashes"] = {};
  for (const split of SPLITS) {
    const source = config.tasks[split];
    if (typeof source === "number") continue;
    const suite = await loadAnySuite(source, world);
    [files[split], hashes[split]] = [suite.tasks, suite.hash];
  }
  const given = files.train ? holdOut({ ...files, train: files.train }, config) : files;
  for (const split of SPLITS)
    given[split] &&= splitSets(given[split], config.tasks.limit ?? Infinity)[0];
  const [shared] = overlapOf(given, world.kinds);
  if (shared) {
    throw new InputError(
      `The held-out task ${shared.id} equals a task of another split once ids are renamed. ` +
        "Take it out of one of them.",
    );
  }
  const untaught = given.train?.find(
    (task) => !isCertified(task) && !("request" in task && task.request),
  );
  if (untaught && typeof config.teacher === "string") {
    throw new InputError(
      `teacher: ${config.teacher} cannot answer query tasks that have no right answer, such as ` +
        `${untaught.id}. Set teacher to a model, or take them out of ${config.tasks.train}.`,
    );
  }
  if (given.train && config.tasks.holdOut) {
    throw new InputError(
      `tasks.holdOut: is for tasks that the run makes, and these come from ${config.tasks.train}. ` +
        "Leave them out of that file, and name them in tasks.test.",
    );
  }
  if (!given.train && config.tasks.world) {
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
  return { given, hashes };
}
