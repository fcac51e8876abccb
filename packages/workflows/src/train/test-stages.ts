import { type Comparison, compareRows, type EpisodeRow, type Summary } from "@detour/arena";
import { type Checkpoint, publishWeights, type RlStep, type Selection } from "@detour/cascade";
import { type AnyTask, packagePath, writeJsonl } from "@detour/core";
import type { CurationSummary } from "@detour/curation";
import { readEpisodes } from "@detour/rollout";
import { countTask, emptyCounts, type TaskCounts } from "../tasks/task-counts.ts";
import { assess, withShuffledResults } from "./assess.ts";
import type { RunContext } from "./run-context.ts";
import { bestOf, type Trained } from "./stages.ts";
import { overlapOf, type TaskSets } from "./task-sets.ts";
import type { Teaching } from "./teach.ts";
import type { Cascade, Round } from "./train-rounds.ts";

/** One stage against an earlier one, task by task. */
type Gain = Pick<Comparison, "tasks" | "basePassAt1" | "headPassAt1" | "difference" | "interval">;
/** Query tasks count in `tasks` and in `queries`. The rest is of the dynamic ones. */
type MixCounts = TaskCounts & { queries: number };

/** A stage's score on the test tasks. */
export interface StageSummary extends Summary {
  name: string;
  checkpoint: string;
  /** The pass@1 by which the best stage is chosen. The base has none. */
  validation?: number;
  /** One point for each SFT update or RL step. */
  curve: Trained["curve"];
}

/** A training run's `summary.json`. */
export interface TrainingSummary {
  format: 1;
  kind: "train";
  folder: string;
  teacher: string;
  /** `rules`, `off` or a model's name. */
  refiner: string;
  /** Without one, rules give every reward. */
  judge?: string;
  stages: StageSummary[];
  /** The stage that did best on the validation tasks, merged, and its paired gain over the base. */
  policy: {
    stage: string;
    path: string;
    serve: string;
    gain?: Gain;
    /** On the twins of the dynamic tasks, and on the query tasks, where the test has such. */
    staticGain?: Gain;
    queryGain?: Gain;
    /** The last RL stage against the SFT update that it started from. */
    rlGain?: Gain;
  };
  tasks: Record<keyof TaskSets, MixCounts>;
  teaching: Teaching[];
  rounds: {
    /** Absent where the tasks came from a file. */
    curation?: CurationSummary;
    tasks: MixCounts;
    selector: (Selection & Pick<AnyTask, "level" | "conflict" | "seedQuery">)[];
  }[];
  controls: {
    /** Held-out tasks that equal another split's once ids are renamed. */
    overlappingTasks: number;
    /** The best policy's pass@1 when it is shown other episodes' tool results. */
    shuffledPassAt1: number | null;
    /** The share of the first selector's tasks that the seed policy had not mastered. */
    unmasteredShare: number;
    /** RL's updates, and the groups with unequal rewards that they came from. */
    rlUpdates: number;
    rlGroups: number;
  };
}

function countsOf(tasks: readonly AnyTask[]): MixCounts {
  const counts = emptyCounts();
  for (const task of tasks) if (task.kind === "dynamic") countTask(counts, task);
  return { ...counts, tasks: tasks.length, queries: tasks.length - counts.tasks };
}

/** Absent if no task is graded on both sides. */
function gainOf(tasks: AnyTask[], base: EpisodeRow[], head: EpisodeRow[]): Gain | undefined {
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
  const selector = selections.flatMap((selection) => {
    const task = byId.get(selection.taskId);
    if (!task) return [];
    return { ...selection, level: task.level, conflict: task.conflict, seedQuery: task.seedQuery };
  });
  return { curation: pool?.summary, tasks: countsOf(tasks), selector };
}

function serveCommand({ machine: { python }, config }: RunContext, path: string): string {
  const quote = (word: string) =>
    /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  const { maxLength, thinking } = config.policy;
  return (
    `PYTHONPATH=${quote(packagePath("apps", "trainer"))} ${quote(python)} -m detour_trainer ` +
    `serve ${quote(path)} --max-length ${maxLength}${thinking ? " --thinking" : ""}` +
    (config.server.engine === "vllm" ? " --engine vllm" : "")
  );
}

/** Scores every stage on the test tasks, runs the controls, and writes out the best policy. */
export async function testStages(
  run: RunContext,
  sets: TaskSets,
  { base, stages, rounds, teachings }: Cascade,
): Promise<TrainingSummary> {
  const tasks = sets.test;
  const best = bestOf(...stages);
  const all: (Partial<Trained> & { name: string; checkpoint: Checkpoint })[] = [
    { name: "base", checkpoint: base },
    ...stages,
  ];
  const rows = new Map<string, EpisodeRow[]>();
  const summaries: StageSummary[] = [];
  for (const { name, checkpoint, validation, curve = [] } of all) {
    const hasTwins = name === "base" || name === best.name;
    const variants = hasTwins ? (["dynamic", "twin"] as const) : undefined;
    const label = `Testing ${name}`;
    const result = await assess(run, { name: `test/${name}`, label, checkpoint, tasks, variants });
    rows.set(name, result.rows);
    summaries.push({ name, checkpoint: checkpoint.path, validation, ...result.summary, curve });
  }
  const queries = new Set(tasks.filter(({ kind }) => kind === "query").map(({ id }) => id));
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
  const path = run.path("policy");
  await publishWeights(best.checkpoint.path, path, run.machine);
  await writeJsonl(run.path("episodes.jsonl"), readEpisodes(bestEpisodes));

  const trainedOn = rounds.flatMap((round) => round.tasks);
  const train = [...new Map(trainedOn.map((task) => [task.id, task])).values()];
  const first = rounds[0]?.selections ?? [];
  const rlSteps = stages.flatMap(({ curve }) =>
    curve.filter((step): step is RlStep => "groups" in step),
  );
  const { teacher, refine, judge } = run.config;
  return {
    format: 1,
    kind: "train",
    folder: run.folder,
    teacher: typeof teacher === "string" ? teacher : teacher.model,
    refiner: typeof refine === "string" ? refine : refine.model,
    judge: judge?.model,
    stages: summaries,
    policy: {
      ...{ stage: best.name, path, serve: serveCommand(run, path) },
      gain: gainOn(isOwn),
      staticGain: gainOn((row) => !isOwn(row)),
      queryGain: gainOn(({ taskId }) => queries.has(taskId)),
      rlGain: gainOn(isOwn, stages.at(-2)?.name, stages.at(-1)?.name),
    },
    tasks: { train: countsOf(train), validation: countsOf(sets.validation), test: countsOf(tasks) },
    teaching: teachings,
    rounds: rounds.map(roundSummary),
    controls: {
      overlappingTasks: overlapOf({ ...sets, train }).length,
      shuffledPassAt1: shuffled.summary.passAt1,
      unmasteredShare: first.filter(({ region }) => region !== "trivial").length / first.length,
      rlUpdates: rlSteps.filter(({ loss }) => loss !== undefined).length,
      rlGroups: rlSteps.reduce((total, step) => total + step.groups - step.tiedGroups, 0),
    },
  };
}
