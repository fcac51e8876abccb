import {
  type QueryTask,
  queryTaskSchema,
  type Request,
  toJson,
  type UserProfile,
} from "@detour/core";
import { destinationOf } from "../reading/ground-query.ts";
import { difficultyOf } from "./answer.ts";

/** What the user tells one who asks: what the query leaves out, or leaves to the time and the place. */
function profileOf({ parts, unsaid, confirm }: Request): UserProfile {
  const fact = (topic: string, keywords: string, answer: string) => ({
    topic,
    keywords: keywords.split(" "),
    answer,
  });
  const facts = parts.flatMap((part) => [
    ...(unsaid && "to" in part && part.to
      ? [fact("where to", "where destination city going 哪 目的地", destinationOf(part.to))]
      : []),
    ...(Object.values(part).includes("here")
      ? [
          fact(
            "where I am",
            "from start near location area city 出发 位置 城市",
            "Start from where I am.",
          ),
        ]
      : []),
    ...("date" in part && part.date
      ? [fact("the day", "when date day 哪天 日期 时候", `On ${part.date}.`)]
      : []),
  ]);
  const distinct = [...new Map(facts.map((one) => [one.topic, one])).values()];
  const turns = confirm && ["Yes, go ahead."];
  // The planner's question is no question of fact, so one who must confirm tells nothing else.
  return { persona: "A traveller.", facts: confirm ? [] : distinct, turns };
}

/** A query task with its request, and all that follows from that. */
export function withRequest(task: QueryTask, request: Request): QueryTask {
  const [profile, own] = [profileOf(request), task.user];
  const user = { ...profile, ...own, facts: [...own.facts, ...profile.facts] };
  const family = request.parts.map(({ kind }) => kind).join("+");
  return queryTaskSchema.parse(
    toJson({ ...task, format: 3, request, user, family, difficulty: difficultyOf(request) }),
  );
}
