import { z } from "zod";
import { formatVersion } from "../files/format-version.ts";
import { jsonObjectSchema } from "../json.ts";
import { variantSchema } from "../task/task.ts";
import { changeEventSchema, guardEventSchema, triggerEventSchema } from "../world/environment.ts";
import { usageSchema } from "./agent.ts";
import { chatToolSchema, messageSchema } from "./messages.ts";

/** The agent's message that an event belongs to, from 1. */
const turn = z.number().int();

const callEventSchema = z.object({
  type: z.literal("call"),
  turn,
  minute: z.number(),
  tool: z.string(),
  /** `other` is a built-in tool, or one that does not exist. */
  kind: z.enum(["read", "write", "other"]),
  args: jsonObjectSchema,
  /** The arguments as written, where they were not a JSON object. */
  raw: z.string().optional(),
  ok: z.boolean(),
  /** The index of the message that holds the result: a tool's, or a written turn of the user. */
  message: z.number().int(),
});
export type CallEvent = z.infer<typeof callEventSchema>;

const turnEventSchema = z.object({
  type: z.literal("turn"),
  turn,
  minute: z.number(),
  finishReason: z.string().optional(),
  usage: usageSchema.optional(),
  policy: z.string().optional(),
});

export const eventSchema = z.discriminatedUnion("type", [
  turnEventSchema,
  callEventSchema,
  changeEventSchema.extend({ turn }),
  triggerEventSchema.extend({ turn }),
  guardEventSchema.extend({ turn }),
]);
export type EpisodeEvent = z.infer<typeof eventSchema>;

const stopReasonSchema = z.enum([
  "answered",
  "infeasible",
  "truncated",
  "context_overflow",
  "turn_limit",
  "token_limit",
  "time_limit",
  "crashed",
  "error",
]);
export type StopReason = z.infer<typeof stopReasonSchema>;

export const checkResultSchema = z.object({
  /** `words` is a verdict of format 2 on an episode's last words. It stands as it was stored. */
  kind: z.enum(["goal", "harm", "evidence", "judge", "answer", "report", "words"]),
  name: z.string(),
  holds: z.boolean(),
  /** From 0 to 1, for a part of a rubric. */
  score: z.number().optional(),
  /** In format 2: no rule could be sure of these words, so they were passed. */
  unchecked: z.literal(true).optional(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

const wasteSchema = z.object({
  /** Beyond the shortest known way. */
  calls: z.number(),
  minutes: z.number(),
  /** Writes that undid sound work. */
  undone: z.number(),
});
export type Waste = z.infer<typeof wasteSchema>;

const conversationSchema = z.object({
  messages: z.array(messageSchema),
  tools: z.array(chatToolSchema),
});
export type Conversation = z.infer<typeof conversationSchema>;

export const episodeSchema = z.object({
  /** 3 adds `own`, `retried` and the stop reason `crashed`. */
  format: formatVersion(1, 3),
  id: z.string(),
  taskId: z.string(),
  variant: variantSchema,
  /** From 0. */
  trial: z.number().int(),
  /** `error` is a failure of ours or of a server. It has no reward, and is never a `fail`. */
  outcome: z.enum(["pass", "fail", "error"]),
  reward: z.number().nullable(),
  checks: z.array(checkResultSchema),
  /** What a world's check functions gave, so that it can be graded again without them. */
  own: z.record(z.string(), z.union([z.boolean(), z.string()])).optional(),
  /** For a task that has a future. */
  waste: wasteSchema.optional(),
  stopReason: stopReasonSchema,
  /** Why it broke off, or what the agent crashed with. */
  error: z.string().optional(),
  /** The errors of earlier tries, oldest first. */
  retried: z.array(z.string()).optional(),
  /** The simulated minute at which it ended. */
  minute: z.number(),
  messages: z.array(messageSchema),
  events: z.array(eventSchema),
  tools: z.array(chatToolSchema),
  /** What a relayed agent and its model said to each other. It is exported, and never graded. */
  prompts: z.array(conversationSchema).optional(),
  /** What a simulated user and a judge used. The agent's usage is in its turns. */
  overhead: usageSchema.optional(),
});
export type Episode = z.infer<typeof episodeSchema>;

/** What happened in an attempt: all that grading needs beside the task. */
export type Transcript = Pick<
  Episode,
  "variant" | "stopReason" | "minute" | "messages" | "events" | "own"
>;
