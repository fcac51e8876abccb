import { z } from "zod";
import { jsonObjectSchema } from "../json.ts";

// Loose objects, because some servers refuse a history that lacks their own fields.
const toolCallSchema = z.looseObject({
  id: z.string(),
  type: z.literal("function"),
  function: z.looseObject({ name: z.string(), arguments: z.string() }),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

const assistantMessageSchema = z.looseObject({
  role: z.literal("assistant"),
  content: z.string().nullable(),
  tool_calls: z.array(toolCallSchema).optional(),
});
export type AssistantMessage = z.infer<typeof assistantMessageSchema>;

/** A message in the form of OpenAI's chat API. */
export const messageSchema = z.discriminatedUnion("role", [
  z.object({ role: z.literal("system"), content: z.string() }),
  z.object({ role: z.literal("user"), content: z.string() }),
  assistantMessageSchema,
  z.object({ role: z.literal("tool"), tool_call_id: z.string(), content: z.string() }),
]);
export type Message = z.infer<typeof messageSchema>;

/** A tool as a chat API is told of it. */
export const chatToolSchema = z.object({
  type: z.literal("function"),
  function: z.object({ name: z.string(), description: z.string(), parameters: jsonObjectSchema }),
});
export type ChatTool = z.infer<typeof chatToolSchema>;

/** An assistant message as agents and servers really send it: any field may be absent. */
export const replySchema = z.looseObject({
  content: z.string().nullish(),
  tool_calls: z
    .array(
      z.looseObject({
        id: z.string().nullish(),
        function: z.looseObject({ name: z.string().nullish(), arguments: z.unknown().optional() }),
      }),
    )
    .nullish(),
});
export type Reply = z.infer<typeof replySchema>;
