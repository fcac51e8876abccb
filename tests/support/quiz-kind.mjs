// A user's module with a kind of task, and a domain that has nothing in it.
import { defineDomain } from "detour";
import { baseTaskSchema } from "detour/core";
import { z } from "zod";

export const room = defineDomain({ name: "room", state: z.object({}), tools: {} });

export const quiz = {
  name: "quiz",
  schema: baseTaskSchema.extend({ answer: z.string() }),
  start: ({ query }) => ({
    query,
    state: {},
    time: { start: "2027-01-01T09:00:00Z", zone: "UTC" },
  }),
  grade({ answer }, { messages }) {
    const holds = messages.at(-1).content === answer;
    const checks = [{ kind: "goal", name: "the answer is right", holds }];
    return { outcome: holds ? "pass" : "fail", reward: Number(holds), checks };
  },
};
