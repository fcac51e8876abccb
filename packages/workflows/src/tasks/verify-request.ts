import type { JsonObject, QueryTask, Request } from "@detour/core";
import { kindOf, settingOf } from "@detour/evaluator";
import { openWorld } from "@detour/injector";
import { atlas, checkRequest, isDecline, solve, truthOf } from "@detour/tools";

/** Why a request's task is unsound, if it is: its changes must do to the answer what its future says. */
export async function verifyRequest(
  task: QueryTask,
  request: Request,
): Promise<string | undefined> {
  if (isDecline(request)) return undefined;
  const setting = settingOf(task, kindOf(task));
  const world = await openWorld(setting, atlas, { sightings: false });
  for (const trigger of task.triggers) await world.strike(trigger);
  const [before, after] = [truthOf(task.time, setting.state), truthOf(task.time, world.state)];
  await world.close();

  const [first, last] = [before.run(solve(request)), after.run(solve(request))];
  const holds = (facts: JsonObject) => checkRequest(request, facts, after).every((it) => it.holds);
  if (!first) return "it has no answer at the start";
  if (task.future === "fatal") return last && "an answer is left";
  if (!last || !holds(last.facts)) return "no answer that holds is left";
  const isMisnamed = task.future && holds(first.facts) === (task.future === "biting");
  return isMisnamed ? `its change is not ${task.future}` : undefined;
}
