import { sortedGroups } from "../collections.ts";
import { Matrix } from "../semantic/matrix.ts";

const ROUNDS = 6;

/** Spherical k-means, begun at the first `count` points. The largest group comes first. */
export function kMeans<T extends { vector: Int8Array }>(points: T[], count: number): T[][] {
  const matrix = Matrix.of([...points, ...points.slice(0, count)]);
  const rows = [...points.keys()];
  let groups = rows.slice(0, count).map((row) => [row]);
  for (let round = 0; round < ROUNDS; round++) {
    const centres = groups.map((_, at) => points.length + at);
    for (const [at, group] of groups.entries()) matrix.setMean(points.length + at, group);
    groups = sortedGroups(rows, (row) => {
      const closeness = centres.map((centre) => matrix.cosine(row, centre));
      return String(closeness.indexOf(Math.max(...closeness)));
    }).map(([, group]) => group);
  }
  return groups
    .sort((a, b) => b.length - a.length)
    .map((group) => group.flatMap((row) => points[row] ?? []));
}
