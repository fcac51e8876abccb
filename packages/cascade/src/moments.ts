import { mean, variance } from "simple-statistics";

/** The mean and the population variance. Both are 0 for no values. */
export function momentsOf(values: readonly number[]): { mean: number; variance: number } {
  if (values.length === 0) return { mean: 0, variance: 0 };
  return { mean: mean(values), variance: variance(values) };
}
