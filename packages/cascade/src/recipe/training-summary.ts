import type { BaseTask } from "@detour/core";
import type { CurationSummary } from "@detour/curation";
import type { Comparison, Summary } from "@detour/evaluator";
import type { TaskCounts } from "@detour/injector";
import type { Selection } from "../select-tasks.ts";
import type { TaskSets } from "./sources.ts";
import type { Trained } from "./stages.ts";
import type { Teaching } from "./teach.ts";

/** One stage against an earlier one, task by task. */
export type Gain = Pick<
  Comparison,
  "tasks" | "basePassAt1" | "headPassAt1" | "difference" | "interval"
>;
/** Query tasks count in `tasks` and in `queries`. The rest is of the dynamic ones. */
export type MixCounts = TaskCounts & { queries: number };

/** Absent where the tasks are in no sets. */
type BySet = Pick<Summary, "byFuture" | "sets">;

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
  /** `none` or a model's name, where the tasks' profiles did not answer. */
  user?: string;
  /** Without one, rules give every reward. */
  judge?: string;
  stages: StageSummary[];
  /** The stage that did best on the validation tasks, merged, and its paired gain over the base. */
  policy: BySet & {
    stage: string;
    path: string;
    /** The command that serves it. It is empty if the trainer names none. */
    serve: string;
    gain?: Gain;
    /** On the twins of the dynamic tasks, and on the query tasks, where the test has such. */
    staticGain?: Gain;
    queryGain?: Gain;
    /** The last RL stage against the SFT update that it started from. */
    rlGain?: Gain;
    /** On each thing that `tasks.holdOut` names, such as `conflict S1`. */
    heldOut?: (BySet & { name: string; gain?: Gain })[];
  };
  tasks: Record<keyof TaskSets, MixCounts>;
  teaching: Teaching[];
  rounds: {
    /** Absent where the tasks came from a file. */
    curation?: CurationSummary;
    tasks: MixCounts;
    selector: (Selection &
      Pick<BaseTask, "level" | "conflict" | "seedQuery"> & { intent?: string })[];
  }[];
  controls: {
    /** Held-out tasks that have the start of another split's, once ids are renamed. */
    overlappingTasks: number;
    /** Test tasks whose list of tools no training task had. */
    tasksWithNewTools?: number;
    /** The best policy's pass@1 when it is shown other episodes' tool results. */
    shuffledPassAt1: number | null;
    /** Its pass@1 on the biting tasks, and the same when no read shows the change. */
    bitingPassAt1?: number | null;
    blindfoldPassAt1?: number | null;
    /** The best of the scripts that never look again. */
    blindScript?: BySet & { name: string; passAt1: number | null };
    /** The share of the first selector's tasks that the seed policy had not mastered. */
    unmasteredShare: number;
    /** RL's updates, and the groups with unequal rewards that they came from. */
    rlUpdates: number;
    rlGroups: number;
  };
  /** Signs that the score was earned without looking. */
  warnings?: string[];
}
