import type { Score, Summary } from "@detour/arena";
import type { Chart, Page } from "@detour/report";
import type { RunResult } from "../run-result.ts";
import { describeRun } from "./describe-run.ts";

export function ratesChart(title: string, scores: [string, Score][]): Chart {
  const rates = scores.map(([name, { passAt1, interval }]) => ({ name, rate: passAt1, interval }));
  return { kind: "rates", title, rates };
}

/** Pass@1 by level, conflict and domain, and the failures by their cause. */
export function breakdownCharts({ byLevel, byConflict, byDomain, failureModes }: Summary): Chart[] {
  if (Object.keys(byLevel).length === 0) return [];
  const groups = Object.entries({ level: byLevel, conflict: byConflict, domain: byDomain });
  return [
    ...groups.map(([name, scores]) => ratesChart(`pass@1 by ${name}`, Object.entries(scores))),
    { kind: "counts", title: "Failed episodes by diagnosis", counts: Object.entries(failureModes) },
  ];
}

/** An evaluation's `report.html`. */
export function runPage(run: RunResult): Page {
  const [title, headline = "", ...details] = describeRun(run);
  return {
    title: String(title),
    sections: [
      { parts: [headline, ...breakdownCharts(run)] },
      { heading: "Details", parts: details },
    ],
  };
}
