import { groupBy } from "../collections.ts";
import { cosine, type Point, pointOf, quantise } from "../semantic/vectors.ts";

/** More picks than this are shared between two halves, so that time grows with n log k. */
const MAX_PICKS_AT_ONCE = 128;
const DENSITY_PROBES = 32;

/** The most typical first: close to one of a few other points, and surely on topic. */
export function byTypicality<T extends Point & { confidence: number }>(points: T[]): T[] {
  const probes = points.slice(0, DENSITY_PROBES);
  return sortedBy(points, (point) => {
    const near = probes.map((probe) => (probe === point ? 0 : cosine(point, probe)));
    return Math.max(...near) + 2 * point.confidence;
  });
}

/**
 * Gonzalez's greedy k-center: each centre is the point farthest from `earlier` and the centres
 * so far. Gives, for each centre, the points that are nearest to it.
 */
export function kCenter<T extends Point>(points: T[], count: number, earlier: Point[] = []): T[][] {
  const closeness = new Float64Array(points.length).fill(-2);
  const owners = new Int32Array(points.length);
  const cover = (center: Point, owner: number) => {
    points.forEach((point, at) => {
      const similarity = cosine(point, center);
      if (similarity <= (closeness[at] ?? 0)) return;
      closeness[at] = similarity;
      owners[at] = owner;
    });
  };
  for (const center of earlier) cover(center, -1);
  for (let owner = 0; owner < Math.min(count, points.length); owner++) {
    const farthest = closeness.reduce(
      (best, value, at) => (value < (closeness[best] ?? 0) ? at : best),
      0,
    );
    const center = points[farthest];
    if (center) cover(center, owner);
    closeness[farthest] = Number.POSITIVE_INFINITY;
    owners[farthest] = owner;
  }
  const owned = [...points.entries()].filter(([at]) => owners[at] !== -1);
  return groupBy(owned, ([at]) => String(owners[at])).map(([, group]) =>
    group.map(([, point]) => point),
  );
}

function meanOf(points: Point[]): Point {
  const sum = new Float64Array(points[0]?.vector.length ?? 0);
  for (const { vector, inverseLength } of points) {
    for (let at = 0; at < sum.length; at++)
      sum[at] = (sum[at] ?? 0) + (vector[at] ?? 0) * inverseLength;
  }
  return pointOf(quantise(sum));
}

function sortedBy<T>(items: T[], score: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, score: score(item) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

/**
 * `count` points that spread over all. Greedy centres lie at the rim, where the oddest rows are,
 * so each gives way to the most central point of its group.
 */
export function representatives<T extends Point>(
  points: T[],
  count: number,
  earlier: Point[] = [],
): T[] {
  if (count >= points.length) return points;
  if (count <= MAX_PICKS_AT_ONCE) {
    return kCenter(points, count, earlier.slice(0, MAX_PICKS_AT_ONCE)).flatMap((group) => {
      const mean = meanOf(group);
      return sortedBy(group, (point) => cosine(point, mean)).slice(0, 1);
    });
  }
  const [a, b] = kCenter(points, 2).map(meanOf);
  const sorted = sortedBy(points, (point) => (a && b ? cosine(point, a) - cosine(point, b) : 0));
  const middle = sorted.length >> 1;
  return [
    ...representatives(sorted.slice(0, middle), count >> 1, earlier),
    ...representatives(sorted.slice(middle), count - (count >> 1), earlier),
  ];
}
