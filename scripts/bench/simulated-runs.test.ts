import { expect, test } from "vitest";
import { populations, simulateGate, simulateIntervals } from "./simulated-runs.ts";

const correlation = [0, 0.5, 1];

test.for(populations({ tasks: [30, 227], runs: [3], rate: [0.02, 0.35, 0.98], correlation }))(
  "the interval covers the truth, and is not needlessly wide, at %o",
  (population) => {
    const { coverage, widthRatio } = simulateIntervals(population, 600);
    expect(coverage).toBeGreaterThanOrEqual(0.92);
    // With a handful of passes or fails expected, no honest interval is as narrow as the normal one.
    expect(widthRatio).toBeLessThan(population.rate === 0.35 ? 1.1 : 2.3);
  },
);

test.for(populations({ tasks: [227], runs: [3], rate: [0.35, 0.6], correlation }))(
  "the gate lets equals through and stops a 10-point drop at %o",
  (population) => {
    expect(simulateGate(population, 0, 400).flagged).toBeLessThanOrEqual(0.06);
    expect(simulateGate(population, 0.1, 200).flagged).toBeGreaterThanOrEqual(0.8);
  },
);
