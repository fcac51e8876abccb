import { FUTURES, sum, type Waste } from "@detour/core";
import { mean, ratio } from "../statistics/estimates.ts";
import { type Interval, rateInterval } from "../statistics/intervals.ts";
import type { EpisodeRow } from "./episode-row.ts";
import { type Counted, clustersOf, type Tally } from "./tally.ts";

/** A set passes a run when all its tasks do. */
export interface SetScore {
  /** The sets of which every future has a grade in some run. */
  count: number;
  /** The mean over the runs. */
  passed: number;
  rate: number | null;
  /** 95%, clustered by set. */
  interval: Interval | null;
}

/** The whole sets that have a grade, each counted as one task. */
export function wholeSets(tallies: readonly Tally[]): Counted[] {
  return clustersOf(tallies)
    .filter(
      (members) =>
        new Set(members.flatMap(({ task }) => task.future ?? [])).size ===
        (members[0]?.task.setSize ?? FUTURES.length),
    )
    .map((members) => {
      const runs = Array.from(members[0]?.trials ?? [], (_, run) =>
        members.map(({ trials }) => trials[run]),
      );
      const graded = runs.filter((results) => !results.includes(undefined));
      return {
        task: { id: members[0]?.task.set ?? "" },
        passed: graded.filter((results) => !results.includes(0)).length,
        graded: graded.length,
      };
    })
    .filter(({ graded }) => graded > 0);
}

export function setScoreOf(tallies: readonly Tally[]): SetScore {
  const scored = wholeSets(tallies);
  const passed = sum(scored.map((set) => set.passed / set.graded));
  return {
    count: scored.length,
    passed,
    rate: ratio(passed, scored.length),
    interval: rateInterval(clustersOf(scored)),
  };
}

/** Means by the episode. Calls and minutes are those of passes: to stop early is no saving. */
export type MeanWaste = Record<keyof Waste, number | null>;

export function wasteOf(rows: readonly EpisodeRow[]): MeanWaste {
  const passes = rows.filter(({ outcome }) => outcome === "pass");
  const meanOf = (among: readonly EpisodeRow[], part: keyof Waste) =>
    mean(among.flatMap(({ waste }) => waste?.[part] ?? []));
  return {
    calls: meanOf(passes, "calls"),
    minutes: meanOf(passes, "minutes"),
    undone: meanOf(rows, "undone"),
  };
}
