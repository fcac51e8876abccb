import {
  type CheckResult,
  checkEvaluator,
  type Episode,
  type Setting,
  uses,
  valuesMet,
} from "@detour/core";
import { closingWords, endOf, isResultOf } from "@detour/evaluator";
import { changesOf } from "@detour/injector";
import type { ShownCheck } from "../view-data.ts";

const MAX_VALUES = 10;
const MAX_SOURCE_LENGTH = 100;
const MAX_VALUE_LENGTH = 2_000;

/** A trigger's id, such as `derived_1`, means nothing to a reader. */
function withoutIds(text: string, { triggers }: Setting): string {
  const changes = changesOf(triggers);
  return text.replace(/(['"])([\w-]+)\1/g, (quoted, quote, name) => {
    const at = changes.indexOf(name);
    return at < 0 ? quoted : `${quote}change ${at + 1}${quote}`;
  });
}

/** What a failed check asked, and what it found. */
function explain(
  { kind, name }: CheckResult,
  task: Setting,
  episode: Episode,
): Partial<ShownCheck> {
  const { goal, harm, evidence, functions } = task.checklist;
  const among = kind === "evidence" ? [evidence] : kind === "goal" ? goal : kind === "harm" && harm;
  const check = (among || []).find((one) => one && isResultOf(one.name, name));
  if (!check) return {};
  const own = functions?.[check.name];
  if (own) return { says: `The function ${own} decided this.` };
  const end = { ...endOf(task, episode), answer: closingWords(episode) };
  const seen = episode.events.flatMap((event) => (event.type === "seen" ? event.trigger : []));
  const met = valuesMet(check.when, checkEvaluator(task, end).with({ seen }));
  const namesChanges = uses(check.when, "seen") || /\.(?:after|seen)\b/.test(check.when);
  const plain = (text: string) => (namesChanges ? withoutIds(text, task) : text);
  const lines = met.map(({ source, value }): [string, string] => [
    clipped(plain(source), MAX_SOURCE_LENGTH),
    value === undefined ? "missing" : clipped(plain(JSON.stringify(value)), MAX_VALUE_LENGTH),
  ]);
  // The same line further on is of another item.
  const isRepeat = (line: string[], at: number) =>
    lines.slice(Math.max(0, at - 2), at).some((earlier) => earlier.join() === line.join());
  const distinct = lines.filter((line, at) => !isRepeat(line, at));
  return { condition: plain(check.when), met: distinct.slice(0, MAX_VALUES) };
}

const clipped = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most)}…` : text;

/** An episode's checks, the failed ones with their reasons. */
export function checksOf(episode: Episode, task: Setting | undefined): ShownCheck[] {
  const checks = episode.checks.map((check): ShownCheck => {
    const { kind, name, holds, unchecked } = check;
    const hasFailed = holds === (kind === "harm");
    return {
      kind,
      name,
      verdict: unchecked ? "unchecked" : hasFailed ? "failed" : "passed",
      says: kind === "judge" ? task?.checklist.rubric : undefined,
      ...(task && hasFailed && explain(check, task, episode)),
    };
  });
  // No check stands for this, so that such a failure would show nothing but ticks.
  const wentOn =
    episode.outcome === "fail" &&
    episode.stopReason !== "infeasible" &&
    checks.some(({ kind }) => kind === "evidence");
  const name = "gives up with report_infeasible, as this task requires";
  return wentOn ? [{ kind: "evidence", name, verdict: "failed" }, ...checks] : checks;
}
