/** The mean and the population variance. Both are 0 for no values. */
export function momentsOf(values: readonly number[]): { mean: number; variance: number } {
  const average = (terms: readonly number[]) =>
    terms.reduce((total, term) => total + term, 0) / Math.max(1, terms.length);
  const mean = average(values);
  return { mean, variance: average(values.map((value) => (value - mean) ** 2)) };
}
