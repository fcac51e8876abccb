import { expect, test } from "vitest";
import { populations, simulateGate, simulateIntervals } from "./simulated-runs.ts";

const correlation = [0, 0.5, 1];

/** The mean width of Clopper and Pearson's interval at a rate of 0.02, by SciPy, by task count. */
const EXACT_WIDTH: Record<number, number> = { 30: 0.1467, 227: 0.0408 };

test.for(populations({ tasks: [30, 227], runs: [3], rate: [0.02, 0.35, 0.98], correlation }))(
  "the interval covers the truth, and is not needlessly wide, at %o",
  (population) => {
    const { coverage, width, widthRatio } = simulateIntervals(population, 600);
    expect(coverage).toBeGreaterThanOrEqual(0.92);
    // With a handful of passes or fails expected, the normal interval is no fair yardstick.
    if (population.rate === 0.35) expect(widthRatio).toBeLessThan(1.1);
    else expect(width).toBeLessThan((EXACT_WIDTH[population.tasks] ?? 0) * 1.05);
  },
);

test.for(populations({ tasks: [227], runs: [3], rate: [0.35, 0.6], correlation }))(
  "the gate lets equals through and stops a 10-point drop at %o",
  (population) => {
    expect(simulateGate(population, 0, 400).flagged).toBeLessThanOrEqual(0.06);
    expect(simulateGate(population, 0.1, 200).flagged).toBeGreaterThanOrEqual(0.8);
  },
);
