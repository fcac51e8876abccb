import type { ChatTool } from "../attempt/messages.ts";
import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import type { LoggedCall } from "./conversation.ts";
import { asText, decoded, objectIn, objectsIn, pick, word } from "./loose-json.ts";

/** One part of a message's content, or one item of OpenAI's Responses API. */
export type Part =
  | { kind: "text" | "reasoning" | "media"; text: string }
  | { kind: "call"; call: LoggedCall }
  | { kind: "result"; call: Partial<LoggedCall> };

const CALL_IDS = ["call_id", "toolCallId", "tool_call_id", "tool_use_id", "toolUseId", "id"];
const NAMES = ["name", "toolName", "tool_name"];
const TEXT = /^((in|out)put_|summary_)?text$|^refusal$/;
const BLOCK = /^((in|out)put_)?(text|image|image_url|audio|file|document|media)$/;
const RESULT = /tool[_-](result|error)$|call_(response|output)$/;
const CALL = /(^|_)(tool[_-](use|call)|call)$|^dynamic-tool$/;
/** A part of the AI SDK's UI, or a host's own tool, has the tool's name in its type. */
const NAMING_TYPE = /(?<=^tool-)(?!call$).+|^(?!tool|function|custom|mcp).+(?=_call$)/;
/** The AI SDK wraps a tool's output in an object that names its kind. */
const WRAPPED = /^(error-)?(text|json)$|^content$/;
/** Gemini, Bedrock and version 4 of the AI SDK name a part's type by its one key. */
const KEYED = {
  functionCall: "tool_call",
  function_call: "tool_call",
  toolUse: "tool_call",
  toolInvocation: "tool_call",
  functionResponse: "tool_result",
  function_response: "tool_result",
  toolResult: "tool_result",
};

/** A tool's result as the text that a model would be shown. */
export function resultText(value: Json | undefined): string {
  if (isJsonObject(value) && "value" in value && WRAPPED.test(String(value.type)))
    return value.type === "content" ? resultText(value.value) : asText(value.value);
  const blocks = Array.isArray(value) ? value.filter(isJsonObject) : [];
  const isBlock = (it: JsonObject) => BLOCK.test(String(it.type)) && !("name" in it);
  if (!blocks.some(isBlock) || !blocks.every((it) => typeof it.type === "string"))
    return asText(value);
  return blocks.map((it) => asText(it.text ?? it.content ?? `[${it.type}]`)).join("\n");
}

/** What came of a call, from the first of `fields` that the holder has. */
export function outcomeIn(holder: JsonObject, ...fields: string[]): Partial<LoggedCall> {
  const value = fields.map((name) => holder[name]).find((it) => it !== undefined && it !== null);
  const error = pick(holder, "errorText", "error");
  const cause = isJsonObject(error) ? (pick(error, "message") ?? error) : error;
  if (cause && cause !== true) return { result: `Error: ${asText(cause)}`, failed: true };
  const failed =
    [error, holder.is_error, holder.isError].includes(true) ||
    holder.status === "error" ||
    (isJsonObject(value) && /^error-(text|json)$|^execution-denied$/.test(String(value.type)));
  return { ...(value !== undefined && { result: resultText(value) }), ...(failed && { failed }) };
}

/** A call in any spelling. Some hold their own result. */
export function readCall(written: JsonObject): LoggedCall {
  const inner = pick(written, "function", "custom");
  const call = isJsonObject(inner) ? { ...written, ...inner } : written;
  const fields = ["arguments", "args", "input", "rawInput", "action"];
  return {
    id: word(written, ...CALL_IDS),
    name: word(call, ...NAMES, "function") ?? NAMING_TYPE.exec(asText(call.type))?.[0] ?? "",
    args: decoded(pick(call, ...fields)),
    ...outcomeIn(written, "output", "result"),
  };
}

export function readPart(written: Json): Part | undefined {
  if (!isJsonObject(written)) return { kind: "text", text: asText(written) };
  const [key, keyed] = Object.entries(KEYED).find(([name]) => isJsonObject(written[name])) ?? [];
  const part = key ? objectIn(written[key]) : written;
  const type = keyed ?? word(part, "type") ?? "text";
  if (RESULT.test(type)) {
    const outcome = outcomeIn(part, "content", "output", "result", "response");
    const call = { id: word(part, ...CALL_IDS), name: word(part, ...NAMES), ...outcome };
    return { kind: "result", call };
  }
  if (CALL.test(type) || (/^tool-(?!approval)/.test(type) && part.toolCallId))
    return { kind: "call", call: readCall(part) };
  const words = pick(part, "text", "content", "thinking", "reasoning", "summary", "refusal");
  const text = Array.isArray(words)
    ? words.map((it) => asText(isJsonObject(it) ? it.text : it)).join("\n")
    : asText(isJsonObject(words) ? (words.value ?? words) : words);
  if (/thinking|reasoning/.test(type) || part.thought === true) return { kind: "reasoning", text };
  if (TEXT.test(type)) return { kind: "text", text };
  return type === "step-start" ? undefined : { kind: "media", text: type };
}

/** The tools that a model was offered, in any spelling. */
export function readTools(written: Json | undefined): ChatTool[] {
  return objectsIn(written).flatMap((outer) => {
    const tool = isJsonObject(outer.function) ? outer.function : outer;
    const name = word(tool, "name");
    const schemas = ["parameters", "input_schema", "inputSchema", "parameters_json_schema"];
    const parameters = objectIn(pick(tool, ...schemas));
    const description = word(tool, "description") ?? "";
    return name ? [{ type: "function", function: { name, description, parameters } }] : [];
  });
}
