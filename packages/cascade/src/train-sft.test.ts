import { expect, test } from "vitest";
import { sftSchedule } from "./train-sft.ts";

const SETTINGS = { epochs: 10, batchSize: 3, learningRate: 1, warmup: 0.1, stepsPerCheckpoint: 5 };

test("each epoch meets every example once, in an order of its own", () => {
  const rows = sftSchedule(10, SETTINGS, 1).flatMap((step) => step.rows);
  expect(rows).toHaveLength(100);
  expect(rows.slice(10, 20).sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(rows.slice(10, 20)).not.toEqual(rows.slice(0, 10));
});

test("the rate rises to its peak and falls to a tenth of it, and a lone step has the peak", () => {
  const rates = sftSchedule(10, SETTINGS, 1).map((step) => step.learningRate);
  expect(rates.slice(0, 5)).toEqual([0.25, 0.5, 0.75, 1, 1]);
  expect(rates[22]).toBeCloseTo(0.55);
  expect(rates.at(-1)).toBeCloseTo(0.1);
  expect(sftSchedule(10, { ...SETTINGS, maxSteps: 1 }, 1)).toMatchObject([{ learningRate: 1 }]);
});
