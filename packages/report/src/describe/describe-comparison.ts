import { LEVELS } from "@detour/core";
import {
  counted,
  coverageOf,
  type Flip,
  type PairedDifference,
  percent,
  plusMinus,
  points,
  range,
} from "@detour/evaluator";
import type { RunComparison, TableRow } from "@detour/rollout";
import type { Block } from "../page.ts";

const MAX_FLIPS_SHOWN = 6;

/** Two runs' difference, for people. */
export function describeComparison(comparison: RunComparison): Block[] {
  const { base, head, sets, unpaired, otherDifferences } = comparison;
  const broken = comparison.broken.ids;
  const side = (
    title: "base" | "head",
    { agent, folder, coverage }: typeof base,
    passAt1: number,
  ) => [
    title,
    agent,
    folder,
    ...(sets ? [percent(sets[title])] : []),
    percent(passAt1),
    coverageOf(coverage),
  ];
  const change = ({ difference, tasks, interval }: PairedDifference, unit: string) =>
    `head - base: ${difference > 0 ? "+" : ""}${points(difference)} points over ` +
    `${counted(tasks, unit)} (95% interval ${range(interval)})`;
  const notes = [
    sets && change(sets, "set"),
    change(comparison, "task"),
    `The smallest drop that these runs would detect 4 times in 5 is ${points((sets ?? comparison).detectable)} points${sets ? " of sets" : ""}.`,
    broken.length > 0 &&
      `Broken beyond chance: ${broken.slice(0, MAX_FLIPS_SHOWN).join(", ")}${broken.length > MAX_FLIPS_SHOWN ? ", and more" : ""}.`,
    unpaired > 0 && `Left out: ${counted(unpaired, "task")} that only one run has graded.`,
    otherDifferences.length > 0 && `The runs also differ in: ${otherDifferences.join(", ")}.`,
  ];
  return [
    notes.filter(Boolean).join("\n"),
    [
      ["run", "agent", "folder", ...(sets ? ["sets"] : []), "pass@1", "coverage"],
      side("base", base, comparison.basePassAt1),
      side("head", head, comparison.headPassAt1),
    ],
    ...flips("worse", comparison.regressed),
    ...flips("better", comparison.improved),
  ];
}

function flips(title: string, all: Flip[]): Block[] {
  if (all.length === 0) return [];
  const rows = all
    .slice(0, MAX_FLIPS_SHOWN)
    .map(({ taskId, base, head, reason = "" }) => [taskId, percent(base), percent(head), reason]);
  const hidden = all.length - rows.length;
  if (hidden > 0) rows.push([`and ${hidden} more (see --json)`, "", "", ""]);
  return [
    [[`${counted(all.length, "task")} ${title}`, "base", "head", "the failing side"], ...rows],
  ];
}

/** Runs in the layout of the STT-Arena paper's table: pass@1 in percent, by level and overall. */
export function describeTable(rows: readonly TableRow[]): Block[] {
  const groups = new Set([...LEVELS, ...rows.flatMap(({ byLevel }) => Object.keys(byLevel))]);
  const levels = [...groups].filter((level) => rows.some(({ byLevel }) => byLevel[level]));
  const titles = levels.map((level) => level.charAt(0).toUpperCase() + level.slice(1));
  const hasSets = rows.some(({ sets }) => sets?.count);
  const lines = rows.map((row) => [
    row.agent + (row.variant === "twin" ? " (static)" : ""),
    ...(hasSets ? [plusMinus(row.sets?.rate ?? null, null, 2)] : []),
    ...levels.map((level) => {
      const { passAt1 = null, deviation = null } = row.byLevel[level] ?? {};
      return plusMinus(passAt1, deviation, 2);
    }),
    plusMinus(row.overall, row.deviation, 2),
    row.meanCalls?.toFixed(1) ?? "-",
    String(row.tasks),
    coverageOf(row.coverage),
  ]);
  const head = [
    "Model",
    ...(hasSets ? ["Sets"] : []),
    ...titles,
    "Overall",
    "Calls",
    "Tasks",
    "Coverage",
  ];
  const note = hasSets
    ? ["The levels count only biting and fatal tasks. Overall counts all four futures."]
    : [];
  return [[head, ...lines], ...note];
}
