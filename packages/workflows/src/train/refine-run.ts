import { resolve } from "node:path";
import { refineInto } from "@detour/cascade";
import {
  type Domain,
  hasChecklist,
  InputError,
  type Progress,
  readManifest,
  silentProgress,
  sum,
} from "@detour/core";
import type { EpisodeRow } from "@detour/evaluator";
import { type ModelSource, modelIdentity, nameOfModel } from "@detour/models";
import { Engine, readEpisodes, readRows, readRun, warnIfPartial } from "@detour/rollout";
import { loadOwnWorld, type OwnWorld } from "../domain-registry.ts";
import { makeRun } from "../evaluate/make-run.ts";

export interface RefineOptions extends OwnWorld {
  /** A new run folder for the refined episodes. The first is never changed. */
  out: string;
  /** The editor. The default is the rules. */
  model?: ModelSource;
  domains?: readonly Domain[];
  concurrency?: number;
  progress?: Progress;
  /** Once it is aborted, the episodes under way are stored, and its reason is thrown. */
  signal?: AbortSignal;
}

/** Refines the passing episodes of an evaluation into a run folder of their own. */
export async function refineRun(folder: string, options: RefineOptions) {
  const { out, model, concurrency, progress = silentProgress } = options;
  if (resolve(out) === resolve(folder)) {
    throw new InputError(`${out}: is the run that is being refined. Pass another --out.`);
  }
  if ((await readManifest(folder)).kind === "train") {
    throw new InputError(`${folder}: is a training run, which refines by its config's refine key.`);
  }
  const record = await readRun(folder);
  const tasks = record.tasks.filter(hasChecklist);
  if (tasks.length < record.tasks.length) {
    throw new InputError(`${folder}: its tasks have no environment to replay a refinement in.`);
  }
  record.settings.refiner = model ? modelIdentity(model) : "rules";
  const before = await readRows(folder);
  await warnIfPartial(
    folder,
    record,
    before.filter(({ outcome }) => outcome !== "error").length,
    progress,
  );

  const engine = new Engine(await loadOwnWorld(options), { concurrency, progress });
  const { rows: after } = await makeRun(out, record, (run) =>
    refineInto(run, readEpisodes(folder), { ...options, tasks, engine }),
  ).finally(() => engine.close());
  const passed = (rows: EpisodeRow[]) => rows.filter(({ outcome }) => outcome === "pass");
  const calls = (rows: EpisodeRow[]) => sum(passed(rows).map((row) => row.calls));
  return {
    refiner: model ? nameOfModel(model) : "rules",
    episodes: after.length,
    passed: passed(after).length,
    calls: calls(before),
    refinedCalls: calls(after),
  };
}
