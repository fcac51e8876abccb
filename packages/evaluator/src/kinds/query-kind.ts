import { type QueryTask, queryTaskSchema, type Transcript } from "@detour/core";
import { factsAskedBy, isDecline } from "@detour/tools";
import { closingWords } from "../grade/closing-words.ts";
import { gradeRequest, rightAnswer } from "../grade/grade-request.ts";
import { gradeByRubric, RUBRIC } from "../judge/query-rubric.ts";
import type { TaskKind } from "./task-kind.ts";

function startOf({ time, place, query, context, user, state, triggers, request }: QueryTask) {
  const position = place && `(I am at ${place.lat},${place.lon}.)`;
  return {
    time,
    query: [query, context, position].filter(Boolean).join("\n\n"),
    user,
    state: place ? { ...state, here: place } : state,
    triggers,
    facts: request && factsAskedBy(request),
  };
}

const exactly = (task: QueryTask, record: Transcript) =>
  task.request && gradeRequest(task.request, startOf(task), record);

/** A query with a time and a place. Code grades the facts of its request, and a judge its words. */
export const queryKind: TaskKind<QueryTask> = {
  name: "query",
  schema: queryTaskSchema,
  grader: "request",
  start: startOf,
  needsJudge: ({ request }) =>
    request
      ? undefined
      : "has no computed answer (detour tasks seed keeps only the queries that have one)",
  question(task, record) {
    const isSettled =
      (task.request && isDecline(task.request)) || exactly(task, record)?.outcome === "fail";
    return isSettled || closingWords(record).trim() === "" ? undefined : RUBRIC;
  },
  rightReport: (task, record, failed) =>
    task.request && failed.some(({ kind }) => kind === "answer")
      ? rightAnswer(task.request, startOf(task), record)
      : undefined,
  grade(task, record, verdict) {
    const exact = exactly(task, record);
    if (exact && (exact.outcome === "fail" || verdict.length === 0)) return exact;
    if (verdict.length === 0)
      return {
        outcome: "fail",
        reward: 0,
        checks: [{ kind: "answer", name: "answers", holds: false }],
      };
    return { ...gradeByRubric(task, verdict), checks: [...(exact?.checks ?? []), ...verdict] };
  },
};
