import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import type { LoggedCall, LoggedMessage } from "./conversation.ts";
import {
  asText,
  decoded,
  isRecordTooDeep,
  listIn,
  objectIn,
  objectsIn,
  pick,
  word,
} from "./loose-json.ts";
import { outcomeIn, readCall, readPart } from "./read-parts.ts";

const SPEAKERS = Object.entries({
  user: /^(user|human|customer|client|prompter|usr|用户)$/i,
  assistant: /^(assistant|gpt|chatgpt|ai|bot|chatbot|model|agent|function_call|助手|客服)$/i,
  system: /^(system|developer)$/i,
  tool: /^(tool|function|observation|ipython)$/i,
});
const LANGCHAIN_TYPE = /^(human|ai|system|tool)(Message(Chunk)?)?$/i;
/** Where a request and a reply keep their messages, best first. */
const HOLDERS = {
  request: `messages conversations conversation contents input inputs prompt message query question
    text content body request kwargs args`.split(/\s+/),
  reply: `messages choices generations candidates message output outputs content text completion
    response body`.split(/\s+/),
};
const CALL_LISTS = ["tool_calls", "toolCalls", "toolInvocations", "invalid_tool_calls"];
/** Of these lists, one was taken. */
const ALTERNATIVES = ["choices", "generations", "candidates"];

/** `user`, `assistant`, `system` or `tool`. A role that is not known, such as a job title, gives nothing. */
export function speakerOf(role: string | undefined): string | undefined {
  return role === undefined ? undefined : SPEAKERS.find(([, is]) => is.test(role.trim()))?.[0];
}

/** A message without the wrapping that LangChain may give it. */
export function unwrapped(item: Json): JsonObject {
  if (Array.isArray(item)) return { role: item[0], content: item[1] };
  if (!isJsonObject(item)) return { type: "text", text: item };
  if (item.lc && Array.isArray(item.id)) return { type: item.id.at(-1), ...objectIn(item.kwargs) };
  const isStored = isJsonObject(item.data) && LANGCHAIN_TYPE.test(String(item.type));
  return isStored ? { ...objectIn(item.data), type: item.type } : item;
}

export function roleOf(message: JsonObject): string | undefined {
  return word(message, "role", "from", "sender") ?? LANGCHAIN_TYPE.exec(asText(message.type))?.[1];
}

function callsBeside(message: JsonObject): LoggedCall[] {
  const listed = (holder: JsonObject) =>
    CALL_LISTS.filter((name) => holder[name]).flatMap((name) => objectsIn(holder[name]));
  const extra = objectIn(message.additional_kwargs);
  const isCall = roleOf(message) === "function_call";
  const legacy = isCall ? message.value : (message.function_call ?? extra.function_call);
  const written = [listed(message), listed(extra), objectsIn(legacy)].find((it) => it.length > 0);
  return (written ?? []).map(readCall);
}

/** Gathers messages, and gives each result to its call. */
class Gatherer {
  readonly messages: LoggedMessage[] = [];
  /** Calls with no result, of the last message that made any, and by id of all. */
  private waiting: LoggedCall[] = [];
  private readonly byId = new Map<string | undefined, LoggedCall>();
  /** The message that the next part may go on with. */
  private open: LoggedMessage | undefined;

  add(message: JsonObject, fallback: string): void {
    const written = roleOf(message);
    if (written === undefined && !message.tool_calls && !message.parts)
      return void this.addPart(message, fallback);
    const role = speakerOf(written) ?? written ?? fallback;
    const content =
      written === "function_call"
        ? []
        : pick(message, "parts", "content", "contents", "value", "text");
    const parts = listIn(content);
    this.open = undefined;
    // Most messages are a role and its words, and `curate` reads millions.
    if (role !== "tool" && typeof content === "string" && Object.keys(message).length === 2)
      return void this.messages.push({ role, content, calls: [] });
    if (role === "tool" && !parts.some((part) => readPart(part)?.kind === "result")) {
      const id = word(message, "tool_call_id", "toolCallId", "id");
      const outcome = outcomeIn({ ...message, content: content ?? "" }, "content");
      return void this.answer({ id, name: word(message, "name", "function"), ...outcome });
    }
    const first = this.messages.length;
    const thought = word(message, "reasoning_content", "reasoning");
    if (thought) this.speaking(role).reasoning = thought;
    const isData = isJsonObject(content) && !pick(content, "type", "text", "content", "parts");
    for (const part of isData ? [asText(content)] : parts) this.addPart(part, role);
    // LangChain lists the calls of Anthropic's content a second time.
    const inside = this.messages.slice(first).flatMap(({ calls }) => calls);
    for (const call of callsBeside(message)) {
      if (!inside.some(({ id, name }) => id === call.id && name === call.name)) this.call(call);
    }
    if (parts.length === 0 && this.messages.length === first) this.speaking(role);
  }

  private addPart(written: Json, role: string): void {
    const part = readPart(written);
    if (part?.kind === "call") this.call(part.call);
    else if (part?.kind === "result") this.answer(part.call);
    else if (!part) this.open = undefined;
    else if (role !== "tool") {
      // Words after a result are the next step's.
      if (this.open?.calls.some(({ result }) => result !== undefined)) this.open = undefined;
      const message = this.speaking(part.kind === "reasoning" ? "assistant" : role);
      const field = part.kind === "text" ? "content" : "reasoning";
      if (part.kind === "media") message.media = [...(message.media ?? []), part.text];
      else if (part.text) message[field] = [message[field], part.text].filter(Boolean).join("\n");
    }
  }

  private speaking(role: string): LoggedMessage {
    if (this.open?.role === role) return this.open;
    this.open = { role, content: "", calls: [] };
    this.messages.push(this.open);
    return this.open;
  }

  private call(call: LoggedCall): void {
    if (this.speaking("assistant").calls.push(call) === 1) this.waiting = [];
    if (call.result !== undefined) return;
    this.waiting.push(call);
    if (call.id) this.byId.set(call.id, call);
  }

  /** Harnesses reuse ids or give none, so the calls just before a result come first. */
  private answer({ id, name, result = "", failed }: Partial<LoggedCall>): void {
    const call =
      this.waiting.find((it) => id && it.id === id) ??
      this.byId.get(id) ??
      this.waiting.find((it) => it.name === name) ??
      this.waiting[0];
    this.open = undefined;
    if (!call) {
      this.messages.push({ role: "tool", content: result, calls: [], answers: { id, failed } });
      return;
    }
    Object.assign(call, { result }, failed && { failed });
    this.waiting = this.waiting.filter((it) => it !== call);
    this.byId.delete(call.id);
  }
}

/** Messages in any spelling. What names no role is `fallback`'s. */
export function readMessages(items: Json[], fallback = "user"): LoggedMessage[] {
  const gatherer = new Gatherer();
  for (const item of items) gatherer.add(unwrapped(item), fallback);
  return gatherer.messages;
}

/** Whether a value is a message, or a typed part of one. */
function isItem(item: Json): boolean {
  if (Array.isArray(item)) return typeof item[0] === "string" && !!speakerOf(item[0]);
  const message = unwrapped(item);
  return isJsonObject(item) && !!(roleOf(message) || message.tool_calls || word(item, "type"));
}

/** The messages of a request or a reply as they are written, however deep it keeps them. */
export function itemsIn(written: Json | undefined, side: keyof typeof HOLDERS = "request"): Json[] {
  const value = decoded(written);
  if (Array.isArray(value)) return value.some(isItem) ? value : itemsIn(value[0], side);
  if (!isJsonObject(value)) return asText(value) ? [asText(value)] : [];
  const isMessage = speakerOf(roleOf(unwrapped(value))) || value.tool_calls;
  if (isMessage && !value.messages) return [value];
  // Messages win over any text beside them.
  let found: Json[] = [];
  for (const key of HOLDERS[side]) {
    const items = itemsIn(
      ALTERNATIVES.includes(key) ? listIn(value[key]).flat()[0] : value[key],
      side,
    );
    if (found.length === 0 || items.some(isItem)) found = items;
    if (found.some(isItem)) break;
  }
  const system = side === "request" && pick(value, "system", "instructions", "system_instruction");
  return system && found.length > 0 ? [{ role: "system", content: system }, ...found] : found;
}

/** The messages in a field or a table's cell, if it holds any and not just text. */
export function messagesIn(value: unknown): LoggedMessage[] | undefined {
  const isJson = typeof value === "string" && /^\s*(\[\s*\{|\{\s*")/.test(value);
  if (!isJson && !Array.isArray(value) && !isJsonObject(value)) return undefined;
  const items = isRecordTooDeep(value) ? [] : itemsIn(value);
  return items.some(isItem) ? readMessages(items) : undefined;
}

/** Puts in the calls of `all` that the messages lack, each before the next one that they have. */
export function withAllCalls(messages: LoggedMessage[], all: LoggedCall[]): LoggedMessage[] {
  const holders = new Map(messages.flatMap((it) => it.calls.map(({ id }) => [id, it] as const)));
  const before = new Map<LoggedMessage | undefined, LoggedMessage[]>();
  const last = messages.at(-1);
  let next = last?.role === "assistant" && last.calls.length === 0 ? last : undefined;
  for (const call of all.toReversed()) {
    const missing = { role: "assistant", content: "", calls: [call] };
    if (holders.has(call.id)) next = holders.get(call.id);
    else before.set(next, [missing, ...(before.get(next) ?? [])]);
  }
  return [...messages, undefined].flatMap((it) => [...(before.get(it) ?? []), ...(it ? [it] : [])]);
}
