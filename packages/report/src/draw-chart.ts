import * as Plot from "@observablehq/plot";
import { mapOptions } from "./draw-map.ts";
import type { Chart } from "./page.ts";

const WIDTH = 460;
const ROW_HEIGHT = 26;
const CHARACTER_WIDTH = 6.5;
const MAX_LABEL_MARGIN = 240;
const ACCENT = "var(--accent)";

/** The frame of a chart with one labelled row for each name. */
function rows(names: string[]): Plot.PlotOptions {
  const longest = Math.max(0, ...names.map(({ length }) => length));
  return {
    height: names.length * ROW_HEIGHT + 40,
    marginTop: 10,
    marginBottom: 30,
    marginLeft: Math.min(MAX_LABEL_MARGIN, longest * CHARACTER_WIDTH + 16),
    marginRight: 64,
    y: { domain: names, label: null, tickSize: 0 },
  };
}

function optionsOf(chart: Chart): Plot.PlotOptions {
  const beside = { frameAnchor: "right", textAnchor: "start", dx: 10 } as const;
  switch (chart.kind) {
    case "rates": {
      const rates = chart.rates.map(({ name, rate, interval }) => ({
        name,
        rate,
        low: interval?.[0],
        high: interval?.[1],
      }));
      return {
        ...rows(rates.map(({ name }) => name)),
        x: { domain: [0, 1], tickFormat: ".0%", ticks: 5, label: null, grid: true },
        marks: [
          Plot.barX(rates, { y: "name", x: "rate", fill: ACCENT, fillOpacity: 0.75 }),
          Plot.ruleY(rates, { y: "name", x1: "low", x2: "high", marker: "tick" }),
          Plot.text(rates, {
            y: "name",
            text: ({ rate }) => (rate === null ? "-" : `${(rate * 100).toFixed(1)}%`),
            ...beside,
          }),
        ],
      };
    }
    case "counts":
      return {
        ...rows(chart.counts.map(([name]) => name)),
        x: { axis: null, domain: [0, Math.max(1, ...chart.counts.map(([, count]) => count))] },
        marks: [
          Plot.barX(chart.counts, { y: "0", x: "1", fill: ACCENT, fillOpacity: 0.75 }),
          Plot.text(chart.counts, { y: "0", text: "1", ...beside }),
        ],
      };
    case "shares": {
      const bars = chart.series.map((series, at) =>
        Plot.barX(chart.shares, {
          y: "0",
          x: String(at + 1),
          fill: () => series,
          [at === 0 ? "insetBottom" : "insetTop"]: ROW_HEIGHT / 2 - 1,
        }),
      );
      return {
        ...rows(chart.shares.map(([name]) => name)),
        marginRight: 24,
        x: { tickFormat: "%", ticks: 5, label: null, grid: true },
        color: { domain: chart.series, range: ["var(--faint)", ACCENT], legend: true },
        marks: bars,
      };
    }
    case "map":
      return mapOptions(chart);
    case "curve": {
      const points = chart.values.flatMap((value, at) =>
        typeof value === "number" ? [[at + 1, value]] : [],
      );
      const marks = [Plot.ruleY([0]), Plot.line(points, { stroke: ACCENT, strokeWidth: 1.25 })];
      return {
        height: 230,
        marginTop: 30,
        marginBottom: 40,
        x: { label: chart.x, ticks: Math.min(6, chart.values.length - 1), tickFormat: "d" },
        y: { label: chart.y, grid: true },
        marks,
      };
    }
    case "points": {
      const style = { x: "0", y: "1", fill: "var(--warm)", fillOpacity: 0.7 };
      return {
        ...{
          height: 260,
          marginTop: 30,
          marginBottom: 40,
          inset: 20,
          grid: true,
          r: { range: [0, 18] },
        },
        ...{ x: { label: chart.x }, y: { label: chart.y, zero: true } },
        marks: [Plot.dot(chart.points, Plot.group({ r: "count" }, style))],
      };
    }
  }
}

/** A chart as SVG. Plot builds it in `document`, so that text stays text. */
export function drawChart(chart: Chart, document: Plot.PlotOptions["document"]): string {
  const options = {
    document,
    width: WIDTH,
    ariaLabel: chart.title,
  };
  return String(Plot.plot({ ...options, ...optionsOf(chart) }));
}
