import type { ChatTool, Conversation, Json, JsonObject, Message, Reply } from "@detour/core";
import { readReply } from "@detour/core";
import { tidyMessage, wireMessageSchema } from "../chat/read-completion.ts";
import { setThoughtsApart } from "../chat/thoughts.ts";
import { anthropic } from "./anthropic.ts";
import { objectOf, objectsIn, textOf } from "./api.ts";
import type { ApiName } from "./apis.ts";
import { responses } from "./responses.ts";

/** The text of a content. A picture or a file is only named. */
function wordsIn(content: Json | undefined): string {
  if (!Array.isArray(content)) return textOf(content);
  return objectsIn(content)
    .map(({ type, text }) => (typeof text === "string" ? text : `[${type}]`))
    .join("\n");
}

const partsOf = (content: Json | undefined) =>
  typeof content === "string" ? [{ type: "text", text: content }] : objectsIn(content);

const told = (role: Json | undefined, content: Json | undefined): Message => ({
  role: role === "user" ? role : "system",
  content: wordsIn(content),
});

const result = (id: Json | undefined, content: Json | undefined): Message => ({
  role: "tool",
  tool_call_id: textOf(id),
  content: wordsIn(content),
});

/** A model's message, without the form that its API gave it. */
export function plainReply(reply: Reply): Message {
  const { original: _, ...fields } = setThoughtsApart(reply);
  return readReply(fields, new Set()).message;
}

function chatMessages({ messages }: JsonObject): Message[] {
  return objectsIn(messages).map((message) => {
    const { role, content, tool_call_id: id } = message;
    if (role === "assistant") return plainReply(tidyMessage(wireMessageSchema.parse(message)));
    return role === "tool" || role === "function" ? result(id, content) : told(role, content);
  });
}

function anthropicMessages({ system, messages }: JsonObject): Message[] {
  const turns = objectsIn(messages).flatMap(({ role, content }) => {
    const blocks: JsonObject[] = partsOf(content);
    if (role === "assistant") return plainReply(anthropic.read({ content: blocks }).message);
    const results = blocks.filter(({ type }) => type === "tool_result");
    const rest = blocks.filter((block) => !results.includes(block));
    return [
      ...results.map((block) => result(block.tool_use_id, block.content)),
      ...(rest.length > 0 ? [told(role, rest)] : []),
    ];
  });
  return system ? [told("system", system), ...turns] : turns;
}

function responsesMessages({ instructions, input }: JsonObject): Message[] {
  const messages = instructions ? [told("system", instructions)] : [];
  // One reply is a run of items.
  const output: JsonObject[] = [];
  const endReply = () => {
    if (output.length === 0) return;
    messages.push(plainReply(responses.read({ output: output.splice(0) }).message));
  };
  for (const item of objectsIn(input)) {
    const { type, role, content } = item;
    if (role === "assistant") output.push({ type: "message", content: partsOf(content) });
    else if (!role && type !== "function_call_output") output.push(item);
    else {
      endReply();
      messages.push(role ? told(role, content) : result(item.call_id, item.output));
    }
  }
  endReply();
  return messages;
}

/** Tools that the host runs itself, such as its search, have no schema and are left out. */
function toolsOf({ tools }: JsonObject): ChatTool[] {
  return objectsIn(tools).flatMap((tool) => {
    const { name, description, parameters, input_schema: input } = objectOf(tool.function ?? tool);
    if (tool.type !== "function" && !input) return [];
    const named = { name: textOf(name), description: textOf(description) };
    return { type: "function", function: { ...named, parameters: objectOf(parameters ?? input) } };
  });
}

const READERS = { chat: chatMessages, responses: responsesMessages, anthropic: anthropicMessages };

/** The history and the tools of someone else's request, in chat form. */
export function readRequest(api: ApiName, body: JsonObject): Conversation {
  return { messages: READERS[api](body), tools: toolsOf(body) };
}
