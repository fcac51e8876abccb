import { join } from "node:path";
import { formatVersion, type ProgressStep, readJson, writeJson } from "@detour/core";
import { z } from "zod";
import { learningRateAt, type RateSettings } from "../learning-rate.ts";
import { copyWeights, fillOnce } from "../trainer/keep-weights.ts";
import { numbered, type StepMetrics } from "../trainer/protocol.ts";
import type { TrainerJob } from "../trainer/trainer-job.ts";
import { type AdvantageSettings, advantagesOf, type Trial } from "./advantages.ts";
import { pooledUpdates, rowsOfUpdates } from "./updates.ts";

export interface RlSettings extends AdvantageSettings, RateSettings {
  steps: number;
  /** How many updates a step's rollouts are split into. The default is 1. */
  updatesPerStep?: number;
  /** How many steps the weights that sampled a step may lack. At 0, RL is synchronous. */
  staleness: number;
  /** After this many steps, and after the last, the weights are kept and validated. */
  validateEvery: number;
}

/** What RL needs of the world around it. */
export interface RlSource {
  /** Called before the first step and after each validation, with no rollout under way. */
  choose(step: number): Promise<void>;
  /** Makes the weights after `step` the ones that answer. Step 0 is where RL started. */
  serve(step: number): Promise<void>;
  rollOut(step: number): Promise<Trial[]>;
  /** Called for each step in turn, once the weights hold it. */
  track(step: RlStep): void;
  /** Called with no rollout under way, on a resumed run too. */
  validate(step: number, weights: string): Promise<void>;
}

const countsSchema = z.object({
  format: formatVersion(1),
  episodes: z.number(),
  errored: z.number(),
  truncated: z.number(),
  groups: z.number(),
  tiedGroups: z.number(),
  meanReward: z.number().nullable(),
  /** Those that were sampled, and so none from before a branch. */
  meanTurns: z.number().optional(),
  /** The steps that the oldest weights which may have sampled this step lacked. */
  lag: z.number(),
});

/** One step of RL. It has no `loss` if every group was tied, since then no update is made. */
export type RlStep = Omit<z.infer<typeof countsSchema>, "format"> & Partial<StepMetrics>;

/**
 * Runs or resumes an RL job. A step's rollouts start as soon as the weights are fresh enough, so
 * they go on while the trainer updates, and while earlier steps wait for their slowest episodes.
 */
export async function trainRl(
  job: TrainerJob,
  source: RlSource,
  settings: RlSettings,
  bar: ProgressStep,
): Promise<RlStep[]> {
  const { steps, staleness, validateEvery, updatesPerStep = 1 } = settings;
  const countsPath = (step: number) => join(job.folder, "counts", `${numbered(step)}.json`);

  async function sample(step: number, version: number): Promise<void> {
    const { rollouts, counts } = advantagesOf(await source.rollOut(step), settings);
    await writeJson(countsPath(step), { format: 1, ...counts, lag: step - 1 - version });
    const learningRate = learningRateAt(step - 1, steps, settings);
    const updates = rowsOfUpdates(rollouts.length, updatesPerStep).map((rows) => ({
      learningRate,
      rows,
    }));
    await job.submit(step, { rollouts, steps: updates, last: step === steps });
    bar.advance(1, `reward ${counts.meanReward?.toFixed(2)}`);
  }

  const curve: RlStep[] = [];
  async function record(last: number): Promise<void> {
    for (let step = curve.length + 1; step <= last; step++) {
      const { format: _, ...counts } = await readJson(countsPath(step), countsSchema);
      const point = { ...counts, ...pooledUpdates(await job.metrics(step)) };
      curve.push(point);
      source.track(point);
    }
  }

  async function runSteps(first: number, last: number): Promise<void> {
    const sampling: Promise<void>[] = [];
    let fail = (_error: unknown) => {};
    const failure = new Promise<never>((_, reject) => (fail = reject));
    failure.catch(() => {});
    try {
      for (let step = first; step <= last; step++) {
        if (job.hasBatch(step)) {
          bar.advance();
          continue;
        }
        await Promise.race([job.reach(step - 1 - staleness), failure]);
        const version = job.committed;
        await record(version);
        await source.serve(version);
        sampling.push(sample(step, version).catch(fail));
      }
      await Promise.race([job.reach(last), failure]);
    } finally {
      await Promise.all(sampling);
    }
  }

  if (job.committed < steps) await job.start();
  try {
    for (let first = 1; first <= steps; first += validateEvery) {
      const last = Math.min(steps, first + validateEvery - 1);
      await source.choose(first - 1);
      await runSteps(first, last);
      await record(last);
      const weights = join(job.folder, "weights", numbered(last));
      await fillOnce(weights, (draft) => copyWeights(job.checkpoint(last), draft));
      await source.validate(last, weights);
    }
  } finally {
    await job.stop();
  }

  return curve;
}
