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
const id = text.regex(/^[\w-]+$/);
const mark = z.strictObject({ type: z.literal("ephemeral") }).optional();
const textSchema = z.strictObject({
  type: z.literal("text"),
  text: text.regex(/\S/),
  cache_control: mark,
});
const blockSchema = z.discriminatedUnion("type", [
  textSchema,
  z.strictObject({ type: z.literal("thinking"), thinking: text, signature: text }),
  z.strictObject({ type: z.literal("redacted_thinking"), data: text }),
  z.strictObject({ type: z.literal("tool_use"), id, name: id, input: z.record(text, z.unknown()) }),
  z.strictObject({
    type: z.literal("tool_result"),
    tool_use_id: id,
    content: text,
    cache_control: mark,
  }),
]);
const requestSchema = z.strictObject({
  model: text,
  max_tokens: z.number(),
  system: z.array(textSchema).min(1).optional(),
  messages: z.array(
    z.strictObject({ role: z.enum(["user", "assistant"]), content: z.array(blockSchema).min(1) }),
  ),
  tools: z
    .array(
      z.strictObject({
        name: id,
        description: text,
        input_schema: narrowSchema,
        cache_control: mark,
      }),
    )
    .optional(),
  thinking: z.strictObject({ type: z.literal("adaptive") }).optional(),
  output_config: z.strictObject({ effort: text }).optional(),
  stream: z.boolean().optional(),
});

function messageOf({ thought, text: said, calls }: Move, { prompt, cached, completion }: Counts) {
  const content: Record<string, unknown>[] = [
    { type: "thinking", thinking: thought, signature: sign(thought) },
    { type: "redacted_thinking", data: sign(`hidden ${thought}`) },
    { type: "text", text: said },
    ...calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: JSON.parse(args) })),
  ];
  const usage = {
    input_tokens: prompt - cached,
    cache_read_input_tokens: cached,
    output_tokens: completion,
  };
  const stop = calls.length > 0 ? "tool_use" : "end_turn";
  return { type: "message", role: "assistant", model: "served", content, stop_reason: stop, usage };
}

function eventsOfBlock(block: Record<string, unknown>, index: number): object[] {
  const start = { ...block };
  const deltas = [
    ["thinking", "thinking_delta", "thinking"],
    ["signature", "signature_delta", "signature"],
    ["text", "text_delta", "text"],
    ["input", "input_json_delta", "partial_json"],
  ].flatMap(([field = "", type, name = ""]) => {
    const value = block[field];
    if (value === undefined) return [];
    start[field] = typeof value === "string" ? "" : {};
    const whole = typeof value === "string" ? value : JSON.stringify(value).replace(/^\{\}$/, "");
    return ["", ...pieces(whole)].map((piece) => ({ type, [name]: piece }));
  });
  return [
    { type: "content_block_start", index, content_block: start },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

/** The Messages API with thinking on. It caches only where a request is marked. */
export const anthropic: Dress = {
  path: "/messages",
  read(body, moves) {
    const { system = [], messages: turns } = requestSchema.parse(body);
    demand(JSON.stringify(body).split('"cache_control"').length <= 5, "more than four marks");
    const messages = system.map(({ text: content }): Message => ({ role: "system", content }));
    let open: string[] = [];
    for (const [at, { role, content }] of turns.entries()) {
      demand(role === (at % 2 ? "assistant" : "user"), "roles must alternate");
      const results = content.map((block) => block.type === "tool_result" && block.tool_use_id);
      demand(open.join() === results.filter(Boolean).join(), "each tool_use needs its result next");
      open = content.flatMap((block) => (block.type === "tool_use" ? block.id : []));
      const [first, second] = content;
      const { thought = "" } = moves.get(open[0] ?? "") ?? {};
      const isSigned = first?.type === "thinking" && first.signature === sign(first.thinking);
      const isWhole =
        second?.type === "redacted_thinking" && second.data === sign(`hidden ${thought}`);
      demand(open.length === 0 || (isSigned && isWhole), "thinking blocks cannot be modified");
      if (role === "assistant") messages.push({ role, content: null });
      for (const block of role === "user" ? content : []) {
        if (block.type === "text") messages.push({ role: "user", content: block.text });
        if (block.type !== "tool_result") continue;
        messages.push({ role: "tool", tool_call_id: block.tool_use_id, content: block.content });
      }
    }
    demand(turns.at(-1)?.role === "user", "the last message must be the user's");
    return { messages, wantsCache: "cache_control" in (turns.at(-1)?.content.at(-1) ?? {}) };
  },
  reply: messageOf,
  events(move, counts) {
    const { content, stop_reason: stop, usage, ...head } = messageOf(move, counts);
    const message = {
      ...head,
      content: [],
      stop_reason: null,
      usage: { ...usage, output_tokens: 1 },
    };
    return [
      { type: "message_start", message },
      { type: "ping" },
      ...content.flatMap(eventsOfBlock),
      {
        type: "message_delta",
        delta: { stop_reason: stop },
        usage: { input_tokens: null, output_tokens: usage.output_tokens },
      },
      { type: "message_stop" },
    ];
  },
};
