import { z } from "zod";
import { formatVersion } from "../files/format-version.ts";
import { jsonObjectSchema } from "../json.ts";
import { taskTimeSchema } from "../world/clock.ts";
import { requestSchema } from "./request.ts";
import { FUTURES, seedQuerySchema, type Task, userProfileSchema } from "./task.ts";
import { triggersSchema } from "./trigger.ts";

export const queryTaskSchema = z.strictObject({
  /** 3 for a task that has a request. */
  format: formatVersion(1, 2, 3),
  kind: z.literal("query"),
  id: z.string().min(1).max(200),
  domain: z.strictObject({ name: z.string(), version: z.number().int() }),
  time: taskTimeSchema,
  /** Where the user is. The domain gets it as `state.here`. */
  place: z
    .strictObject({ lat: z.number().min(-90).max(90), lon: z.number().min(-180).max(180) })
    .optional(),
  query: z.string().trim().min(1),
  /** What else the agent is told of the user's situation. */
  context: z.string().optional(),
  intent: z.string().optional(),
  /** -1 cannot be done with the tools, 0 needs none, and 1 to 5 need them. The default is 1. */
  difficulty: z.number().int().min(-1).max(5).default(1),
  /** What the query asks for. Without it, only a judge can grade the task. */
  request: requestSchema.optional(),
  /** The right answers of format 2. They are kept as stored, and a request takes their place. */
  expected: jsonObjectSchema.optional(),
  set: z.string().min(1).max(200).optional(),
  setSize: z.number().int().min(2).optional(),
  family: z.string().optional(),
  future: z.enum(FUTURES).optional(),
  seedQuery: seedQuerySchema.optional(),
  user: userProfileSchema.default({ persona: "A traveller.", facts: [] }),
  state: jsonObjectSchema.default({}),
  triggers: triggersSchema.default([]),
});

/** A query with a time and a place. It has no checklist: its answer is what is graded. */
export type QueryTask = z.infer<typeof queryTaskSchema> & { level?: never; conflict?: never };

/** A task of either built-in kind. */
export type AnyTask = Task | QueryTask;
