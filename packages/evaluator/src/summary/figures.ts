import type { Interval } from "../statistics/intervals.ts";

/** A rate in percentage points, or a dash where it was not measured. */
export function points(rate: number | null | undefined, digits = 1): string {
  return rate === null || rate === undefined ? "-" : (rate * 100).toFixed(digits);
}

export function percent(rate: number | null | undefined): string {
  return rate === null || rate === undefined ? "-" : `${points(rate)}%`;
}

/** Rounded down, so that a run with one error never shows as whole. */
export function coverageOf(coverage: number): string {
  return percent(Math.floor(coverage * 1000 + 1e-6) / 1000);
}

export function range(interval: Interval | null): string {
  return interval ? `${points(interval[0])} to ${points(interval[1])}` : "-";
}

export function plusMinus(rate: number | null, deviation: number | null, digits = 1): string {
  return points(rate, digits) + (deviation === null ? "" : ` ± ${points(deviation, digits)}`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
