import { resolve } from "node:path";
import { modelEditor, refineEpisode, ruleEditor } from "@detour/cascade";
import {
  type Domain,
  type Episode,
  InputError,
  type Progress,
  readManifest,
  silentProgress,
  type Task,
} from "@detour/core";
import { domainOf } from "@detour/injector";
import { createChatModel, type ModelSettings } from "@detour/models";
import { type EpisodeStore, readEpisodes } from "@detour/rollout";
import { withBuiltInDomains } from "../domain-registry.ts";
import { openRun, readRows, readRun } from "../evaluate/run-folder.ts";
import { resultOf } from "../evaluate/run-result.ts";
import { modelIdentity } from "../evaluate/run-settings.ts";
import { writeReports } from "../evaluate/write-reports.ts";

export interface RefineOptions {
  /** A new run folder for the refined episodes. The first is never changed. */
  out: string;
  /** The editor. The default is the rules. */
  model?: ModelSettings;
  domains?: readonly Domain[];
  concurrency?: number;
  progress?: Progress;
  /** Once it is aborted, the episodes under way are stored, and its reason is thrown. */
  signal?: AbortSignal;
}

export function countCalls(episodes: readonly Episode[]): number {
  return episodes.flatMap(({ events }) => events).filter(({ type }) => type === "call").length;
}

/** Adds each episode that the store lacks: refined if it passed, and else as it is. */
export async function refineInto(
  store: EpisodeStore,
  episodes: Iterable<Episode> | AsyncIterable<Episode>,
  options: Omit<RefineOptions, "out"> & { tasks: readonly Task[]; domains: readonly Domain[] },
): Promise<void> {
  const { domains, concurrency = 8, progress = silentProgress } = options;
  const tasks = new Map(options.tasks.map((task) => [task.id, task]));
  const model = options.model && createChatModel({ temperature: 0, ...options.model }, progress);
  const editor = model ? modelEditor(model) : ruleEditor;
  const step = progress.start("Refining");
  // One stream for all lanes. When a lane throws, it closes, and so the others stop too.
  const stream = (async function* () {
    yield* episodes;
  })();
  async function lane(): Promise<void> {
    for await (const episode of stream) {
      options.signal?.throwIfAborted();
      const task = tasks.get(episode.taskId);
      if (task && !store.isGraded(episode.id)) {
        const scene = { task, domain: domainOf(task, domains), episode };
        store.add({ episode: await refineEpisode(scene, editor), tokens: [] });
      }
      step.advance();
    }
  }
  const lanes = await Promise.allSettled(Array.from({ length: concurrency }, lane));
  await model?.close();
  for (const result of lanes) if (result.status === "rejected") throw result.reason;
  step.end();
}

/** Refines the passing episodes of an evaluation into a run folder of their own. */
export async function refineRun(folder: string, options: RefineOptions) {
  const { out, model } = options;
  if (resolve(out) === resolve(folder)) {
    throw new InputError(`${out}: is the run that is being refined. Pass another --out.`);
  }
  if ((await readManifest(folder)).kind === "train") {
    throw new InputError(`${folder}: is a training run, which refines by its config's refine key.`);
  }
  const record = await readRun(folder);
  const tasks = record.tasks.filter((task) => task.kind === "dynamic");
  if (tasks.length < record.tasks.length) {
    throw new InputError(`${folder}: its tasks have no environment to replay a refinement in.`);
  }
  record.settings.refiner = model ? modelIdentity(model) : "rules";
  const copy = await openRun(out, record);
  try {
    const domains = withBuiltInDomains(options.domains);
    await refineInto(copy.store, readEpisodes(folder), { ...options, tasks, domains });
    await copy.store.close();
    const [before, after] = [await readRows(folder), await readRows(out)];
    await writeReports(out, tasks, resultOf({ ...record, rows: after }));
    const passed = (rows: typeof after) => rows.filter(({ outcome }) => outcome === "pass");
    const calls = (rows: typeof after) => passed(rows).reduce((sum, row) => sum + row.calls, 0);
    return {
      refiner: model?.model ?? "rules",
      ...{ episodes: after.length, passed: passed(after).length },
      ...{ calls: calls(before), refinedCalls: calls(after) },
    };
  } finally {
    await copy.close();
  }
}
