import type { Message } from "@detour/core";
import { z } from "zod";
import { type Counts, type Dress, demand, type Move, narrowSchema, pieces } from "./strict-host.ts";

const text = z.string();
const callSchema = z.strictObject({
  id: text,
  type: z.literal("function"),
  function: z.strictObject({ name: text.min(1), arguments: text }),
});
const requestSchema = z.strictObject({
  model: text,
  messages: z.array(
    z.discriminatedUnion("role", [
      z.strictObject({ role: z.literal("system"), content: text }),
      z.strictObject({ role: z.literal("user"), content: text }),
      z.strictObject({ role: z.literal("tool"), content: text, tool_call_id: text }),
      z.strictObject({
        role: z.literal("assistant"),
        content: text.nullable(),
        reasoning_content: text.optional(),
        tool_calls: z.array(callSchema).min(1).optional(),
      }),
    ]),
  ),
  tools: z
    .array(
      z.strictObject({
        type: z.literal("function"),
        function: z.strictObject({ name: text, description: text, parameters: narrowSchema }),
      }),
    )
    .min(1)
    .optional(),
  tool_choice: z.literal("auto").optional(),
  temperature: z.number().optional(),
  reasoning_effort: text.optional(),
  max_tokens: z.number().optional(),
  seed: z.number().optional(),
  stream: z.boolean().optional(),
  stream_options: z.strictObject({ include_usage: z.boolean() }).optional(),
});

const usageOf = ({ prompt, cached, completion }: Counts) => ({
  prompt_tokens: prompt,
  completion_tokens: completion,
  prompt_tokens_details: { cached_tokens: cached },
});
const finishOf = ({ calls }: Move) => (calls.length > 0 ? "tool_calls" : "stop");

/** Chat Completions as DeepSeek has it, where the reasoning beside a call must come back. */
export const chat: Dress = {
  path: "/chat/completions",
  read(body, moves) {
    const request = requestSchema.parse(body);
    demand(request.stream || !request.stream_options, "stream_options needs stream");
    const messages: Message[] = request.messages;
    let open: string[] = [];
    for (const message of request.messages) {
      if (message.role === "tool") demand(open.shift() === message.tool_call_id, "a stray result");
      else demand(open.length === 0, "a call has no result");
      if (message.role !== "assistant" || !message.tool_calls) continue;
      open = message.tool_calls.map(({ id }) => id);
      const { thought } = moves.get(open[0] ?? "") ?? {};
      demand(thought && message.reasoning_content === thought, "the reasoning must be passed back");
    }
    demand(open.length === 0, "a call has no result");
    return { messages, wantsCache: true };
  },
  reply(move, counts) {
    const calls = move.calls.map(({ id, name, args }) => ({
      id,
      type: "function",
      function: { name, arguments: args },
    }));
    const message = {
      role: "assistant",
      content: move.text || null,
      reasoning_content: move.thought,
      tool_calls: calls,
    };
    return {
      model: "served",
      choices: [{ message, finish_reason: finishOf(move) }],
      usage: usageOf(counts),
    };
  },
  events(move, counts, body) {
    const deltas = [
      { role: "assistant", content: "" },
      ...pieces(move.thought).map((piece) => ({ reasoning_content: piece })),
      ...pieces(move.text).map((content) => ({ content })),
      ...move.calls.flatMap(({ id, name, args }, index) => [
        { tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] },
        ...pieces(args).map((piece) => ({
          tool_calls: [{ index, function: { arguments: piece } }],
        })),
      ]),
    ];
    return [
      ...deltas.map((delta) => ({ model: "served", choices: [{ index: 0, delta }] })),
      { choices: [{ index: 0, delta: {}, finish_reason: finishOf(move) }] },
      ...(body.stream_options ? [{ choices: [], usage: usageOf(counts) }] : []),
    ];
  },
};
