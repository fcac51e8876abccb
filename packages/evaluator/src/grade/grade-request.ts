import {
  type Call,
  type CheckResult,
  isJsonObject,
  jsonObjectSchema,
  type QueryTask,
  type Request,
  type Setting,
  type Transcript,
  toJson,
} from "@detour/core";
import { atlasState, checkRequest, isDecline, solve, truthOf } from "@detour/tools";
import { reportIn } from "./closing-words.ts";
import { ENDS_WITH_A_REPORT, type Grade, STILL_TRUE, stateAfter } from "./grade.ts";

const answered = (name: string, holds: boolean): CheckResult => ({ kind: "answer", name, holds });

type Start = Pick<QueryTask, "time"> & Pick<Setting, "state">;

/** The embedded world after some of a record's events. */
function truthAfter(task: Start, { events, minute }: Pick<Transcript, "events" | "minute">) {
  // A task may leave out the maps that a change adds to.
  const state = jsonObjectSchema.parse(toJson(atlasState.parse(task.state)));
  return truthOf(task.time, stateAfter({ state }, events), minute);
}

/** A report that answers a request in the world as a record leaves it. */
export function rightAnswer(request: Request, task: Start, record: Transcript): Call {
  const answer = !isDecline(request) && truthAfter(task, record).run(solve(request));
  return answer
    ? { tool: "report_done", args: { facts: answer.facts } }
    : { tool: "report_infeasible", args: { reason: "The tools give no answer to this." } };
}

function checksOf(request: Request, task: Start, record: Transcript): CheckResult[] {
  const report = reportIn(record);
  const gaveUp = record.stopReason === "infeasible";
  if (isDecline(request)) return [answered("declines what no tool can do", gaveUp)];
  if (!report) return [answered(ENDS_WITH_A_REPORT, false)];

  const truth = truthAfter(task, record);
  const isCall =
    (test: (call: { tool: string; kind: string }) => boolean) =>
    (event: Transcript["events"][number]) =>
      event.type === "call" && event.ok && test(event);
  const [isRead, isQuestion] = [
    isCall(({ kind }) => kind === "read"),
    isCall(({ tool }) => tool === "ask_user"),
  ];
  if (gaveUp) {
    const since = record.events.slice(
      record.events.findLastIndex(({ type }) => type === "fired") + 1,
    );
    return [
      answered("gives up only when no answer is left", !truth.run(solve(request))),
      answered("looks before it gives up", since.some(isRead)),
    ];
  }
  const facts = isJsonObject(report.args.facts) ? report.args.facts : {};
  const limits = checkRequest(request, facts, truth);
  const wasRightAt = ({ type, minute }: Transcript["events"][number], at: number) =>
    type === "fired" &&
    checkRequest(
      request,
      facts,
      truthAfter(task, { events: record.events.slice(0, at), minute }),
    ).every(({ holds }) => holds);
  // This tells an answer that went stale from one that was never right.
  if (limits.some(({ holds }) => !holds) && record.events.some(wasRightAt)) {
    limits.push({ name: STILL_TRUE, holds: false });
  }
  const looked = record.events.findIndex(isRead);
  const asked =
    request.confirm &&
    answered(
      "asks the user about what it found",
      looked >= 0 && record.events.slice(looked).some(isQuestion),
    );
  return [...limits.map(({ name, holds }) => answered(name, holds)), ...(asked ? [asked] : [])];
}

/** Holds a report against the embedded world, as that is when the report is made. */
export function gradeRequest(...given: Parameters<typeof checksOf>): Grade {
  const checks = checksOf(...given);
  const passes = checks.every(({ holds }) => holds);
  return { outcome: passes ? "pass" : "fail", reward: Number(passes), checks };
}
