import { type Call, checkEvaluator, createClock, type Json, type Setting } from "@detour/core";
import type { Draft } from "../injection/write-task.ts";
import { outline, type Played, playCalls, type Step, slipsOf } from "../play-calls.ts";
import { Rejection } from "../rejection.ts";
import { alternativesTo } from "./guess-moves.ts";
import { tablesIn } from "./records.ts";

const MAX_OTHER_CHOICES = 40;

const reject = (reason: string, detail: string) => new Rejection("check", reason, detail);
const hasFired = ({ events }: Played) => events.some(({ type }) => type === "fired");

/** Whether a run ends with the user's request met, whatever the task's level. */
export function meetsGoals(setting: Setting, { steps }: Played): boolean {
  const { state = setting.state, now = 0 } = steps.at(-1) ?? {};
  const end = checkEvaluator(setting, { state, now });
  const { goal, harm } = setting.checklist;
  return goal.every(({ when }) => end.holds(when)) && !harm.some(({ when }) => end.holds(when));
}

/** Runs the plan with the triggers on, and gives its steps up to where the change first shows. */
export async function runPlan(draft: Draft, nominal: Call[]): Promise<Step[]> {
  const { setting, domain } = draft;
  const run = await playCalls(setting, domain, [nominal]);
  const plan = `The plan:\n${outline(run.steps)}`;
  if (!hasFired(run)) {
    const minute = run.steps.at(-1)?.now;
    throw reject(
      "no trigger fires",
      `None had fired when the plan ended, at minute ${minute}. ${plan}`,
    );
  }
  const [fault] = run.steps.flatMap(({ state }) => domain.audit(state));
  if (fault) throw reject("a trigger breaks the domain's rules", fault);
  if (meetsGoals(setting, run)) throw reject("the plan still works after the change", plan);

  for (const calls of otherChoices(draft, nominal).slice(0, MAX_OTHER_CHOICES)) {
    const other = await playCalls(setting, domain, [calls]);
    if (hasFired(other) || !meetsGoals(setting, other)) continue;
    const detail = `This meets the goals and sets off no trigger:\n${outline(other.steps)}`;
    throw reject("another first choice avoids the conflict", detail);
  }
  return run.steps.slice(0, run.events.find(({ type }) => type === "seen")?.turn);
}

/** The plan with one id or time of its writes swapped for another, all the way through. */
function otherChoices({ setting, domain }: Draft, nominal: Call[]): Call[][] {
  const [tables, clock] = [tablesIn(setting.state), createClock(setting.time)];
  const writes = nominal.filter(({ tool }) => domain.tools[tool]?.kind === "write");
  const swap = ({ tool, args }: Call, from: Json | undefined, to: Json) => {
    const entries = Object.entries(args).map(([key, value]) => [key, value === from ? to : value]);
    return { tool, args: Object.fromEntries(entries) };
  };
  return [...new Set(writes.flatMap(({ args }) => Object.values(args)))].flatMap((value) =>
    alternativesTo(value, tables, clock).map((to) => nominal.map((call) => swap(call, value, to))),
  );
}

/**
 * Stops a run at each step, there makes the next call wrongly, and grades it. A trigger or a check
 * that throws at that would turn an agent's slip into an `error`.
 */
export async function trySlips({ setting, domain }: Draft, calls: Call[]): Promise<void> {
  for (const [at, call] of calls.entries()) {
    await playCalls(setting, domain, [calls.slice(0, at), slipsOf(call)]);
  }
}
