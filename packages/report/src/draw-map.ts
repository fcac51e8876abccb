import * as Plot from "@observablehq/plot";
import type { Chart } from "./page.ts";

const [WIDTH, HEIGHT] = [960, 600];
/** In pixels: the room that a name needs to itself. */
const [NAME_WIDTH, NAME_HEIGHT] = [80, 16];
const MIN_POINTS_NAMED = 4;

type MapChart = Extract<Chart, { kind: "map" }>;
type Point = MapChart["points"][number];

/** For each name, the commonest first, its most central point, unless another name is in the way. */
function namedPoints(points: Point[]): Point[] {
  const span = (axis: "x" | "y") => {
    const values = points.map((point) => point[axis]);
    return Math.max(...values) - Math.min(...values);
  };
  const [width, height] = [(span("x") * NAME_WIDTH) / WIDTH, (span("y") * NAME_HEIGHT) / HEIGHT];
  const groups = [...new Set(points.map(({ name }) => name))]
    .map((name) => points.filter((point) => name !== "" && point.name === name))
    .filter(({ length }) => length >= MIN_POINTS_NAMED)
    .sort((a, b) => b.length - a.length);
  const named: Point[] = [];
  for (const group of groups) {
    const spread = ({ x, y }: Point) =>
      group.reduce((total, other) => total + Math.hypot(other.x - x, other.y - y), 0);
    const centre = group.reduce((best, point) => (spread(point) < spread(best) ? point : best));
    const isClear = ({ x, y }: Point) =>
      Math.abs(x - centre.x) > width || Math.abs(y - centre.y) > height;
    if (named.every(isClear)) named.push(centre);
  }
  return named;
}

export function mapOptions({ points }: MapChart): Plot.PlotOptions {
  const halo = { fill: "currentColor", stroke: "var(--page)", pointerEvents: "none" };
  return {
    width: WIDTH,
    height: HEIGHT,
    inset: 40,
    axis: null,
    color: { type: "categorical", legend: true },
    marks: [
      Plot.dot(points, { x: "x", y: "y", fill: "group", fillOpacity: 0.7, title: "note" }),
      Plot.text(namedPoints(points), { x: "x", y: "y", text: "name", dy: -8, ...halo }),
    ],
  };
}
