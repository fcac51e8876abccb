import { type ChatTool, isJsonObject, type Message, type Reply } from "@detour/core";

const INSTRUCTIONS = `To use a tool, write this, once for each call, and then stop:
<tool_call>{"name": "TOOL", "arguments": {"PARAMETER": "VALUE"}}</tool_call>
Each result comes back between <tool_response> tags. The tools, one to a line:`;

// The closing tag is optional at the very end, where a stop token often takes its place.
const CALL = /<tool_call>([\s\S]*?)(?:<\/tool_call>|$)/g;
const FENCE = /^```(?:json)?|```$/g;
// The forms of Qwen and Hermes, Mistral, Llama, DeepSeek and Gemma, and a bare JSON call.
const MARKUP = new RegExp(
  [
    /<tool_call>|\[TOOL_CALLS\]|<\|python_tag\|>|<function=|tool▁calls?▁begin|```tool_code/.source,
    /^\s*(```json\s*)?\[?\s*\{\s*"name":\s*"[^"]+",\s*"(arguments|parameters)":/.source,
  ].join("|"),
);

/** Whether a reply's text holds a tool call that the server should have parsed. */
export function hasCallMarkup(text: string | null | undefined): boolean {
  return MARKUP.test(text ?? "");
}

function plainOf(message: Message): Message {
  if (message.role === "tool") {
    return { role: "user", content: `<tool_response>${message.content}</tool_response>` };
  }
  if (message.role !== "assistant") return { ...message };
  const calls = (message.tool_calls ?? []).map(({ function: { name, arguments: args } }) => {
    return `<tool_call>{"name": ${JSON.stringify(name)}, "arguments": ${args}}</tool_call>`;
  });
  return { role: "assistant", content: [message.content, ...calls].filter(Boolean).join("\n") };
}

/** A history for a model that knows no tools: only system, user and assistant text, in turns. */
export function toTextProtocol(
  messages: readonly Message[],
  tools: readonly ChatTool[],
): Message[] {
  const guide = [INSTRUCTIONS, ...tools.map((tool) => JSON.stringify(tool.function))].join("\n");
  const opening = messages[0]?.role === "system" ? 1 : 0;
  const history = messages.toSpliced(opening, 0, { role: "system", content: guide });
  const merged: Message[] = [];
  for (const message of history.map(plainOf)) {
    const last = merged.at(-1);
    if (last?.role === message.role) last.content += `\n\n${message.content}`;
    else merged.push(message);
  }
  return merged;
}

function callOf(written: string): { function: { name: string; arguments: unknown } } {
  try {
    const call: unknown = JSON.parse(written);
    if (isJsonObject(call) && typeof call.name === "string") {
      return { function: { name: call.name, arguments: call.arguments ?? call.parameters } };
    }
  } catch {
    // It goes on as broken arguments, which the model is told of as a tool error.
  }
  const name = /"name"\s*:\s*"([\w-]+)"/.exec(written)?.[1] ?? "unknown";
  return { function: { name, arguments: written } };
}

/** Moves the calls in a reply's text to its `tool_calls`. */
export function fromTextProtocol(reply: Reply): Reply {
  // Whatever follows a result that the model made up rests on it.
  const [text = ""] = (reply.content ?? "").split("<tool_response>");
  const written = [...text.matchAll(CALL)].map(([, call = ""]) => call.trim().replace(FENCE, ""));
  if (written.length === 0) return reply;
  const content = text.replace(CALL, "").trim() || null;
  return { ...reply, content, tool_calls: written.map(callOf) };
}
