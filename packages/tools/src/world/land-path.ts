import TinyQueue from "tinyqueue";
import { leastBy } from "./best.ts";
import { cycle } from "./chance.ts";
import { lazily } from "./data-files.ts";
import { KM_PER_DEGREE, kmBetween, type Point, RADIANS, wrapLon } from "./geo.ts";
import { CELLS, cellBeside, cellOf, centreOf, massOf, PER_DEGREE, staysOn } from "./land.ts";

/** How far from a shore a point may be, in cells: the grid cuts corners off every coast. */
const SHORE_CELLS = 2;
/** Above 1, A* heads for the goal more eagerly, and its way may be a little longer. */
const EAGERNESS = 1.6;
/** The longest way round that anybody would take, in place of a ferry or a flight. */
const DETOUR = { km: 600, times: 4 };
const STEPS = [-1, 0, 1].flatMap((north) =>
  [-1, 0, 1].filter((east) => north !== 0 || east !== 0).map((east) => ({ north, east })),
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

/** For each cell that a search has reached, 1 + the index of the step that led there. */
const trail = lazily(() => new Uint8Array(CELLS));

/** A* over the cells of a land mass. It gives up on any way longer than `maxKm`. */
function searchCells(start: number, end: number, maxKm: number): number[] | undefined {
  const [mass, goal, steps] = [massOf(start), centreOf(end), trail()];
  const cellKm = KM_PER_DEGREE / PER_DEGREE;
  const reached = [start];
  const open = new TinyQueue([{ cell: start, km: 0, rank: 0 }], (a, b) => a.rank - b.rank);
  steps[start] = 1;
  for (let next = open.pop(); next && steps[end] === 0; next = open.pop()) {
    const here = centreOf(next.cell);
    const width = Math.cos(here.lat * RADIANS);
    const meanWidth = Math.cos(((here.lat + goal.lat) / 2) * RADIANS);
    const rows = PER_DEGREE * (goal.lat - here.lat);
    const columns = PER_DEGREE * wrapLon(goal.lon - here.lon);
    for (let step = 0; step < STEPS.length; step++) {
      const { north, east } = cycle(STEPS, step);
      const cell = cellBeside(next.cell, north, east);
      if (steps[cell] !== 0 || massOf(cell) !== mass) continue;
      const km = next.km + cellKm * Math.sqrt(north ** 2 + (east * width) ** 2);
      const left = cellKm * Math.sqrt((rows - north) ** 2 + ((columns - east) * meanWidth) ** 2);
      if (km + left > maxKm) continue;
      steps[cell] = 1 + step;
      reached.push(cell);
      open.push({ cell, km, rank: km + EAGERNESS * left });
    }
  }
  const cells = steps[end] === 0 ? undefined : [end];
  for (let at = end; cells && at !== start; cells.push(at)) {
    const { north, east } = cycle(STEPS, (steps[at] ?? 1) - 1);
    at = cellBeside(at, -north, -east);
  }
  for (const cell of reached) steps[cell] = 0;
  return cells?.reverse();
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
  const cells = searchCells(
    start,
    end,
    Math.min(maxKm, DETOUR.km + DETOUR.times * kmBetween(a, b)),
  );
  if (!cells) return undefined;
  const corners = pullTight([from, ...cells.slice(1, -1).map(centreOf), to], mass);
  return [...new Set([a, ...corners, b])];
}
