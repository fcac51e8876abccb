import type { Episode } from "@detour/core";

/** What the statistics keep of one task's episodes. */
export interface Tally {
  passed: number;
  graded: number;
  errored: number;
  /** Summed over the graded trials. */
  reward: number;
  /** By trial: 1 for a pass, 0 for a fail, and a gap where there is no grade. */
  trials: (number | undefined)[];
}

export function emptyTally(): Tally {
  return { passed: 0, graded: 0, errored: 0, reward: 0, trials: [] };
}

export function count(tally: Tally, { outcome, reward, trial }: Episode): void {
  if (outcome === "error") {
    tally.errored += 1;
    return;
  }
  tally.graded += 1;
  tally.passed += Number(outcome === "pass");
  tally.reward += reward ?? 0;
  tally.trials[trial] = Number(outcome === "pass");
}
