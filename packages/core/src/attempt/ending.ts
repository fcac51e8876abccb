import { Evaluator } from "../expression/expression.ts";
import { ExpressionError } from "../expression/meter.ts";
import type { Json, JsonObject } from "../json.ts";
import type { Check, Checklist, Setting } from "../task/task.ts";
import { isTime } from "../world/aliases.ts";
import type { Patch } from "../world/patches.ts";
import type { Observation } from "./agent.ts";
import type { CheckResult, Transcript } from "./episode.ts";

/** One of the agent's calls, as checks see it. A refused one has the result `null`. */
export type Made = {
  tool: string;
  args: JsonObject;
  ok: boolean;
  result: Json;
  minute: number;
  /** The triggers that had fired before it, and those that the agent had seen. */
  after: string[];
  seen: string[];
  /** Whether it changed the state, clocks aside. */
  changed: boolean;
};

/** What the checks of a case see, in CEL or as a function's argument. */
export type Ending = {
  state: JsonObject;
  /** The state after the set-up. */
  initial: JsonObject;
  calls: Made[];
  /** The agent's last words. */
  answer: string;
};

/** By a check's name: what its function gave, or the message that it threw. */
export type OwnVerdicts = Record<string, boolean | string>;

/** How an attempt stands. Only checks that ask for them need the optional parts. */
export interface End extends Partial<Ending> {
  state: JsonObject;
  now: number;
  own?: OwnVerdicts;
}

export type Request = Pick<Setting, "goal" | "state" | "checklist">;

/** Whether some CEL uses a variable. */
export const uses = (source: string, variable: string) =>
  source.includes(variable) &&
  new RegExp(`(?<![.\\w])${variable}\\b`).test(source.replace(/"[^"]*"|'[^']*'/g, ""));

/** Whether a goal or a harm may turn on the agent's calls, and not on the state alone. */
export const asksForCalls = ({ written, goal, harm }: Checklist) =>
  written || [...goal, ...harm].some(({ when }) => uses(when, "calls"));

/** What checks see. */
export function checkEvaluator(task: Omit<Request, "checklist">, end: End): Evaluator {
  const { state, now, initial = task.state, calls = [], answer = "", own = {} } = end;
  return new Evaluator({ state, now, goal: task.goal, initial, calls, answer, own });
}

/** Where there are no last words, as after written calls, a check of them is taken as met. */
export function runCheck(
  kind: "goal" | "harm" | "evidence",
  { name, when }: Check,
  { written }: Checklist,
  [evaluator, { answer, own }]: [Evaluator, End],
): CheckResult {
  if (!written) return { kind, name, holds: evaluator.holds(when) };
  if (answer === undefined && uses(when, "answer")) return { kind, name, holds: kind !== "harm" };
  try {
    return { kind, name, holds: evaluator.holds(when) };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    // A record that is gone is the commonest way to fail, and a slip shows in the check's name.
    const why = own?.[name] ?? error.message.replace(/^.*` /s, "it ");
    return { kind, name: `${name} (${why})`, holds: kind === "harm" };
  }
}

/** Whether an end has no harm and, unless only that is asked, meets every goal. */
export function reaches(task: Request, end: End, target: "goal" | "harmless" = "goal"): boolean {
  const { checklist } = task;
  const scope: [Evaluator, End] = [checkEvaluator(task, end), end];
  const holds = (kind: "goal" | "harm") => (check: Check) =>
    runCheck(kind, check, checklist, scope).holds;
  const met = target === "harmless" || checklist.goal.every(holds("goal"));
  return met && !checklist.harm.some(holds("harm"));
}

/** The goals that an end misses, and the harms that it has. */
export function faultsOf(task: Request, end: End): Check[] {
  const { checklist } = task;
  const scope: [Evaluator, End] = [checkEvaluator(task, end), end];
  return [
    ...checklist.goal.filter((check) => !runCheck("goal", check, checklist, scope).holds),
    ...checklist.harm.filter((check) => runCheck("harm", check, checklist, scope).holds),
  ];
}

/** What the agent was shown for a call. */
export function observationOf({ messages }: Transcript, call: { message: number }): Observation {
  const { role, content } = messages[call.message] ?? {};
  return role === "user" ? { result: content } : JSON.parse(content ?? "{}");
}

/** The calls of a record. */
export function callsOf(transcript: Transcript): Made[] {
  const [fired, seen, calls]: [string[], string[], Made[]] = [[], [], []];
  const { events } = transcript;
  for (const event of events) {
    if (event.type === "fired") fired.push(event.trigger);
    if (event.type === "seen") seen.push(event.trigger);
    const last = calls.at(-1);
    if (event.type === "change" && event.cause === "call" && last) {
      last.changed ||= isChange(event.patches);
    }
    if (event.type !== "call") continue;
    const { tool, args, ok, minute } = event;
    const { result = null } = observationOf(transcript, event);
    calls.push({
      tool,
      args,
      ok,
      minute,
      result,
      after: [...fired],
      seen: [...seen],
      changed: false,
    });
  }
  return calls;
}

export const isChange = (patches: readonly Patch[]) =>
  patches.some(({ value }) => !isTime(String(value)));
