import type { StageSummary, TrainingSummary } from "@detour/cascade";
import { percent } from "@detour/evaluator";
import { conflictName } from "../conflict-name.ts";
import { describeTraining } from "../describe/describe-training.ts";
import type { Block, Chart, Page } from "../page.ts";
import { curationPage } from "./curation-page.ts";
import { breakdownCharts, ratesChart } from "./run-page.ts";

type Round = TrainingSummary["rounds"][number];

const MAX_TASKS_SHOWN = 8;
const ROUTES = ["sft", "rl", "drop"];

function curveOf({ name, curve }: StageSummary): Chart[] {
  if (curve.length === 0) return [];
  const rewards = curve.flatMap((step) => ("meanReward" in step ? [step.meanReward] : []));
  const [y, values] =
    rewards.length > 0 ? ["mean reward", rewards] : ["loss", curve.map(({ loss }) => loss)];
  return [{ kind: "curve", title: name, x: "step", y, values }];
}

function roundParts({ tasks, selector }: Round): (Block | Chart)[] {
  const points = selector.map(({ mean: x, variance: y, route: group }) => ({ x, y, group }));
  const routes = ROUTES.map((route): [string, number] => [
    route,
    selector.filter((task) => task.route === route).length,
  ]);
  const kinds = Object.entries({ ...tasks.byLevel, ...tasks.byConflict, query: tasks.queries });
  const selection: Chart[] = [
    {
      kind: "counts",
      title: "Tasks by level and conflict",
      counts: kinds.flatMap(([name, count]) => (count > 0 ? [[conflictName(name), count]] : [])),
    },
    {
      kind: "points",
      title: "The selector's tasks, counted by route",
      x: "mean reward",
      y: "variance",
      groups: ROUTES,
      points,
    },
    { kind: "counts", title: "Where the selector sent them", counts: routes },
  ];
  const best = selector
    .toSorted((a, b) => b.learnability - a.learnability)
    .slice(0, MAX_TASKS_SHOWN);
  const rows = best.map(({ taskId, conflict, level, seedQuery }) => [
    taskId,
    conflict ? `${level}, ${conflictName(conflict)}` : "query",
    seedQuery?.text ?? "",
    seedQuery ? `${seedQuery.file.split(/[\\/]/).at(-1)}:${seedQuery.row}` : "",
  ]);
  const table = [["most learnable tasks", "kind", "seed query", "raw row"], ...rows];
  const isSeeded = best.some(({ seedQuery }) => seedQuery);
  return [...selection, isSeeded ? table : table.map((row) => row.slice(0, 2))];
}

function curationSections({ curation }: Round, round: number): Page["sections"] {
  if (!curation) return [];
  const { title, sections } = curationPage(curation);
  return sections.map(({ heading, ...section }, at) => {
    const own = at === 0 ? title : heading;
    return { ...section, heading: own && `Round ${round}. ${own}` };
  });
}

/** The tasks that training never saw, and how the policy does on each kind that was kept from it. */
function heldOutParts({ tasks, policy: { heldOut = [] } }: TrainingSummary): (Block | Chart)[] {
  const splits = [
    ["train", "trained on"],
    ["validation", "held out, to choose the stage"],
    ["test", "held out, and scored here"],
  ] as const;
  const rows = splits.map(([split, use]) => [split, String(tasks[split].tasks), use]);
  const table = [["split", "tasks", "use"], ...rows];
  if (heldOut.length === 0) {
    return [table, "There is no score on a held-out conflict, family, domain or wording."];
  }
  const scores = heldOut.map(({ name, gain }) => [
    name,
    String(gain?.tasks ?? "-"),
    percent(gain?.basePassAt1),
    percent(gain?.headPassAt1),
  ]);
  return [table, [["never trained on", "tasks", "base", "policy"], ...scores]];
}

/** A training run's `report.html`. */
export function trainingPage(summary: TrainingSummary): Page {
  const { stages, policy, rounds, teacher } = summary;
  const [verdict = "", ...figures] = describeTraining(summary);
  const best = stages.filter(({ name }) => name === policy.stage);
  const scores = ratesChart(
    "pass@1 on held-out tasks, with 95% intervals",
    stages.map((stage) => [stage.name, stage]),
  );
  return {
    title: `Training run, taught by ${teacher}`,
    sections: [
      { parts: [verdict, scores, ...figures] },
      { heading: "What was held out", parts: heldOutParts(summary) },
      { heading: `The final policy: ${policy.stage}`, parts: best.flatMap(breakdownCharts) },
      { heading: "Training curves", parts: stages.flatMap(curveOf) },
      ...rounds.flatMap((round, at) => [
        { heading: `Tasks of round ${at + 1}`, parts: roundParts(round) },
        ...curationSections(round, at + 1),
      ]),
    ],
  };
}
