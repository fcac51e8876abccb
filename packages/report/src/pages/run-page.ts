import { CONFLICTS, LEVELS } from "@detour/core";
import type { Score, Summary } from "@detour/evaluator";
import { coverageOf, percent, points, range } from "@detour/evaluator";
import { CONFLICT_NAMES } from "@detour/injector";
import type { RunResult } from "@detour/rollout";
import { conflictName } from "../conflict-name.ts";
import { describeRun } from "../describe/describe-run.ts";
import type { Block, Chart, Page, Tiles } from "../page.ts";

export function ratesOf(scores: [string, Score][]) {
  return scores.map(([name, { passAt1, interval }]) => ({
    name: conflictName(name),
    rate: passAt1,
    interval,
  }));
}

export function ratesChart(title: string, scores: [string, Score][]): Chart {
  return { kind: "rates", title, rates: ratesOf(scores) };
}

function levelChart(summary: Summary): Chart {
  const { byLevel, static: twins } = summary;
  if (!twins) return ratesChart("pass@1 by level", Object.entries(byLevel));
  const side = (all: Score, levels: typeof byLevel) =>
    ratesOf([["all", all], ...Object.entries(levels)]);
  return {
    kind: "pairs",
    title: "pass@1 by level",
    series: [
      ["static twins", side(twins, twins.byLevel)],
      ["dynamic", side(summary, byLevel)],
    ],
  };
}

function heatMap({ cells }: Summary): Chart {
  return {
    kind: "heat",
    title: "pass@1 by conflict and level",
    rows: CONFLICTS.filter((conflict) => cells.some((cell) => cell.conflict === conflict)).map(
      conflictName,
    ),
    columns: LEVELS.filter((level) => cells.some((cell) => cell.level === level)),
    cells: cells.map(({ conflict, level, tasks, passAt1 }) => ({
      row: conflictName(conflict),
      column: level,
      tasks,
      rate: passAt1,
    })),
  };
}

/** Pass@1 by level, conflict, domain and difficulty, and the failures by their cause. */
export function breakdownCharts(summary: Summary): Chart[] {
  const { byConflict, byDomain, byDifficulty, failureModes, failed, cells } = summary;
  const difficulties = Object.entries(byDifficulty ?? {}).sort(([a], [b]) => Number(a) - Number(b));
  const counts = Object.entries(failureModes).map(([mode, count]): [string, number] => [
    mode.replace("_", " "),
    count,
  ]);
  const charts: (Chart | false)[] = [
    summary.byFuture !== undefined &&
      ratesChart("pass@1 by future", Object.entries(summary.byFuture)),
    cells.length > 0 && levelChart(summary),
    cells.length > 0 &&
      failed > 0 && { kind: "counts", title: "Failed episodes by diagnosis", counts },
    cells.length > 0 && heatMap(summary),
    cells.length > 0 && ratesChart("pass@1 by conflict", Object.entries(byConflict)),
    Object.keys(byDomain).length > 1 && ratesChart("pass@1 by domain", Object.entries(byDomain)),
    difficulties.length > 0 && ratesChart("pass@1 by difficulty", difficulties),
  ];
  return charts.filter((chart) => chart !== false);
}

function tilesOf(run: RunResult): Tiles {
  const { passed, failed, errored, static: twins, meanCalls, callsToRecover } = run;
  const { promptTokens, completionTokens } = run.usage;
  const { cost } = run.spent ?? run.usage;
  const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
  const tiles = [
    run.sets?.count && {
      label: "sets",
      value: percent(run.sets.rate),
      note: `95% interval ${range(run.sets.interval)}`,
    },
    { label: "pass@1", value: percent(run.passAt1), note: `95% interval ${range(run.interval)}` },
    {
      label: "coverage",
      value: coverageOf(run.coverage),
      note: `${passed} passed, ${failed} failed${errored > 0 ? `, ${errored} errored` : ""}`,
    },
    twins?.drop && {
      label: "static twins",
      value: percent(twins.passAt1),
      note: `change costs ${points(twins.drop.difference)} points`,
    },
    {
      label: "calls an episode",
      value: meanCalls?.toFixed(1) ?? "-",
      note: callsToRecover === null ? "" : `${callsToRecover.toFixed(1)} to recover`,
    },
    promptTokens > 0 && {
      label: "tokens",
      value: compact(promptTokens + completionTokens),
      note: `${compact(promptTokens)} in, ${compact(completionTokens)} out`,
    },
    cost !== undefined && { label: "cost", value: `$${cost.toFixed(cost < 1 ? 4 : 2)}` },
  ];
  return { kind: "tiles", tiles: tiles.flatMap((tile) => tile || []) };
}

function effortChart({ rows, usage }: RunResult): Chart[] {
  const hasTokens = usage.promptTokens > 0;
  const values = rows.map((row) =>
    hasTokens ? row.usage.promptTokens + row.usage.completionTokens : row.calls,
  );
  const x = hasTokens ? "tokens" : "calls";
  return values.some((value) => value !== values[0])
    ? [{ kind: "histogram", title: `Episodes by ${x}`, x, values }]
    : [];
}

function conflictsOf({ byConflict }: Summary): Block[] {
  const rows = CONFLICTS.filter((code) => code in byConflict).map((code) => [
    conflictName(code),
    CONFLICT_NAMES[code].says,
  ]);
  return rows.length > 0 ? [[["conflict (T: time, S: space)", "what happens"], ...rows]] : [];
}

/** An evaluation's overview. */
export function runPage(run: RunResult): Page {
  const [heading = "", ...details] = describeRun(run);
  return {
    title: `${run.agent} on ${run.suite.name}`,
    sections: [
      { parts: [tilesOf(run), ...breakdownCharts(run), ...effortChart(run)] },
      { heading: "Details", parts: [heading, ...details] },
      { heading: "The conflicts", parts: conflictsOf(run) },
    ],
  };
}
