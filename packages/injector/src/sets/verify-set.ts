import { type Domain, digest, InputError, rehearsing, type Task } from "@detour/core";
import { domainOf } from "../attempt/start-attempt.ts";
import { solutionOf } from "../certify/certify.ts";
import { demand, replay } from "../certify/replay.ts";
import { inRehearsal } from "../tasks/verify-task.ts";

/** All that an agent can know of a task before anything changes. */
function openingOf({ domain, time, query, user, state, goal, checklist }: Task): string {
  return digest([domain, time, query, user, state, goal, checklist.conduct?.facts]);
}

/** Demands that the tasks have one start, and that none of their solutions passes them all. */
export async function checkSet(tasks: readonly Task[], domain: Domain): Promise<void> {
  demand(new Set(tasks.map(openingOf)).size === 1, "its tasks do not have one start");
  demand(tasks.length > 1, "it has only one task");
  for (const own of tasks) {
    const { id, certificate } = await inRehearsal(own, domain);
    let passesAll = true;
    for (const other of tasks.filter((task) => task.id !== id).toReversed()) {
      passesAll &&= (await replay(other, domain, solutionOf(certificate))).outcome === "pass";
    }
    demand(!passesAll, `the solution of ${id} passes all its tasks`);
  }
}

/** Gives the reason why the tasks are no set, if there is one. `verifyTask` checks each alone. */
export async function verifySet(
  tasks: readonly Task[],
  domains: readonly Domain[],
): Promise<string | undefined> {
  try {
    const [first] = tasks;
    demand(first, "it has no task");
    await rehearsing(domainOf(first, domains), (domain) => checkSet(tasks, domain));
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
