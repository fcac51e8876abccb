import {
  counted,
  coverageOf,
  isRegression,
  type PairedDifference,
  percent,
  points,
  range,
  reaches,
} from "@detour/evaluator";
import type { FuzzSummary, RunComparison, RunSummary } from "@detour/rollout";

/** Why a run should not be accepted: too little of it was graded, or its score is too low. */
export interface Breach {
  gate: "coverage" | "score";
  message: string;
}

function coverageBreach(name: string, coverage: number, maxErrors?: number): Breach | undefined {
  if (maxErrors === undefined || (coverage > 0 && reaches(coverage, 1 - maxErrors))) return;
  const message =
    `only ${coverageOf(coverage)} of ${name} episodes have a grade (--max-errors is ${maxErrors}). ` +
    "Run the same eval command again to retry the rest.";
  return { gate: "coverage", message };
}

/** Half of a set's tasks pass with no look at the world, so pass@1 alone would let that through. */
function noSetBreach(name: string, { sets }: Pick<RunSummary, "sets">): Breach | undefined {
  if (!sets?.count || sets.passed > 0) return undefined;
  const message = `${name} passed none of ${counted(sets.count, "set")}, and so passes no gate.`;
  return { gate: "score", message };
}

/** Holds one run to its gates. Coverage comes first: a score of part of a run proves nothing. */
export function runBreach(
  run: RunSummary,
  { minPass, minSets, maxErrors }: { minPass?: number; minSets?: number; maxErrors?: number },
): Breach | undefined {
  const coverage = Math.min(run.coverage, run.static?.coverage ?? 1);
  const breach = coverageBreach("the", coverage, maxErrors);
  if (breach) return breach;
  if (minSets !== undefined && !reaches(run.sets?.rate ?? null, minSets)) {
    const found = run.sets?.count
      ? `${percent(run.sets.rate)} of sets passed`
      : "the run has no whole set";
    return { gate: "score", message: `${found}, and --min-sets asks for ${percent(minSets)}.` };
  }
  if (minPass !== undefined && !reaches(run.passAt1, minPass)) {
    const message = `pass@1 is ${percent(run.passAt1)}, and --min-pass asks for ${percent(minPass)}.`;
    return { gate: "score", message };
  }
  if ((minPass ?? minSets) === undefined) return undefined;
  if (run.withoutChecks) {
    const message = `${counted(run.withoutChecks, "episode")} had no check to fail. Give each case an expect or a rubric.`;
    return { gate: "coverage", message };
  }
  return noSetBreach("the agent", run) ?? openBreach(run, minPass, minSets);
}

/** A gate that episodes with no grade could still turn does not hold yet. */
function openBreach(run: RunSummary, minPass = 0, minSets = 0): Breach | undefined {
  const { passed, failed, coverage, runs, sets } = run;
  if (coverage === 1) return undefined;
  const planned = (passed + failed) / coverage;
  const open = Math.round(planned - passed - failed);
  // At worst, each of them sinks one set in one run.
  const leastSets = sets?.count ? Math.max(0, sets.passed - open / runs) / sets.count : 0;
  if (reaches(passed / planned, minPass) && reaches(leastSets, minSets)) return undefined;
  const message =
    `the gate would fail if the ${counted(open, "episode")} with no grade did. ` +
    "Run the same eval command again to retry.";
  return { gate: "coverage", message };
}

function brokenBreach({ broken }: RunComparison, maxBroken?: number): Breach | undefined {
  if (maxBroken === undefined) return undefined;
  if (!broken.canTell) {
    const message = `with so few trials no task could count as broken. Run both with --runs ${broken.runsNeeded} or more.`;
    return { gate: "coverage", message };
  }
  if (broken.ids.length <= maxBroken) return undefined;
  const message = `${counted(broken.ids.length, "task")} broke beyond chance, and --max-broken allows ${maxBroken}.`;
  return { gate: "score", message };
}

/** Holds a comparison to its gate, if it has one. */
export function comparisonBreach(
  comparison: RunComparison,
  { maxDrop, maxBroken, maxErrors }: { maxDrop?: number; maxBroken?: number; maxErrors?: number },
): Breach | undefined {
  if (maxDrop === undefined && maxBroken === undefined) return undefined;
  const { base, head, sets } = comparison;
  return (
    coverageBreach("head's", head.coverage, maxErrors) ??
    coverageBreach("base's", base.coverage, maxErrors) ??
    brokenBreach(comparison, maxBroken) ??
    dropBreach("the share of sets", sets, maxDrop) ??
    dropBreach("pass@1", comparison, maxDrop) ??
    noSetBreach("head", head)
  );
}

function dropBreach(name: string, paired?: PairedDifference, maxDrop?: number): Breach | undefined {
  if (!paired || maxDrop === undefined || !isRegression(paired, maxDrop)) return undefined;
  const { difference, interval } = paired;
  const message =
    `${name} fell by ${points(-difference)} points (95% interval ${range([-interval[1], -interval[0]])}), ` +
    `and --max-drop allows ${points(maxDrop)}.`;
  return { gate: "score", message };
}

/** Holds what `fuzz` found to its gate. What was not tried could hide any number. */
export function fuzzBreach(
  { blindSpots, untried }: FuzzSummary,
  { maxBlindSpots }: { maxBlindSpots?: number },
): Breach | undefined {
  if (maxBlindSpots === undefined) return undefined;
  if (blindSpots > maxBlindSpots) {
    const message = `it found ${counted(blindSpots, "blind spot")}, and --max-blind-spots allows ${maxBlindSpots}.`;
    return { gate: "score", message };
  }
  const [first] = untried;
  return first && { gate: "coverage", message: `not all was tried. ${first.what}: ${first.why}.` };
}
