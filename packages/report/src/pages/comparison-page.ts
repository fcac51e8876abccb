import { percent, points, range } from "@detour/evaluator";
import type { RunComparison, RunResult } from "@detour/rollout";
import { describeComparison } from "../describe/describe-comparison.ts";
import type { Chart, Page } from "../page.ts";
import { ratesOf } from "./run-page.ts";

const GROUPS = { level: "byLevel", conflict: "byConflict", domain: "byDomain" } as const;

/** Two runs side by side. The viewer lists the tasks that flipped, as links. */
export function comparisonPage(comparison: RunComparison, base: RunResult, head: RunResult): Page {
  const { basePassAt1, headPassAt1, sets } = comparison;
  const { difference, interval } = sets ?? comparison;
  const tiles = [
    { label: "base", value: percent(sets?.base ?? basePassAt1), note: base.agent },
    { label: "head", value: percent(sets?.head ?? headPassAt1), note: head.agent },
    {
      label: sets ? "points of sets, paired" : "points, paired",
      value: (difference > 0 ? "+" : "") + points(difference),
      note: `95% interval ${range(interval)}`,
    },
  ];
  const charts = Object.entries(GROUPS)
    .filter(([, group]) => Object.keys(head[group]).length > 0)
    .map(
      ([name, group]): Chart => ({
        kind: "pairs",
        title: `pass@1 by ${name}`,
        series: Object.entries({ base, head }).map(([side, run]) => [
          side,
          ratesOf(Object.entries(run[group])),
        ]),
      }),
    );
  const facts = describeComparison({ ...comparison, regressed: [], improved: [] });
  return {
    title: `${comparison.head.folder} against ${comparison.base.folder}`,
    sections: [{ parts: [{ kind: "tiles", tiles }, ...facts, ...charts] }],
  };
}
