import {
  type Done,
  jsonObjectSchema,
  type Plan,
  type Planner,
  type Request,
  type Senses,
  toJson,
} from "@detour/core";
import { z } from "zod";
import { requestIn } from "../reading/request-in.ts";
import { isDecline, solve } from "./answer.ts";

/** How a query task tells the agent where its user is. */
const POSITION = /\n\n\(I am at (-?[\d.]+),(-?[\d.]+)\.\)$/;

async function understand({ query, time, ask }: Senses): Promise<Request | undefined> {
  const [, lat, lon] = POSITION.exec(query) ?? [];
  const at = {
    now: time(),
    here: lat === undefined ? undefined : { lat: Number(lat), lon: Number(lon) },
  };
  const text = query.replace(POSITION, "");
  const request = requestIn(text, at);
  return request?.unsaid
    ? requestIn(`${text} ${await ask("What is the destination?")}`, at)
    : request;
}

async function lookUp(request: Request, senses: Senses): Promise<Done | undefined> {
  const reading = solve(request);
  let step = reading.next();
  while (!step.done) {
    const { tool, args } = step.value;
    const heard = senses.setbacks().length;
    const result = await senses
      .read(tool, jsonObjectSchema.parse(toJson(args)), z.unknown())
      .catch((error) => {
        if (senses.setbacks().length === heard) throw error;
      });
    // A notice may tell of a change to what was just read.
    if (result !== undefined && senses.setbacks().length > heard) return lookUp(request, senses);
    step = reading.next(result);
  }
  return (
    step.value && { done: step.value.says, facts: jsonObjectSchema.parse(toJson(step.value.facts)) }
  );
}

/** Answers any request that the rules can read, with the tools alone. */
export const planner: Planner = async (senses) => {
  const request = await understand(senses);
  let isSettled = !request?.confirm;
  return async (): Promise<Plan> => {
    if (!request || isDecline(request)) return { infeasible: "I cannot do that with these tools." };
    const answer = await lookUp(request, senses);
    if (!answer) return { infeasible: "Nothing fits." };
    if (isSettled) return answer;
    isSettled = true;
    return {
      steps: (perform) =>
        perform("ask_user", { question: `${answer.done} Shall I go ahead?` }).then(() => answer),
    };
  };
};
