import { createRandom } from "@detour/core";
import type { Embedded } from "../parts/part.ts";
import { Matrix } from "../semantic/matrix.ts";

const MAX_POINTS = 1000;
const NEIGHBOURS = 8;
const ROUNDS = 100;
/** Each pull towards a neighbour is met by this many pushes from random points. */
const PUSHES = 4;
const MAX_STEP = 4;

/** A query's place on the map of a pool. Only nearness means anything; the axes do not. */
export interface MapPoint {
  id: string;
  text: string;
  intent: string;
  x: number;
  y: number;
}

function nearest(matrix: Matrix, row: number, count: number): number[] {
  const best: { other: number; cosine: number }[] = [];
  for (let other = 0; other < count; other++) {
    const cosine = matrix.cosine(row, other);
    if (other === row || cosine <= (best[NEIGHBOURS - 1]?.cosine ?? -2)) continue;
    best.push({ other, cosine });
    best.sort((a, b) => b.cosine - a.cosine).splice(NEIGHBOURS);
  }
  return best.map(({ other }) => other);
}

/** Moves `point` towards `other`, or away for a negative pull, by a pull that depends on the gap. */
function move(point: MapPoint, other: MapPoint, rate: number, pull: (squared: number) => number) {
  const [dx, dy] = [other.x - point.x, other.y - point.y];
  const factor = pull(dx * dx + dy * dy);
  point.x += rate * Math.max(-MAX_STEP, Math.min(MAX_STEP, factor * dx));
  point.y += rate * Math.max(-MAX_STEP, Math.min(MAX_STEP, factor * dy));
}

const attraction = (squared: number) => 2 / (1 + squared);
const repulsion = (squared: number) => -2 / ((0.01 + squared) * (1 + squared));

/** Lays out the first rows of a pool as UMAP does: neighbours attract, and random pairs repel. */
export function mapOf(pool: Embedded[]): MapPoint[] {
  const shown = pool.slice(0, MAX_POINTS);
  const matrix = Matrix.of(shown);
  const random = createRandom("pool-map");
  const points = shown.map(({ row: { id, text, intent = "" } }) => {
    // An intent starts in one place, or it could be stranded in several.
    const home = createRandom(intent);
    const start = () => 10 * home.float() + random.float();
    return { id, text, intent, x: start(), y: start() };
  });
  const links = points.map((point, row) => ({
    point,
    neighbours: nearest(matrix, row, points.length).flatMap((other) => points[other] ?? []),
  }));
  for (let round = 0; round < ROUNDS; round++) {
    const rate = 0.5 * (1 - round / ROUNDS);
    for (const { point, neighbours } of links) {
      for (const neighbour of neighbours) move(point, neighbour, rate, attraction);
      // Points in a row are as good as random ones, since the pool is shuffled.
      const from = random.int(0, points.length);
      for (let push = 0; push < PUSHES * neighbours.length; push++) {
        move(point, points[(from + push) % points.length] ?? point, rate, repulsion);
      }
    }
  }
  const rounded = (value: number) => Math.round(100 * value) / 100;
  return points.map((point) => ({ ...point, x: rounded(point.x), y: rounded(point.y) }));
}
