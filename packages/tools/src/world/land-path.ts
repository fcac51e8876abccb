import TinyQueue from "tinyqueue";
import { leastBy } from "./best.ts";
import { KM_PER_DEGREE, kmBetween, type Point, RADIANS, wrapLon } from "./geo.ts";
import { cellBeside, cellOf, centreOf, massOf, staysOn } from "./land.ts";

/** How far from a shore a point may be, in cells: the grid cuts corners off every coast. */
const SHORE_CELLS = 2;
/** Above 1, A* heads for the goal more eagerly, and its way may be a little longer. */
const EAGERNESS = 1.6;
const STEPS = [-1, 0, 1].flatMap((north) =>
  [-1, 0, 1].filter((east) => north !== 0 || east !== 0).map((east) => [north, east] as const),
);

/** The land cells at or near a point. Far out at sea there are none. */
function shoresOf(point: Point): number[] {
  const cells: number[] = [];
  for (let north = -SHORE_CELLS; north <= SHORE_CELLS; north++) {
    for (let east = -SHORE_CELLS; east <= SHORE_CELLS; east++) {
      const cell = cellBeside(cellOf(point), north, east);
      if (massOf(cell) !== 0) cells.push(cell);
    }
  }
  return cells;
}

/** The cells, nearest to each of two points, that are on one land mass. */
function landings(a: Point, b: Point): [number, number] | undefined {
  const [cellA, cellB] = [cellOf(a), cellOf(b)];
  if (massOf(cellA) !== 0 && massOf(cellA) === massOf(cellB)) return [cellA, cellB];
  const [nearA, nearB] = [shoresOf(a), shoresOf(b)];
  const shared = new Set(nearB.map(massOf));
  const nearest = (point: Point, cells: number[]) =>
    leastBy(cells, (cell) => kmBetween(point, centreOf(cell)));
  const start = nearest(
    a,
    nearA.filter((cell) => shared.has(massOf(cell))),
  );
  if (start === undefined) return undefined;
  const end = nearest(
    b,
    nearB.filter((cell) => massOf(cell) === massOf(start)),
  );
  return end === undefined ? undefined : [start, end];
}

/** A* over the cells of a land mass. It gives up on any way longer than `maxKm`. */
function searchCells(start: number, end: number, maxKm: number): number[] | undefined {
  const [mass, goal] = [massOf(start), centreOf(end)];
  const cellKm = KM_PER_DEGREE / 10;
  const cameFrom = new Map([[start, start]]);
  const open = new TinyQueue([{ cell: start, km: 0, rank: 0 }], (a, b) => a.rank - b.rank);
  for (let next = open.pop(); next; next = open.pop()) {
    if (next.cell === end) {
      const cells = [end];
      for (let at = end; at !== start; cells.push(at)) at = cameFrom.get(at) ?? start;
      return cells.reverse();
    }
    const here = centreOf(next.cell);
    const width = Math.cos(here.lat * RADIANS);
    const meanWidth = Math.cos(((here.lat + goal.lat) / 2) * RADIANS);
    const [rows, columns] = [10 * (goal.lat - here.lat), 10 * wrapLon(goal.lon - here.lon)];
    for (const [north, east] of STEPS) {
      const cell = cellBeside(next.cell, north, east);
      if (massOf(cell) !== mass || cameFrom.has(cell)) continue;
      const km = next.km + cellKm * Math.sqrt(north ** 2 + (east * width) ** 2);
      const left = cellKm * Math.sqrt((rows - north) ** 2 + ((columns - east) * meanWidth) ** 2);
      if (km + left > maxKm) continue;
      cameFrom.set(cell, next.cell);
      open.push({ cell, km, rank: km + EAGERNESS * left });
    }
  }
  return undefined;
}

/** Keeps only the corners of a chain of cells, as a string pulled tight would. */
function pullTight(points: Point[], mass: number): Point[] {
  const corners = points.slice(0, 1);
  for (let from = 0; from < points.length - 1; ) {
    let reach = points.length - 1 - from;
    const isClear = () => {
      const [a, b] = [points[from], points[from + reach]];
      return a !== undefined && b !== undefined && staysOn(mass, a, b);
    };
    while (reach > 1 && !isClear()) reach = Math.floor(reach * 0.7);
    from += reach;
    corners.push(...points.slice(from, from + 1));
  }
  return corners;
}

/** The corners of a way over land between two points, if there is one of about `maxKm` or less. */
export function landPath(a: Point, b: Point, maxKm: number): Point[] | undefined {
  const [start, end] = landings(a, b) ?? [];
  if (start === undefined || end === undefined || kmBetween(a, b) > maxKm) return undefined;
  const mass = massOf(start);
  const ashore = (point: Point, cell: number) => (cellOf(point) === cell ? point : centreOf(cell));
  const [from, to] = [ashore(a, start), ashore(b, end)];
  // So short a way is a matter of streets, which the grid is too coarse to say anything about.
  if (kmBetween(a, b) < 15) return [a, b];
  if (staysOn(mass, from, to)) return [...new Set([a, from, to, b])];
  const cells = searchCells(start, end, maxKm);
  if (!cells) return undefined;
  const corners = pullTight([from, ...cells.slice(1, -1).map(centreOf), to], mass);
  return [...new Set([a, ...corners, b])];
}
