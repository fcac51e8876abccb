import { type BaseTask, hasChecklist, isCertified, writeJsonl } from "@detour/core";
import { compareRows, type EpisodeRow } from "@detour/evaluator";
import { countTask, emptyCounts } from "@detour/injector";
import { type ModelSource, nameOfModel } from "@detour/models";
import { readEpisodes } from "@detour/rollout";
import type { RlStep } from "../rl/train-rl.ts";
import { copyWeights, fillOnce } from "../trainer/keep-weights.ts";
import type { Checkpoint } from "../trainer/trainer.ts";
import { assess } from "./assess.ts";
import { bestBlindScript, blindfold, countNewTools, warningsOf } from "./controls.ts";
import { folderOf } from "./held-out.ts";
import type { Round } from "./rounds.ts";
import { withShuffledResults } from "./shuffled-results.ts";
import { overlapOf, type TaskSets } from "./sources.ts";
import { bestStage, type Trained } from "./stages.ts";
import type { Teaching } from "./teach.ts";
import type { TrainingRun } from "./training-run.ts";
import type { Gain, MixCounts, StageSummary, TrainingSummary } from "./training-summary.ts";

export type TrainedStage = Trained & { name: string };

/** All that training made. The test tasks have had no part in it. */
export interface Cascade {
  base: Checkpoint;
  stages: [TrainedStage, ...TrainedStage[]];
  rounds: Round[];
  teachings: Teaching[];
}

function countsOf(tasks: readonly BaseTask[]): MixCounts {
  const counts = emptyCounts();
  for (const task of tasks) if (isCertified(task)) countTask(counts, task);
  return {
    ...counts,
    tasks: tasks.length,
    queries: tasks.filter((it) => !hasChecklist(it)).length,
  };
}

/** Absent if no task is graded on both sides. */
function gainOf(tasks: BaseTask[], base: EpisodeRow[], head: EpisodeRow[]): Gain | undefined {
  const graded = (rows: EpisodeRow[]) =>
    new Set(rows.filter(({ outcome }) => outcome !== "error").map(({ taskId }) => taskId));
  const [before, after] = [graded(base), graded(head)];
  if (![...before].some((id) => after.has(id))) return undefined;
  const compared = compareRows({ tasks, rows: base }, { tasks, rows: head });
  const { basePassAt1, headPassAt1, difference, interval } = compared;
  return { tasks: compared.tasks, basePassAt1, headPassAt1, difference, interval };
}

function roundSummary({ pool, tasks, selections }: Round): TrainingSummary["rounds"][number] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const intents = new Map(pool?.rows.map(({ id, intent }) => [id, intent]));
  const selector = selections.flatMap((selection) => {
    const task = byId.get(selection.taskId);
    if (!task) return [];
    const { level, conflict, seedQuery } = task;
    return { ...selection, level, conflict, seedQuery, intent: intents.get(seedQuery?.id ?? "") };
  });
  return { curation: pool?.summary, tasks: countsOf(tasks), selector };
}

/** The base and the best policy on each thing that was held out. */
async function testHeldOut(
  run: TrainingRun,
  heldOut: Map<string, BaseTask[]>,
  { base, best }: { base: Checkpoint; best: Checkpoint },
) {
  const scores: NonNullable<TrainingSummary["policy"]["heldOut"]> = [];
  for (const [name, tasks] of heldOut) {
    const test = (stage: string, checkpoint: Checkpoint) =>
      assess(run, {
        name: `${folderOf(name)}/${stage}`,
        label: `Testing ${stage} on held-out ${name}`,
        checkpoint,
        tasks,
      });
    const [before, after] = [await test("base", base), await test("best", best)];
    const { byFuture, sets } = after.summary;
    scores.push({ name, gain: gainOf(tasks, before.rows, after.rows), byFuture, sets });
  }
  return scores.length > 0 ? scores : undefined;
}

const nameOf = (role: string | ModelSource) =>
  typeof role === "string" ? role : nameOfModel(role);

/** Scores every stage on the test tasks, runs the controls, and writes out the best policy. */
export async function testStages(
  run: TrainingRun,
  { sets, heldOut }: { sets: TaskSets; heldOut: Map<string, BaseTask[]> },
  { base, stages, rounds, teachings }: Cascade,
): Promise<TrainingSummary> {
  const tasks = sets.test;
  const best = bestStage(stages);
  const all: (Partial<Trained> & { name: string; checkpoint: Checkpoint })[] = [
    { name: "base", checkpoint: base },
    ...stages,
  ];
  const rows = new Map<string, EpisodeRow[]>();
  const summaries: StageSummary[] = [];
  const tested = new Map<string, Awaited<ReturnType<typeof assess>>>();
  for (const { name, checkpoint, validation, curve = [] } of all) {
    const hasTwins = name === "base" || name === best.name;
    const variants = hasTwins ? (["dynamic", "twin"] as const) : undefined;
    const label = `Testing ${name}`;
    // A stage that was skipped has the weights of an earlier one.
    const result =
      tested.get(checkpoint.path) ??
      (await assess(run, { name: `test/${name}`, label, checkpoint, tasks, variants }));
    tested.set(checkpoint.path, result);
    rows.set(name, result.rows);
    summaries.push({ name, checkpoint: checkpoint.path, validation, ...result.summary, curve });
  }
  const queries = new Set(tasks.filter((task) => !hasChecklist(task)).map(({ id }) => id));
  const gainOn = (counts: (row: EpisodeRow) => boolean, from = "base", to = best.name) =>
    gainOf(tasks, rows.get(from)?.filter(counts) ?? [], rows.get(to)?.filter(counts) ?? []);
  const isOwn = ({ variant }: EpisodeRow) => variant === "dynamic";

  const bestEpisodes = run.path("test", best.name);
  const shuffled = await assess(run, {
    name: "test/shuffled",
    label: "Testing with tool results shuffled",
    checkpoint: best.checkpoint,
    tasks,
    disturb: (agent) => withShuffledResults(agent, bestEpisodes),
  });
  const looking = await blindfold(run, best.checkpoint, tasks, rows.get(best.name) ?? []);
  const score = summaries.find(({ name }) => name === best.name);
  const warnings = score ? warningsOf(score, looking) : [];
  for (const warning of warnings) run.progress.warn(warning);

  const path = run.path("policy");
  const { trainer, config } = run;
  const publish = trainer.publish?.bind(trainer) ?? copyWeights;
  await fillOnce(path, (draft) => publish(best.checkpoint.path, draft));
  await writeJsonl(run.path("episodes.jsonl"), readEpisodes(bestEpisodes));

  const trainedOn = rounds.flatMap((round) => round.tasks);
  const train = [...new Map(trainedOn.map((task) => [task.id, task])).values()];
  const first = rounds[0]?.selections ?? [];
  const rlSteps = stages.flatMap(({ curve }) =>
    curve.filter((step): step is RlStep => "groups" in step),
  );
  const { teacher, refine, judge, user } = config;
  return {
    format: 1,
    kind: "train",
    folder: run.folder,
    teacher: teacher === "auto" ? "the built-in teachers" : nameOf(teacher),
    refiner: nameOf(refine),
    user: user && nameOf(user),
    judge: judge && nameOf(judge),
    stages: summaries,
    policy: {
      stage: best.name,
      path,
      serve: trainer.serveCommand?.(path) ?? "",
      byFuture: score?.byFuture,
      sets: score?.sets,
      heldOut: await testHeldOut(run, heldOut, { base, best: best.checkpoint }),
      gain: gainOn(isOwn),
      staticGain: gainOn((row) => !isOwn(row)),
      queryGain: gainOn(({ taskId }) => queries.has(taskId)),
      rlGain:
        rlSteps.length > 0 ? gainOn(isOwn, stages.at(-2)?.name, stages.at(-1)?.name) : undefined,
    },
    tasks: { train: countsOf(train), validation: countsOf(sets.validation), test: countsOf(tasks) },
    teaching: teachings,
    rounds: rounds.map(roundSummary),
    controls: {
      overlappingTasks: overlapOf({ ...sets, train }, run.engine.world.kinds).length,
      tasksWithNewTools: countNewTools(run, tasks, train),
      shuffledPassAt1: shuffled.summary.passAt1,
      ...looking,
      blindScript: await bestBlindScript(run, tasks),
      unmasteredShare: first.filter(({ region }) => region !== "trivial").length / first.length,
      rlUpdates: rlSteps.filter(({ loss }) => loss !== undefined).length,
      rlGroups: rlSteps.reduce((total, step) => total + step.groups - step.tiedGroups, 0),
    },
    warnings,
  };
}
