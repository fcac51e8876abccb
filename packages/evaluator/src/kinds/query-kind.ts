import { type QueryTask, queryTaskSchema } from "@detour/core";
import { answerOf, gradeAnswer } from "../query/grade-answer.ts";
import { gradeByRubric, RUBRIC } from "../query/rubric.ts";
import type { TaskKind } from "./task-kind.ts";

/** A query with a time and a place. A judge grades the answer to one that needs tools. */
export const queryKind: TaskKind<QueryTask> = {
  name: "query",
  schema: queryTaskSchema,
  grader: "grounding",

  start({ time, place, query, context, user, state, triggers }) {
    const position = place && `(I am at ${place.lat},${place.lon}.)`;
    return {
      time,
      query: [query, context, position].filter(Boolean).join("\n\n"),
      user,
      state: place ? { ...state, here: place } : state,
      triggers,
    };
  },

  question: ({ difficulty }, transcript) =>
    difficulty > 0 && answerOf(transcript) !== "" ? RUBRIC : undefined,

  grade: (task, transcript, verdict) =>
    verdict.length > 0 && task.difficulty > 0
      ? gradeByRubric(task, verdict)
      : gradeAnswer(task, transcript),
};
