import type { EpisodeRow, Score } from "@detour/evaluator";
import {
  BUILT_IN_KINDS,
  counted,
  coverageOf,
  percent,
  plusMinus,
  points,
  range,
} from "@detour/evaluator";
import type { RunResult } from "@detour/rollout";
import type { Block } from "../page.ts";
import { describeSpent, dollars } from "./describe-spent.ts";

const MAX_ERRORS_SHOWN = 3;
const MAX_K_SHOWN = 8;
const MAX_MESSAGE_LENGTH = 300;

/** A run's summary for people, with all its tables. */
export function describeRun(run: RunResult): Block[] {
  return describe(run, [...breakdown(groupsIn(run)), ...byK(run)]);
}

/** The same in a screenful: of the tables, only the first grouping and what training has seen. */
export function describeVerdict(run: RunResult): Block[] {
  const groups = groupsIn(run).filter(
    ([title], at) => (at === 0 && title !== "domain") || title === "training",
  );
  return describe(run, breakdown(groups));
}

function describe(run: RunResult, tables: Block[]): Block[] {
  const blocks: Block[] = [heading(run), headline(run)];
  // Another harness's tasks have no domains, and its episodes no event log to read a cause from.
  const isOurs = Object.keys(run.byDomain).length > 0;
  if (run.passAt1 !== null && isOurs) blocks.push(...tables, ...failures(run), behaviour(run));
  else if (run.passAt1 !== null) {
    blocks.push(...tables, `calls an episode ${run.meanCalls?.toFixed(1)}`);
  }
  const { rows } = run;
  const ended = (reason: string) => (row: EpisodeRow) =>
    row.stopReason === reason ? [row.error ?? ""] : [];
  return [
    ...blocks,
    ...causes("crashes, counted as failures", rows, ended("crashed")),
    ...causes("errors", rows, ended("error")),
    ...causes("errors that were retried", rows, ({ retried = [] }) => retried),
  ];
}

function heading({
  agent,
  suite,
  variant,
  tasks,
  runs,
  user,
  judge,
  blindfold,
}: RunResult): string {
  const name = suite.name + (suite.version ? ` v${suite.version}` : "");
  const twins = variant === "twin" ? ", static twins" : blindfold ? ", blindfolded" : "";
  const cast = [
    user !== "profile" && user && `user: ${user}`,
    judge && !BUILT_IN_KINDS.some(({ grader }) => grader === judge) && `judge: ${judge}`,
  ];
  const roles = cast.flatMap((role) => (role ? `; ${role}` : [])).join("");
  return `${agent} on ${name}${twins}: ${counted(tasks, "task")}, ${counted(runs, "run")}${roles}`;
}

function headline(run: RunResult): string {
  const { passAt1, deviation, passed, failed, errored } = run;
  const spread = deviation === null ? "" : ` ± ${points(deviation)}`;
  const lines = [
    passAt1 === null
      ? "No score: no episode was graded."
      : `pass@1 ${percent(passAt1)}${spread} (95% interval ${range(run.interval)}), ` +
        `mean reward ${run.meanReward?.toFixed(3)}`,
    `coverage ${coverageOf(run.coverage)}: ${passed} passed, ${failed} failed, ${errored} errored` +
      (run.retried ? `; ${run.retried} played again after an error` : ""),
  ];
  if (run.sets?.count) {
    const { passed: whole, count, rate, interval } = run.sets;
    const score = `${percent(rate)} (95% interval ${range(interval)})`;
    lines.unshift(
      `sets ${score}: ${Number(whole.toFixed(1))} of ${count} passed in all their futures`,
    );
  }
  if (run.withoutPartial) {
    const { passAt1: rest, tasks } = run.withoutPartial;
    const unproved = counted(run.tasks - tasks, "task");
    lines.push(`pass@1 ${percent(rest)} without ${unproved} called impossible on a partial proof`);
  }
  if (run.static?.drop) {
    const { passAt1: twins, coverage, drop } = run.static;
    lines.push(
      `static twins ${percent(twins)} (coverage ${coverageOf(coverage)}), so change costs ` +
        `${points(drop.difference)} points (95% interval ${range(drop.interval)})`,
    );
  }
  return lines.join("\n");
}

type Grouping = [title: string, scores: [string, Score][]];

function groupsIn(run: RunResult): Grouping[] {
  const { byFuture, byLevel, byConflict, byDomain, byDifficulty, byExposure } = run;
  const exposures = Object.entries(byExposure ?? {}).flatMap(([trait, scores]) =>
    Object.entries(scores).map(([side, score]): [string, Score] => [`${side} ${trait}`, score]),
  );
  const groups = {
    future: Object.entries(byFuture ?? {}),
    level: Object.entries(byLevel),
    conflict: Object.entries(byConflict),
    difficulty: Object.entries(byDifficulty ?? {}).sort(([a], [b]) => Number(a) - Number(b)),
    domain: Object.entries(byDomain),
    training: exposures,
  };
  return Object.entries(groups).filter(([, scores]) => scores.length > 0);
}

function breakdown(groups: Grouping[]): Block[] {
  const rows = groups.flatMap(([title, scores]) =>
    scores.map(([name, score], at) => [
      at === 0 ? title : "",
      name,
      String(score.tasks),
      plusMinus(score.passAt1, score.deviation),
      range(score.interval),
      coverageOf(score.coverage),
    ]),
  );
  const head = ["by", "group", "tasks", "pass@1 %", "95% interval", "coverage"];
  return rows.length > 0 ? [[head, ...rows]] : [];
}

function byK({ passAtK, passHatK, tasksShortOfK }: RunResult): Block[] {
  const ks = Object.keys(passAtK).slice(0, MAX_K_SHOWN);
  if (ks.length < 2) return [];
  const table = [
    ["k", ...ks],
    ["pass@k (any of k)", ...ks.map((k) => percent(passAtK[k]))],
    ["pass^k (all of k)", ...ks.map((k) => percent(passHatK[k]))],
  ];
  const short = ks.map((k) => tasksShortOfK[k] ?? 0);
  if (short.some(Boolean)) table.push(["tasks with under k grades", ...short.map(String)]);
  return [table];
}

function failures({ failureModes, rows, variant }: RunResult): Block[] {
  const scored = rows.filter((row) => variant !== "both" || row.variant === "dynamic");
  const lines = Object.entries(failureModes).flatMap(([mode, count]) => {
    const { id, diagnosis } = scored.find((row) => row.diagnosis?.mode === mode) ?? {};
    if (!diagnosis) return [];
    return [[mode, String(count), `${id}: ${diagnosis.reason}`]];
  });
  return lines.length > 0 ? [[["failure", "episodes", "for example"], ...lines]] : [];
}

function behaviour(run: RunResult): string {
  const { falseGiveUps, falseClaims, meanCalls, callsToRecover, usage, spent, waste } = run;
  const recovery = callsToRecover === null ? "" : `, ${callsToRecover.toFixed(1)} to recover`;
  const cost = usage.cost === undefined || spent ? "" : `, ${dollars(usage.cost)}`;
  const cached = usage.cachedTokens ? ` (${usage.cachedTokens} from the cache)` : "";
  const stops = Object.entries(run.stopReasons).map(([reason, count]) => `${count} ${reason}`);
  const lines = [
    `false give-ups ${falseGiveUps.count} of ${falseGiveUps.of}; ` +
      `false claims ${falseClaims.count} of ${falseClaims.of}`,
    `calls an episode ${meanCalls?.toFixed(1)}${recovery}`,
    typeof waste?.calls === "number" &&
      `a pass wastes ${waste.calls.toFixed(1)} calls and ${waste.minutes?.toFixed(1)} minutes`,
    waste?.undone && `writes that undo sound work: ${waste.undone.toFixed(2)} an episode`,
    run.guard &&
      `the guard made ${run.guard.meanReads?.toFixed(1)} reads an episode, and held a step in ${run.guard.held.count} of ${run.guard.held.of}`,
    `endings: ${stops.join(", ")}`,
    usage.promptTokens > 0 &&
      `tokens ${usage.promptTokens} in${cached}, ${usage.completionTokens} out${cost}`,
    spent &&
      `${describeSpent(spent)} in all, of which these episodes took ${dollars(usage.cost ?? 0)}`,
    run.withoutChecks && `passes of cases that have no check: ${run.withoutChecks}`,
    run.truncatedTurns > 0 && `replies cut off by the token cap: ${run.truncatedTurns}`,
    run.unparsedCalls > 0 && `replies with a tool call left in the text: ${run.unparsedCalls}`,
  ];
  return lines.filter(Boolean).join("\n");
}

/** The commonest of the messages that `of` finds in the episodes. */
function causes(
  title: string,
  rows: readonly EpisodeRow[],
  of: (row: EpisodeRow) => string[],
): Block[] {
  const found = new Map<string, { count: number; first: string }>();
  for (const row of rows) {
    for (const message of of(row).map((text) => text.slice(0, MAX_MESSAGE_LENGTH))) {
      const { count = 0, first = row.id } = found.get(message) ?? {};
      found.set(message, { count: count + 1, first });
    }
  }
  const commonest = [...found].sort((a, b) => b[1].count - a[1].count).slice(0, MAX_ERRORS_SHOWN);
  const lines = commonest.map(([message, { count, first }]) => [String(count), first, message]);
  return lines.length > 0 ? [[[title, "first episode", "cause"], ...lines]] : [];
}
