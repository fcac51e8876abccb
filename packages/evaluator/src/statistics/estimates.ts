import { sum } from "@detour/core";
import { sampleStandardDeviation } from "simple-statistics";

/** The graded trials of one task. */
export interface Trials {
  passed: number;
  graded: number;
}

/** `null` for no values: a score that was not measured is never shown as 0. */
export function mean(values: readonly number[]): number | null {
  return ratio(sum(values), values.length);
}

export function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

/** The sample standard deviation, which takes two values or more. */
export function deviation(values: readonly number[]): number | null {
  return values.length < 2 ? null : sampleStandardDeviation(values);
}

/** The chance that `k` draws from `total` items, none put back, are all among `marked` of them. */
function allAmong(marked: number, total: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, marked - drawn) / (total - drawn);
  return chance;
}

/** The unbiased estimate that at least one of `k` trials passes (Chen et al., 2021). */
export function passAtK({ passed, graded }: Trials, k: number): number {
  return 1 - allAmong(graded - passed, graded, k);
}

/** The unbiased estimate that all of `k` trials pass (Yao et al., 2024). */
export function passHatK({ passed, graded }: Trials, k: number): number {
  return allAmong(passed, graded, k);
}

/** One rate from those of the levels, each weighted by its number of tasks. */
export function weighLevels(
  levels: readonly { passAt1: number | null; tasks: number }[],
): number | null {
  const scored = levels.filter(({ passAt1 }) => passAt1 !== null);
  const total = sum(scored.map(({ passAt1, tasks }) => (passAt1 ?? 0) * tasks));
  return ratio(total, sum(scored.map(({ tasks }) => tasks)));
}
