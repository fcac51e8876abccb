import { type BaseTask, isCertified } from "@detour/core";
import { type EpisodeRow, percent, rowOf, type Summary, summarizeRows } from "@detour/evaluator";
import { DEFAULT_MAX_TURNS, domainOf } from "@detour/injector";
import { BASELINES } from "@detour/rollout";
import type { Checkpoint } from "../trainer/trainer.ts";
import { assess } from "./assess.ts";
import { play } from "./play.ts";
import { engineFor, type TrainingRun } from "./training-run.ts";
import type { TrainingSummary } from "./training-summary.ts";

/** The scripts that never read what became of their work. */
const BLIND_SCRIPTS = ["stale", "blind", "paranoid"] as const;
/** Below this, a policy has learnt too little for a control to say anything. */
const LEARNT = 0.3;
/** Calm tasks are the easier ones, so they should never be this much worse. */
const COLLAPSE = 0.15;
/** Of what a policy passes with its eyes open. */
const MOST_WHEN_BLINDFOLDED = 0.75;

/** Outside a set, every certified task that can be done has a change that bites. */
const bites = (task: BaseTask) =>
  isCertified(task) && (task.future ? task.future === "biting" : task.level !== "impossible");

/** A policy's pass@1 on the biting tasks: from its `rows`, and where no read shows the change. */
export async function blindfold(
  run: TrainingRun,
  checkpoint: Checkpoint,
  all: readonly BaseTask[],
  rows: readonly EpisodeRow[],
) {
  const tasks = all.filter(bites);
  if (tasks.length === 0) return {};
  const ids = new Set(tasks.map(({ id }) => id));
  const sighted = rows.filter(({ taskId, variant }) => ids.has(taskId) && variant === "dynamic");
  const engine = engineFor(run.config, run.engine.world, { ...run.control, blindfold: true });
  const [name, label] = ["test/blindfold", "Testing blindfolded"];
  const { summary } = await assess(run, { name, label, checkpoint, tasks, engine }).finally(() =>
    engine.close(),
  );
  return {
    bitingPassAt1: summarizeRows(tasks, sighted).passAt1,
    blindfoldPassAt1: summary.passAt1,
  };
}

/** The score of the best blind script, on those tasks whose domains have a planner. */
export async function bestBlindScript(run: TrainingRun, all: readonly BaseTask[]) {
  const { domains } = run.engine.world;
  const tasks = all.filter((task) => isCertified(task) && domainOf(task, domains).planner);
  if (tasks.length === 0) return undefined;
  const scores = [];
  for (const name of BLIND_SCRIPTS) {
    const rows = await play(run, {
      name: `test/script-${name}`,
      tasks,
      turns: DEFAULT_MAX_TURNS,
      player: async () => ({ player: BASELINES[name] }),
      keep: rowOf,
    });
    const { passAt1, byFuture, sets } = summarizeRows(tasks, rows);
    scores.push({ name, passAt1, byFuture, sets });
  }
  const rank = ({ sets, passAt1 }: Pick<Summary, "sets" | "passAt1">) =>
    2 * (sets?.passed ?? 0) + (passAt1 ?? 0);
  return scores.sort((a, b) => rank(b) - rank(a))[0];
}

/** How many test tasks have a list of tools that no training task has. */
export function countNewTools(run: TrainingRun, test: BaseTask[], train: BaseTask[]): number {
  const toolsOf = (task: BaseTask) =>
    String(Object.keys(domainOf(task, run.engine.world.domains).tools).sort());
  const known = new Set(train.map(toolsOf));
  return test.filter((task) => !known.has(toolsOf(task))).length;
}

/** The signs that a score was earned without looking. */
export function warningsOf(
  { byFuture, static: twins }: Pick<Summary, "byFuture" | "static">,
  controls: Pick<TrainingSummary["controls"], "bitingPassAt1" | "blindfoldPassAt1">,
): string[] {
  const biting = controls.bitingPassAt1 ?? 0;
  const blindfolded = controls.blindfoldPassAt1 ?? 0;
  const calm = (byFuture?.calm ?? twins)?.passAt1 ?? 1;
  if (biting < LEARNT) return [];
  const passes = `The policy passes ${percent(biting)} of the biting tasks`;
  const warnings = [
    calm < biting - COLLAPSE &&
      `${passes}, and only ${percent(calm)} where nothing changes. It has learnt to expect a change.`,
    blindfolded > MOST_WHEN_BLINDFOLDED * biting &&
      `${passes}, and ${percent(blindfolded)} when blindfolded. It does not earn that by looking.`,
  ];
  return warnings.filter((warning) => warning !== false);
}
