/** Whether this is `scripts/bench/sweep`, which runs whole what `npm test` samples. */
export const IS_SWEEP = Boolean(process.env.TEST_SWEEP);

/** All in a sweep, and otherwise so many, evenly spread from the first to the last. */
export function sampled<T>(all: readonly T[], count: number): T[] {
  if (IS_SWEEP || all.length <= count) return [...all];
  const step = (all.length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, at) => all[Math.round(at * step)]);
}
