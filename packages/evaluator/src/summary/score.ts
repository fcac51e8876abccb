import { sum } from "@detour/core";
import { deviation, mean, passAtK, passHatK, ratio } from "../statistics/estimates.ts";
import { type Interval, rateInterval } from "../statistics/intervals.ts";
import { clustersOf, type Tally } from "./tally.ts";

/** Larger k are left out, so that a run of many trials has a summary of fixed size. */
const MAX_K = 16;

/** The score of some tasks. A rate is `null` where no episode was graded. */
export interface Score {
  tasks: number;
  episodes: number;
  passed: number;
  failed: number;
  errored: number;
  /** The share of the planned episodes that were graded. */
  coverage: number;
  /** The mean over tasks of the share of their graded trials that passed. */
  passAt1: number | null;
  /** The standard deviation of pass@1 over the runs. */
  deviation: number | null;
  /** 95%, clustered by set, or else by task. */
  interval: Interval | null;
  meanReward: number | null;
}

/** `planned` is the trials planned for each task. Without it, they are those that were made. */
export function scoreOf(tallies: readonly Tally[], planned?: number): Score {
  const scored = tallies.filter(({ graded }) => graded > 0);
  const [passed, graded, errored] = [
    sum(tallies.map((tally) => tally.passed)),
    sum(tallies.map((tally) => tally.graded)),
    sum(tallies.map((tally) => tally.errored)),
  ];
  const runs = tallies.reduce((most, { trials }) => Math.max(most, trials.length), 0);
  const byRun = Array.from({ length: runs }, (_, run) =>
    mean(scored.flatMap(({ trials }) => trials[run] ?? [])),
  );
  return {
    tasks: tallies.length,
    episodes: graded + errored,
    passed,
    failed: graded - passed,
    errored,
    coverage: ratio(graded, planned ? tallies.length * planned : graded + errored) ?? 0,
    passAt1: mean(scored.map((tally) => tally.passed / tally.graded)),
    deviation: deviation(byRun.filter((rate) => rate !== null)),
    interval: rateInterval(clustersOf(scored)),
    meanReward: mean(scored.map((tally) => tally.reward / tally.graded)),
  };
}

/** Keyed by k. A task with fewer than k graded trials has no part in that k. */
export interface ScoresByK {
  passAtK: Record<string, number>;
  passHatK: Record<string, number>;
  tasksShortOfK: Record<string, number>;
}

export function scoresByK(tallies: readonly Tally[], runs: number): ScoresByK {
  const scores: ScoresByK = { passAtK: {}, passHatK: {}, tasksShortOfK: {} };
  for (let k = 1; k <= Math.min(runs, MAX_K); k++) {
    const enough = tallies.filter(({ graded }) => graded >= k);
    scores.tasksShortOfK[k] = tallies.length - enough.length;
    if (enough.length === 0) continue;
    scores.passAtK[k] = sum(enough.map((tally) => passAtK(tally, k))) / enough.length;
    scores.passHatK[k] = sum(enough.map((tally) => passHatK(tally, k))) / enough.length;
  }
  return scores;
}
