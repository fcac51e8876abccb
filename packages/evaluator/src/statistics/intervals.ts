import { sum } from "@detour/core";
import type { Trials } from "./estimates.ts";

/** A 95% interval. */
export type Interval = [low: number, high: number];

const Z_975 = 1.959964;
const Z_80 = 0.841621;

/**
 * Student's t at 0.975: exact to 2 degrees of freedom, then Abramowitz and Stegun 26.7.5, which is
 * off by 0.004 at 3. simple-statistics has no t quantile, and stdlib's brings over 200 packages.
 */
export function studentT(freedom: number): number {
  if (freedom < 3) return freedom < 2 ? 12.7062 : 4.3027;
  const z = Z_975;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92_160,
  ];
  return sum(terms.map((term, power) => term / freedom ** power));
}

/** Each cluster's sum, scaled so that the mean over clusters is the mean over all their members. */
function totalsOf(clusters: readonly (readonly number[])[]): number[] {
  const size = clusters.flat().length / clusters.length;
  return clusters.map((members) => sum(members) / size);
}

/**
 * The interval of the mean pass rate of tasks, which were drawn in clusters: a set, or a task alone.
 *
 * Trials of one cluster go together, so the sample counts as the number of independent trials that
 * would vary as much (Korn and Graubard, 1998). The interval is Wilson's on that number. Its end
 * towards 0 or 1 misses too often at rare outcomes, so that end is Agresti and Coull's.
 */
export function rateInterval(clusters: readonly (readonly Trials[])[]): Interval | null {
  const tasks = clusters.flat();
  if (tasks.length === 0) return null;
  const rateOf = ({ passed, graded }: Trials) => passed / graded;
  const rate = sum(tasks.map(rateOf)) / tasks.length;
  const residues = totalsOf(clusters.map((members) => members.map((it) => rateOf(it) - rate)));
  // One imagined cluster whose trials all agree, since a few passes cannot show that trials do not.
  const spread = sum(residues.map((residue) => residue ** 2)) + 1;
  const effect = spread / (rate * (1 - rate) * clusters.length + 1);
  const episodes = sum(tasks.map(({ graded }) => graded));
  const size = Math.min(episodes, clusters.length / Math.min(1, effect));
  const padded = size + Z_975 ** 2;
  const centre = (rate * size + Z_975 ** 2 / 2) / padded;
  const inward = (Z_975 * Math.sqrt(size * rate * (1 - rate) + Z_975 ** 2 / 4)) / padded;
  const outward = Z_975 * Math.sqrt((centre * (1 - centre)) / padded);
  const [down, up] = rate < 0.5 ? [outward, inward] : [inward, outward];
  return [Math.max(0, centre - down), Math.min(1, centre + up)];
}

/** A mean difference between two sets of runs of the same tasks. */
export interface PairedDifference {
  tasks: number;
  difference: number;
  interval: Interval;
  /** The smallest true difference whose interval would exclude zero four times in five. */
  detectable: number;
}

/**
 * The mean of per-task differences, with a t interval over their clusters. As in Agresti and Min
 * (2005), two imagined clusters join the sample, with half of one changing each way, so that a few
 * which happen to agree do not give an interval of no width.
 */
export function pairedDifference(
  clusters: readonly (readonly number[])[],
): PairedDifference | null {
  const tasks = clusters.flat().length;
  if (tasks === 0) return null;
  const difference = sum(clusters.flat()) / tasks;
  const differences = totalsOf(clusters);
  const size = clusters.length + 2;
  const centre = sum(differences) / size;
  const squares = sum(differences.map((value) => value ** 2)) + 1;
  const variance = squares / size - centre ** 2;
  const error = Math.sqrt(variance / size);
  const t = studentT(size - 1);
  const interval: Interval = [
    Math.max(-1, Math.min(difference, centre - t * error)),
    Math.min(1, Math.max(difference, centre + t * error)),
  ];
  // A drop d that breaks whole tasks adds d(1 - d) to the variance, which makes this a quadratic.
  const weight = size / (t + Z_80) ** 2 + 1;
  const detectable = Math.min(1, (1 + Math.sqrt(1 + 4 * weight * variance)) / (2 * weight));
  return { tasks, difference, interval, detectable };
}
