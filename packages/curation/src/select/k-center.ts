import { cosine, type Point } from "../semantic/vectors.ts";

/** More picks than this are shared between two halves, so that time grows with n log k. */
const MAX_PICKS_AT_ONCE = 256;
const DENSITY_PROBES = 64;
const DENSITY_NEIGHBOURS = 3;

/** Points from the most typical to the most isolated, by their closeness to a few of the others. */
export function byDensity<T extends Point>(points: T[]): T[] {
  const probes = points.slice(0, DENSITY_PROBES);
  const scored = points.map((point) => {
    const near = Float64Array.from(probes, (probe) =>
      probe === point ? -1 : cosine(point, probe),
    );
    const nearest = near.sort().subarray(-DENSITY_NEIGHBOURS);
    return { point, density: nearest.reduce((sum, value) => sum + value, 0) };
  });
  return scored.sort((a, b) => b.density - a.density).map(({ point }) => point);
}

/** Gonzalez's greedy k-center: each pick is the point farthest from `earlier` and the picks. */
export function kCenter<T extends Point>(points: T[], count: number, earlier: Point[] = []): T[] {
  if (count >= points.length) return points;
  if (count > MAX_PICKS_AT_ONCE) {
    const [left, right] = halves(points);
    const share = Math.round((count * left.length) / points.length);
    return [...kCenter(left, share, earlier), ...kCenter(right, count - share, earlier)];
  }
  const closeness = new Float64Array(points.length).fill(-2);
  const cover = (center: Point) => {
    points.forEach((point, at) => {
      closeness[at] = Math.max(closeness[at] ?? 0, cosine(point, center));
    });
  };
  for (const center of earlier.slice(0, MAX_PICKS_AT_ONCE)) cover(center);
  const picks: T[] = [];
  while (picks.length < count) {
    const farthest = closeness.reduce(
      (best, value, at) => (value < (closeness[best] ?? 0) ? at : best),
      0,
    );
    const pick = points[farthest];
    if (!pick) break;
    picks.push(pick);
    cover(pick);
    closeness[farthest] = Number.POSITIVE_INFINITY;
  }
  return picks;
}

/** Parts points at the median of the line between two that lie far apart. */
function halves<T extends Point>(points: T[]): [T[], T[]] {
  const [a, b] = kCenter(points, 2);
  const sorted = points
    .map((point) => ({ point, side: a && b ? cosine(point, a) - cosine(point, b) : 0 }))
    .sort((first, second) => first.side - second.side)
    .map(({ point }) => point);
  return [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)];
}
