import { chunks, createRandom, type ProgressStep } from "@detour/core";
import { learningRateAt, type RateSettings } from "./learning-rate.ts";
import type { Conversation, StepMetrics } from "./trainer/protocol.ts";
import type { TrainerJob } from "./trainer/trainer-job.ts";

export interface SftSettings extends RateSettings {
  epochs: number;
  /** Episodes in one update. */
  batchSize: number;
  /** Ends the stage early. */
  maxSteps?: number;
  stepsPerCheckpoint: number;
}

/** Every update of a stage: which examples, in an order of the seed's, and at what rate. */
export function sftSchedule(examples: number, settings: SftSettings, seed: number) {
  const { epochs, batchSize, maxSteps } = settings;
  const all = Array.from({ length: examples }, (_, row) => row);
  const groups = Array.from({ length: epochs }, (_, epoch) =>
    chunks(createRandom(seed, "epoch", epoch).shuffle(all), batchSize),
  );
  const steps = groups.flat().slice(0, maxSteps);
  return steps.map((rows, at) => ({
    rows,
    learningRate: learningRateAt(at, steps.length, settings),
  }));
}

/** Runs or resumes an SFT job to its end, and gives its checkpoint and all its updates. */
export async function trainSft(
  job: TrainerJob,
  conversations: readonly Conversation[],
  settings: SftSettings,
  watcher: { start(total: number): ProgressStep; track(step: StepMetrics): void },
): Promise<{ checkpoint: string; steps: StepMetrics[] }> {
  const schedule = sftSchedule(conversations.length, settings, job.spec.seed);
  const batches = chunks(schedule, settings.stepsPerCheckpoint);

  async function submit(number: number): Promise<void> {
    const steps = batches[number - 1];
    if (!steps || job.hasBatch(number)) return;
    const used = [...new Set(steps.flatMap(({ rows }) => rows))];
    const places = new Map(used.map((row, place) => [row, place]));
    await job.submit(number, {
      conversations: used.flatMap((row) => conversations[row] ?? []),
      steps: steps.map((step) => ({
        ...step,
        rows: step.rows.flatMap((row) => places.get(row) ?? []),
      })),
      last: number === batches.length,
    });
  }

  const bar = watcher.start(schedule.length);
  bar.advance(batches.slice(0, job.committed).flat().length);
  const steps: StepMetrics[] = [];
  if (job.committed < batches.length)
    await job.start(({ loss }) => bar.advance(1, `loss ${loss.toFixed(3)}`));
  try {
    for (let number = 1; number <= batches.length; number++) {
      // The trainer has its next batch at hand while this one is awaited.
      for (const next of [number, number + 1]) await submit(next);
      await job.reach(number);
      for (const step of await job.metrics(number)) {
        steps.push(step);
        watcher.track(step);
      }
    }
  } finally {
    await job.stop();
  }

  const loss = steps.at(-1)?.loss.toFixed(3);
  bar.end(`${steps.length} updates on ${conversations.length} episodes, last loss ${loss}`);
  return { checkpoint: job.checkpoint(batches.length), steps };
}
