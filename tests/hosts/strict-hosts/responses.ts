import type { Message } from "@detour/core";
import { z } from "zod";
import {
  type Counts,
  type Dress,
  demand,
  type Move,
  narrowSchema,
  pieces,
  sign,
} from "./strict-host.ts";

const text = z.string();
const status = text.optional();
const itemSchema = z.union([
  z.strictObject({ role: z.enum(["system", "user"]), content: text }),
  z.strictObject({
    type: z.literal("message"),
    role: z.literal("assistant"),
    id: text.optional(),
    status,
    content: z.union([text, z.array(z.looseObject({ type: z.literal("output_text"), text }))]),
  }),
  z.strictObject({
    type: z.literal("reasoning"),
    id: text,
    summary: z.array(z.strictObject({ type: z.literal("summary_text"), text })),
    encrypted_content: text,
  }),
  z.strictObject({
    type: z.literal("function_call"),
    id: text.optional(),
    status,
    call_id: text,
    name: text.regex(/^[\w-]+$/),
    arguments: text,
  }),
  z.strictObject({ type: z.literal("function_call_output"), call_id: text, output: text }),
]);
const requestSchema = z.strictObject({
  model: text,
  input: z.array(itemSchema),
  tools: z
    .array(
      z.strictObject({
        type: z.literal("function"),
        name: text,
        description: text,
        parameters: narrowSchema,
        strict: z.literal(false),
      }),
    )
    .optional(),
  store: z.literal(false),
  include: z.tuple([z.literal("reasoning.encrypted_content")]),
  prompt_cache_key: text.max(64).optional(),
  reasoning: z.strictObject({ effort: text }).optional(),
  max_output_tokens: z.number().min(16).optional(),
  stream: z.boolean().optional(),
});

function responseOf({ thought, text: said, calls }: Move, { prompt, cached, completion }: Counts) {
  const summary = [{ type: "summary_text", text: thought }];
  const content = [{ type: "output_text", text: said, annotations: [] }];
  const output = [
    { type: "reasoning", id: "rs_1", summary, encrypted_content: sign(thought), status: null },
    ...(said
      ? [{ type: "message", id: "msg_1", role: "assistant", status: "completed", content }]
      : []),
    ...calls.map(({ id, name, args }) => ({
      type: "function_call",
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: args,
      status: "completed",
    })),
  ];
  const usage = {
    input_tokens: prompt,
    output_tokens: completion,
    input_tokens_details: { cached_tokens: cached },
  };
  return { object: "response", model: "served", status: "completed", error: null, output, usage };
}

/** The Responses API with a reasoning model, which takes no temperature and no seed. */
export const responses: Dress = {
  path: "/responses",
  read(body, moves) {
    const messages: Message[] = [];
    const open = new Set<string>();
    let sealed: string | undefined;
    for (const item of requestSchema.parse(body).input) {
      if (!("type" in item)) messages.push(item);
      else if (item.type === "reasoning") sealed = item.encrypted_content;
      else if (item.type === "function_call") {
        const move = moves.get(item.call_id);
        demand(!move || sealed === sign(move.thought), "a call lacks its reasoning item");
        if (move) messages.push({ role: "assistant", content: null });
        open.add(item.call_id);
      } else if (item.type === "function_call_output") {
        demand(open.delete(item.call_id), "no call was found for an output");
        messages.push({ role: "tool", tool_call_id: item.call_id, content: item.output });
      }
    }
    demand(open.size === 0, "no output was found for a call");
    return { messages, wantsCache: true };
  },
  reply: responseOf,
  events(move, counts) {
    const response = responseOf(move, counts);
    return [
      {
        type: "response.created",
        response: { ...response, status: "in_progress", output: [], usage: null },
      },
      ...pieces(move.text).map((delta) => ({ type: "response.output_text.delta", delta })),
      ...response.output.map((item, at) => ({
        type: "response.output_item.done",
        output_index: at,
        item,
      })),
      { type: "response.completed", response },
    ];
  },
};
