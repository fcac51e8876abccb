import {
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
import { ENDS_WITH_A_REPORT, type Grade, stateAfter } from "./grade.ts";

const answered = (name: string, holds: boolean): CheckResult => ({ kind: "answer", name, holds });

function checksOf(
  request: Request,
  task: Pick<QueryTask, "time"> & Pick<Setting, "state">,
  record: Transcript,
): CheckResult[] {
  const report = reportIn(record);
  const gaveUp = record.stopReason === "infeasible";
  if (isDecline(request)) return [answered("declines what no tool can do", gaveUp)];
  if (!report) return [answered(ENDS_WITH_A_REPORT, false)];

  // A task may leave out the maps that a change adds to.
  const state = jsonObjectSchema.parse(toJson(atlasState.parse(task.state)));
  const truth = truthOf(task.time, stateAfter({ state }, record.events), record.minute);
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
  const { facts } = report.args;
  const limits = checkRequest(request, isJsonObject(facts) ? facts : {}, truth);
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
