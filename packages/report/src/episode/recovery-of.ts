import { type Call, type Case, digest, type Episode } from "@detour/core";
import { solutionOf } from "@detour/injector";
import { crossroadsOf, type StoredRecovery } from "@detour/rollout";
import type { Story } from "../view-data.ts";

export type Recoveries = ReadonlyMap<string, StoredRecovery>;

const PLANS_DIFFER =
  "The agent's calls differ from the task's certified plan, so that plan's recovery may not work " +
  "here, and the run holds none for this episode.";

const textsOf = (calls: Call[]) =>
  calls.map(({ tool, args }) => ({ tool, args: JSON.stringify(args) }));

/** What would have passed after a failed episode's first change. It gives no calls that might not. */
export function recoveryOf(
  task: Case,
  episode: Episode,
  stored: Recoveries,
): Pick<Story, "recovery" | "noRecovery"> {
  const crossroads = crossroadsOf(task, episode);
  if (!crossroads) return {};
  const { id, made } = crossroads;
  const { calls, none } = stored.get(id) ?? {};
  if (calls) return { recovery: textsOf(calls) };
  if (none) return { noRecovery: `No recovery is known from here: ${none}.` };
  if (!task.certificate || task.certificate.results) return {};
  const solution = solutionOf(task.certificate);
  const isOnPlan = digest(solution.slice(0, made.length)) === digest(made);
  return isOnPlan
    ? { recovery: textsOf(solution.slice(made.length)) }
    : { noRecovery: PLANS_DIFFER };
}
