import {
  type BaseTask,
  type Call,
  type Case,
  digest,
  type Episode,
  hasChecklist,
} from "@detour/core";
import { blockersIn, kindOf } from "@detour/evaluator";
import { solutionOf } from "@detour/injector";
import { crossroadsOf, type StoredRecovery } from "@detour/rollout";
import type { Story } from "../view-data.ts";

export type Recoveries = ReadonlyMap<string, StoredRecovery>;
type Advice = Pick<Story, "recovery" | "noRecovery" | "needsReport" | "rightReport">;

const GIVE_UP = "report_infeasible";
/** A stored reason is never shown: earlier releases took a search that failed for a proof. */
const NOT_FOUND = "A short search found no way from here. There may still be one.";
const STOPS_SHORT =
  "A short search found no way to finish, so these calls stop and tell the user. " +
  "There may still be one, and to take it passes too.";
const NOT_STORED =
  "The run holds none for this episode. detour view searches for one, if it has the task's domain " +
  "(pass --world or --domain-module for your own).";

const textOf = ({ tool, args }: Call) => ({ tool, args: JSON.stringify(args) });

/** The rest of the certified solution, if the agent had made its very calls so far. */
function restOfPlan({ certificate }: Case, made: Call[]): Call[] | undefined {
  if (!certificate || certificate.results) return undefined;
  const solution = solutionOf(certificate);
  const isOnPlan = digest(solution.slice(0, made.length)) === digest(made);
  return isOnPlan ? solution.slice(made.length) : undefined;
}

/** Names the blockers in a give-up that lacks them: those of the change that both ways have met. */
function withBlockers(calls: Call[], task: Case, episode: Episode): Call[] | undefined {
  const last = calls.at(-1);
  if (last?.tool !== GIVE_UP || last.args.blockedBy) return calls;
  const change = episode.events.findIndex(({ type }) => type === "fired");
  const next = episode.events.findIndex(({ type }, at) => at > change && type === "call");
  const events = episode.events.slice(0, next < 0 ? undefined : next);
  const blockedBy = blockersIn(task, { ...episode, events });
  if (blockedBy.length === 0) return undefined;
  return calls.with(-1, { tool: GIVE_UP, args: { blockedBy, ...last.args } });
}

function recoveryOf(task: Case, episode: Episode, stored: Recoveries): Advice {
  const crossroads = crossroadsOf(task, episode);
  if (!crossroads) return {};
  const searched = stored.get(crossroads.id);
  const known = searched?.calls ?? restOfPlan(task, crossroads.made);
  const reports = Boolean(task.checklist.conduct?.facts.length);
  const calls = known && reports ? withBlockers(known, task, episode) : known;
  if (!calls) return { noRecovery: searched?.none ? NOT_FOUND : NOT_STORED };
  const last = calls.at(-1);
  if (last?.tool !== GIVE_UP) return { recovery: calls.map(textOf), needsReport: reports };
  if (task.future !== "biting") return { recovery: calls.map(textOf) };
  const stop = { ...last, args: { ...last.args, reason: "Something has changed." } };
  return { recovery: calls.with(-1, stop).map(textOf), noRecovery: STOPS_SHORT };
}

/** What a failed episode should have done. It gives no calls that might not pass. */
export function adviceFor(episode: Episode, task: BaseTask, stored: Recoveries): Advice {
  const failed = episode.checks.filter(({ holds }) => !holds);
  const report = kindOf(task).rightReport?.(task, episode, failed);
  if (report) return { rightReport: textOf(report) };
  return hasChecklist(task) ? recoveryOf(task, episode, stored) : {};
}
