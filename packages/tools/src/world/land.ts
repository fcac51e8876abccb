import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import { airports } from "./airports.ts";
import { cities } from "./cities.ts";
import { dataPath, lazily, readData } from "./data-files.ts";
import { between, type Point, pairsOf, wrapLon } from "./geo.ts";

// Land is a grid of cells a tenth of a degree (up to 11 km) wide. Water that is narrower than a
// cell may count as bridged.
export const PER_DEGREE = 10;
const COLUMNS = 360 * PER_DEGREE;
const ROWS = 180 * PER_DEGREE;
export const CELLS = ROWS * COLUMNS;
const [WATER, UNNAMED_LAND] = [0, 1];

type Stroke = [lat: number, lon: number, lat: number, lon: number];

const CROSSINGS: Record<string, Stroke> = {
  "Channel Tunnel": [51.1, 1.1, 50.9, 1.85],
  Øresund: [55.63, 12.55, 55.56, 13.05],
  "Great Belt": [55.3, 10.7, 55.35, 11.25],
  "Little Belt": [55.53, 9.6, 55.48, 9.9],
  "Strait of Messina": [38.2, 15.5, 38.2, 15.75],
  Bosporus: [41.08, 28.9, 41.08, 29.2],
  "King Fahd Causeway": [26.22, 50.1, 26.15, 50.55],
  "Johor Causeway": [1.35, 103.8, 1.55, 103.75],
  "Hong Kong harbour": [22.28, 114.16, 22.45, 114.15],
  "Kanmon Straits": [33.8, 130.85, 34.1, 131.05],
  "Great Seto Bridge": [34.55, 133.78, 34.25, 133.85],
  "Seikan Tunnel": [41.1, 140.4, 41.55, 140.2],
  "Confederation Bridge": [46.1, -63.9, 46.3, -63.6],
};

/** Where the grid would join what no road does. */
const GAPS: Record<string, Stroke> = {
  "Strait of Gibraltar": [35.95, -6.2, 35.95, -5],
  "Darién Gap": [7, -78.2, 8.9, -77.1],
};

export function cellOf({ lat, lon }: Point): number {
  const row = Math.min(ROWS - 1, Math.floor((lat + 90) * PER_DEGREE));
  return row * COLUMNS + (Math.floor((lon + 180) * PER_DEGREE) % COLUMNS);
}

export function centreOf(cell: number): Point {
  const [row, column] = [Math.floor(cell / COLUMNS), cell % COLUMNS];
  return { lat: (row + 0.5) / PER_DEGREE - 90, lon: (column + 0.5) / PER_DEGREE - 180 };
}

/** The cell that lies some rows north and some columns east of another. */
export function cellBeside(cell: number, north: number, east: number): number {
  const column = cell % COLUMNS;
  return cell - column + north * COLUMNS + ((column + east + COLUMNS) % COLUMNS);
}

/** Fills a polygon row by row, between each odd and even crossing of its edges. */
function fillPolygon(grid: Uint16Array, rings: number[][][]): void {
  const crossings = new Map<number, number[]>();
  for (const ring of rings) {
    // Longitudes are unrolled, so that a coast that crosses the date line stays in one piece.
    let [x, y] = [ring[0]?.[0] ?? 0, ring[0]?.[1] ?? 0];
    for (const point of ring) {
      const nextX = x + wrapLon((point[0] ?? 0) - x);
      const nextY = point[1] ?? 0;
      const last = (Math.max(y, nextY) + 90) * PER_DEGREE - 0.5;
      for (let row = Math.ceil((Math.min(y, nextY) + 90) * PER_DEGREE - 0.5); row < last; row++) {
        const share = ((row + 0.5) / PER_DEGREE - 90 - y) / (nextY - y);
        const columns = crossings.get(row) ?? [];
        columns.push(Math.round((x + (nextX - x) * share + 180) * PER_DEGREE));
        crossings.set(row, columns);
      }
      x = nextX;
      y = nextY;
    }
  }
  for (const [row, columns] of crossings) {
    columns.sort((a, b) => a - b);
    for (let at = 0; at + 1 < columns.length; at += 2) {
      const [start, end] = [columns[at] ?? 0, columns[at + 1] ?? 0];
      for (const turn of [-COLUMNS, 0, COLUMNS]) {
        const [from, to] = [Math.max(0, start + turn), Math.min(COLUMNS, end + turn)];
        if (from < to) grid.fill(UNNAMED_LAND, row * COLUMNS + from, row * COLUMNS + to);
      }
    }
  }
}

function paint(grid: Uint16Array, [lat, lon, toLat, toLon]: Stroke, value: number): void {
  const points = Array.from({ length: 101 }, (_, step) =>
    between({ lat, lon }, { lat: toLat, lon: toLon }, step / 100),
  );
  for (const [a, b] of pairsOf(points)) {
    // The corner cell makes the stroke unbroken where it steps diagonally.
    for (const point of [a, { lat: a.lat, lon: b.lon }]) grid[cellOf(point)] = value;
  }
}

const land = lazily(() => {
  const grid = new Uint16Array(CELLS);
  type Atlas = Topology<{ land: GeometryCollection }>;
  const atlas = readData<Atlas>(dataPath("world-atlas", "land-50m.json"));
  for (const { geometry } of feature(atlas, atlas.objects.land).features) {
    if (geometry.type !== "MultiPolygon") continue;
    for (const rings of geometry.coordinates) fillPolygon(grid, rings);
  }
  for (const site of [...cities(), ...airports().values()]) grid[cellOf(site)] = UNNAMED_LAND;
  for (const stroke of Object.values(CROSSINGS)) paint(grid, stroke, UNNAMED_LAND);
  for (const stroke of Object.values(GAPS)) paint(grid, stroke, WATER);
  return { grid, masses: UNNAMED_LAND };
});

/** Gives one number to all the land that is joined to a cell, a run of a row at a time. */
function flood(grid: Uint16Array, start: number, mass: number): void {
  const open = [start];
  for (let cell = open.pop(); cell !== undefined; cell = open.pop()) {
    if (grid[cell] !== UNNAMED_LAND) continue;
    const rowStart = cell - (cell % COLUMNS);
    let [from, to] = [cell, cell + 1];
    while (from > rowStart && grid[from - 1] === UNNAMED_LAND) from -= 1;
    while (to < rowStart + COLUMNS && grid[to] === UNNAMED_LAND) to += 1;
    grid.fill(mass, from, to);
    open.push(cellBeside(from, 0, -1), cellBeside(to - 1, 0, 1));
    for (const shift of [-COLUMNS, COLUMNS]) {
      for (let at = from - 1 + shift; at <= to + shift; at++) {
        const startsRun = at === from - 1 + shift || grid[at - 1] !== UNNAMED_LAND;
        if (startsRun && grid[at] === UNNAMED_LAND) open.push(at);
      }
    }
  }
}

/** A number that is equal for cells joined by land, and 0 for water. */
export function massOf(cell: number): number {
  const known = land();
  if (known.grid[cell] === UNNAMED_LAND) flood(known.grid, cell, ++known.masses);
  return known.grid[cell] ?? WATER;
}

/** Whether the straight line between two points keeps to one land mass. */
export function staysOn(mass: number, a: Point, b: Point): boolean {
  const degrees = Math.max(Math.abs(b.lat - a.lat), Math.abs(wrapLon(b.lon - a.lon)));
  const steps = Math.ceil(degrees * PER_DEGREE * 1.5);
  for (let step = 1; step < steps; step++) {
    if (massOf(cellOf(between(a, b, step / steps))) !== mass) return false;
  }
  return true;
}
