import { sortedGroups } from "../collections.ts";
import { Matrix } from "../semantic/matrix.ts";

/** More picks than this are shared between two halves, so that time grows with n log k. */
const MAX_PICKS_AT_ONCE = 128;
const DENSITY_PROBES = 32;

export interface Point {
  vector: Int8Array;
}

function sortedBy<T>(items: T[], score: (item: T, at: number) => number): T[] {
  return items
    .map((item, at) => ({ item, score: score(item, at) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

/** The most typical first: close to one of a few other points, and surely on topic. */
export function byTypicality<T extends Point & { confidence: number }>(points: T[]): T[] {
  const matrix = Matrix.of(points);
  return sortedBy(points, ({ confidence }, row) => {
    let nearest = -1;
    for (let probe = 0; probe < Math.min(DENSITY_PROBES, points.length); probe++) {
      nearest = Math.max(nearest, probe === row ? 0 : matrix.cosine(row, probe));
    }
    return nearest + 2 * confidence;
  });
}

/**
 * Gonzalez's greedy k-center: each centre is the row farthest from `earlier` and the centres
 * so far. Gives, for each centre, the rows that are nearest to it.
 */
function kCenter(matrix: Matrix, rows: number[], count: number, earlier: number[]): number[][] {
  const closeness = new Float64Array(rows.length).fill(-2);
  const owners = new Int32Array(rows.length);
  const cover = (center: number, owner: number) => {
    rows.forEach((row, at) => {
      const similarity = matrix.cosine(row, center);
      if (similarity <= (closeness[at] ?? 0)) return;
      closeness[at] = similarity;
      owners[at] = owner;
    });
  };
  for (const center of earlier) cover(center, -1);
  for (let owner = 0; owner < Math.min(count, rows.length); owner++) {
    let farthest = 0;
    for (let at = 1; at < rows.length; at++) {
      if ((closeness[at] ?? 0) < (closeness[farthest] ?? 0)) farthest = at;
    }
    cover(rows[farthest] ?? 0, owner);
    closeness[farthest] = Number.POSITIVE_INFINITY;
    owners[farthest] = owner;
  }
  const owned = [...rows.entries()].filter(([at]) => owners[at] !== -1);
  return sortedGroups(owned, ([at]) => String(owners[at])).map(([, group]) =>
    group.map(([, row]) => row),
  );
}

/** How close each of `rows` lies to the mean of `group`, which is put in the row `spare`. */
function closenessToMean(matrix: Matrix, spare: number, group: number[], rows = group): number[] {
  matrix.setMean(spare, group);
  return rows.map((row) => matrix.cosine(row, spare));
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
  const avoided = earlier.slice(0, MAX_PICKS_AT_ONCE);
  const matrix = Matrix.of([...points, ...avoided, ...points.slice(0, 1)]);
  const earlierRows = avoided.map((_, at) => points.length + at);
  const spare = points.length + avoided.length;

  function pick(rows: number[], seats: number): number[] {
    if (seats >= rows.length) return rows;
    if (seats <= MAX_PICKS_AT_ONCE) {
      return kCenter(matrix, rows, seats, earlierRows).flatMap((group) => {
        const closeness = closenessToMean(matrix, spare, group);
        return sortedBy(group, (_, at) => closeness[at] ?? 0).slice(0, 1);
      });
    }
    const [a, b] = kCenter(matrix, rows, 2, []).map((group) =>
      closenessToMean(matrix, spare, group, rows),
    );
    const sorted = sortedBy(rows, (_, at) => (a?.[at] ?? 0) - (b?.[at] ?? 0));
    const middle = sorted.length >> 1;
    return [
      ...pick(sorted.slice(0, middle), seats >> 1),
      ...pick(sorted.slice(middle), seats - (seats >> 1)),
    ];
  }
  return pick([...points.keys()], count).flatMap((row) => points[row] ?? []);
}
