import { compareRows, percent, points, range, summarizeRows } from "@detour/evaluator";
import type { Block } from "@detour/report";
import type { SeedResult } from "./arms.ts";

const CONTRASTS: [question: string, head: string, base: string][] = [
  ["The SFT update over the seed", "sft-update", "seed-sft"],
  ["Plain RL over the SFT update", "plain rl", "sft-update"],
  ["Choosing again adds", "choosing rl", "plain rl"],
  ["Refilling adds", "refilling rl", "choosing rl"],
  ["Branching adds", "whole rl", "refilling rl"],
  ["RL over longer SFT on the same lessons", "whole rl", "longer sft"],
  ["Plain RL over longer SFT on the same lessons", "plain rl", "longer sft"],
  ["RL over SFT on RL's sets too", "whole rl", "more sft"],
  ["The selector over a random split", "sft-update", "random-sft-update"],
  ["Refined over unrefined data", "refined seed-sft", "unrefined seed-sft"],
];

/** The arms' scores and their paired differences, over all seeds and for each. */
export function describeAblation(seeds: readonly SeedResult[]): Block[] {
  const side = (arm: string, some = seeds) => ({
    tasks: some.flatMap(({ tasks }) => tasks),
    rows: some.flatMap(({ rows }) => rows[arm] ?? []),
  });
  const summaryOf = (arm: string, some = seeds) => {
    const { tasks, rows } = side(arm, some);
    return summarizeRows(tasks, rows);
  };
  const eachSeed = (figure: (one: SeedResult[]) => string) =>
    seeds.map((seed) => figure([seed])).join(", ");

  const arms = Object.keys(seeds[0]?.rows ?? {}).map((arm) => {
    const { passAt1, sets, meanCalls, episodes, errored } = summaryOf(arm);
    const bySeed = eachSeed((one) => points(summaryOf(arm, one).passAt1));
    const graded = `${episodes - errored}/${episodes}`;
    return [arm, points(passAt1), bySeed, points(sets?.rate), meanCalls?.toFixed(1) ?? "-", graded];
  });
  const made = CONTRASTS.filter(([, head]) => seeds[0]?.rows[head]);
  const contrasts = made.map(([question, head, base]) => {
    const compare = (some = seeds) => compareRows(side(base, some), side(head, some));
    const { difference, interval, sets } = compare();
    const bySeed = eachSeed((one) => points(compare(one).sets?.difference));
    const ofSets = [points(sets?.difference), range(sets?.interval ?? null), bySeed];
    return [question, points(difference), range(interval), ...ofSets];
  });
  const teachings = Object.keys(seeds[0]?.teachings ?? {}).map((stage) => {
    const total = (key: "tasks" | "episodes" | "kept" | "calls" | "refinedCalls") =>
      seeds.reduce((sum, { teachings }) => sum + (teachings[stage]?.[key] ?? 0), 0);
    const counts = [total("tasks"), total("episodes"), total("kept")].map(String);
    const calls = [total("calls"), total("refinedCalls")].map((sum) => sum / total("kept"));
    return [stage, ...counts, ...calls.map((mean) => mean.toFixed(1))];
  });
  const groups = Object.keys(seeds[0]?.usefulGroups ?? {}).map((arm) => [
    arm,
    eachSeed(([seed]) => percent(seed?.usefulGroups[arm])),
  ]);
  const times = Object.keys(seeds[0]?.cpuSeconds ?? {}).map((arm) => [
    arm,
    eachSeed(([seed]) => String(Math.round(seed?.cpuSeconds[arm] ?? 0))),
  ]);
  return [
    [["Stage", "CPU seconds"], ...times],
    [["Arm", "Pass@1", "By seed", "Sets", "Calls a task", "Graded"], ...arms],
    [["Comparison", "Points", "95% interval", "Of sets", "95% interval", "By seed"], ...contrasts],
    [["Teacher's work", "Tasks", "Tries", "Kept", "Calls", "Calls trained on"], ...teachings],
    [["RL", "Groups with unequal rewards"], ...groups],
  ];
}
