import { resolve } from "node:path";
import { type BaseTask, digest, InputError, type Progress } from "@detour/core";
import { kindOf, settingOf, type TaskKind } from "@detour/evaluator";
import { type ModelSource, modelIdentity } from "@detour/models";
import {
  Engine,
  isPlayable,
  loadAnySuite,
  type RunRecord,
  type RunResult,
  readEpisodes,
  readRun,
  readTrainedOn,
  taskNamed,
} from "@detour/rollout";
import { loadWorld, type OwnCode } from "../domain-registry.ts";
import { makeRun } from "./make-run.ts";

export interface ScoreOptions extends OwnCode {
  /** A later version of the run's suite, whose checks replace the stored ones. */
  suite?: string;
  /** Judges impossible tasks and the answers to queries afresh. */
  judge?: ModelSource;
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
  const world = await loadWorld(options);
  const record = await readRun(folder, world.kinds);
  record.trainedOn = (await readTrainedOn(options.trainedOn)) ?? record.trainedOn;
  if (options.suite !== undefined) await takeChecks(record, options.suite, world.kinds);
  const engine = new Engine(world, { judge: options.judge, progress });
  if (engine.staging.judge) record.settings.judge = modelIdentity(engine.staging.judge);

  const tasks = new Map(record.tasks.map((task) => [task.id, task]));
  let changed = 0;
  try {
    await engine.cast();
    const result = await makeRun(out, { ...record, domains: world.domains }, async (run) => {
      for await (const stored of readEpisodes(folder)) {
        if (!run.isGraded(stored.id)) {
          run.add({ episode: await engine.regrade(tasks.get(stored.taskId), stored), tokens: [] });
        }
        changed += Number(run.rows.get(stored.id)?.outcome !== stored.outcome);
      }
    });
    return { ...result, changed };
  } finally {
    await engine.close();
  }
}

/** What an agent meets in a task. Stored episodes say nothing of a task where this differs. */
function playedPart(task: BaseTask, kinds: readonly TaskKind[]): string {
  const { time, query, user, state, triggers } = settingOf(task, kindOf(task, kinds));
  return digest({ domain: task.domain, time, query, user, state, triggers });
}

async function takeChecks(
  record: RunRecord,
  source: string,
  kinds: readonly TaskKind[],
): Promise<void> {
  const { tasks, ...suite } = await loadAnySuite(source, { kinds });
  record.settings.suite = suite;
  record.tasks = record.tasks.map((stored) => {
    const task = taskNamed(tasks, stored.id);
    if (isPlayable(stored, kinds) && playedPart(task, kinds) === playedPart(stored, kinds))
      return task;
    throw new InputError(
      `${source}: task ${task.id} differs in more than its checks. Run it again.`,
    );
  });
}
