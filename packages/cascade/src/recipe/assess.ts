import type { BaseTask, TurnAgent, Variant } from "@detour/core";
import { type EpisodeRow, percent, rowOf, summarizeRows } from "@detour/evaluator";
import { modelAgent } from "@detour/rollout";
import type { Checkpoint } from "../trainer/trainer.ts";
import { hasTwin, type Play, play } from "./play.ts";
import type { TrainingRun } from "./training-run.ts";

interface Assessment extends Pick<Play<EpisodeRow>, "engine"> {
  /** The folder of its episodes. */
  name: string;
  label: string;
  checkpoint: Checkpoint;
  tasks: readonly BaseTask[];
  variants?: readonly Variant[];
  /** Comes between the policy and what it sees. */
  disturb?(agent: TurnAgent): Promise<TurnAgent>;
}

/** Plays a checkpoint on held-out tasks. */
export async function assess(run: TrainingRun, assessment: Assessment) {
  const { name, label, checkpoint, tasks, variants, disturb, engine } = assessment;
  const { runs, temperature } = run.config.evaluation;
  const twins = variants?.includes("twin") ? tasks.filter(hasTwin).length : 0;
  const step = run.progress.start(label, (tasks.length + twins) * runs);
  async function player() {
    await run.serve(checkpoint);
    const policy = await run.policy({ temperature });
    if (!disturb) return policy;
    const agent = await disturb(modelAgent(run.engine.model(policy.player.model, "policy")));
    return { player: () => agent, signal: policy.signal };
  }
  const rows: EpisodeRow[] = await play(run, {
    name,
    tasks,
    variants,
    engine,
    player,
    step,
    trials: runs,
    keep: rowOf,
  });
  const summary = summarizeRows(tasks, rows, { runs });
  step.end(`pass@1 ${percent(summary.passAt1)}`);
  return { rows, summary };
}
