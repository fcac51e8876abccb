import { createRandom, type Random } from "@detour/core";
import { isRegression } from "../../packages/evaluator/src/comparison/compare-rows.ts";
import {
  pairedDifference,
  rateInterval,
} from "../../packages/evaluator/src/statistics/intervals.ts";

/** An agent whose true pass rate is known. */
export interface Population {
  tasks: number;
  runs: number;
  rate: number;
  /** Of two trials of one task: 0 if all tasks are alike, 1 if each always passes or always fails. */
  correlation: number;
}

/** Trials of a task whose own rate is drawn from a beta distribution, by Pólya's urn. */
function drawTrials({ rate, correlation }: Population, count: number, random: Random): number[] {
  const trials: number[] = [];
  let passed = 0;
  for (let made = 0; made < count; made++) {
    const prior = made === 0 ? 1 : 1 - correlation;
    const chance = (prior * rate + correlation * passed) / (prior + correlation * made);
    const trial = Number(random.chance(chance));
    trials.push(trial);
    passed += trial;
  }
  return trials;
}

const total = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** How often the interval holds the truth, and its width over that of one which knew the variance. */
export function simulateIntervals(population: Population, repeats: number) {
  const { tasks, runs, rate, correlation } = population;
  const random = createRandom("intervals", ...Object.values(population));
  let [covered, width] = [0, 0];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const sample = Array.from({ length: tasks }, () => ({
      passed: total(drawTrials(population, runs, random)),
      graded: runs,
    }));
    const [low = 1, high = 0] = rateInterval(sample.map((task) => [task])) ?? [];
    covered += Number(low <= rate && rate <= high);
    width += high - low;
  }
  const variance = (rate * (1 - rate) * (1 + (runs - 1) * correlation)) / (tasks * runs);
  return {
    coverage: covered / repeats,
    width: width / repeats,
    widthRatio: width / repeats / (2 * 1.96 * Math.sqrt(variance)),
  };
}

/**
 * How often the gate flags a head that is `drop` worse than its base, and how often the interval
 * excludes zero either way. The drop breaks whole tasks, which is the harder kind to detect.
 */
export function simulateGate(population: Population, drop: number, repeats: number) {
  const { tasks, runs, rate } = population;
  const random = createRandom("gate", drop, ...Object.values(population));
  let [flagged, differed] = [0, 0];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const differences = Array.from({ length: tasks }, () => {
      const trials = drawTrials(population, 2 * runs, random);
      const head = random.chance(drop / rate) ? 0 : total(trials.slice(runs));
      return (head - total(trials.slice(0, runs))) / runs;
    });
    const paired = pairedDifference(differences.map((one) => [one]));
    if (!paired) continue;
    flagged += Number(isRegression(paired, 0));
    differed += Number(paired.interval[0] > 0 || paired.interval[1] < 0);
  }
  return { flagged: flagged / repeats, differed: differed / repeats };
}

/** Every combination of the given values. */
export function populations(values: { [Key in keyof Population]: number[] }): Population[] {
  return values.tasks.flatMap((tasks) =>
    values.runs.flatMap((runs) =>
      values.rate.flatMap((rate) =>
        values.correlation.map((correlation) => ({ tasks, runs, rate, correlation })),
      ),
    ),
  );
}
