import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import type { LoggedCall, Span } from "./conversation.ts";
import { asText, decoded, objectIn, word } from "./loose-json.ts";
import { itemsIn, readMessages, roleOf, speakerOf, unwrapped } from "./read-messages.ts";
import { outcomeIn, readTools } from "./read-parts.ts";

/** What a span says that it did, in the words of whoever wrote it. */
interface Written {
  kind?: string;
  name?: string;
  callId?: string;
  system?: Json;
  input?: Json;
  output?: Json;
  tools?: Json;
  error?: Json;
}

const MODEL = /^(llm|generation|chat|(text_)?completion|generate_content)$|\.do(Generate|Stream)$/i;
const TOOL = /^(tool|execute_tool|tools\/call|ai\.toolCall)$/i;
/** These hold text too, but nobody's turn. */
const NO_TURN = /embed|retriev|rerank|guardrail|evaluator|parser/i;

function callOf({ name = "", callId, input, output, error }: Written): LoggedCall {
  // LangChain hands a tool the whole call, and gets a whole message back.
  const [given, message] = [
    objectIn(input),
    unwrapped(objectIn(objectIn(output).output ?? output)),
  ];
  const isMessage = roleOf(message) !== undefined && "tool_call_id" in message;
  const wrapped = given.type === "tool_call" ? given.args : given.input_str && given.inputs;
  return {
    id: callId ?? word(message, "tool_call_id"),
    name,
    args: wrapped ?? decoded(input),
    ...(isMessage ? outcomeIn(message, "content") : outcomeIn({ output, error }, "output")),
  };
}

/** Langfuse's handler for LangChain lists the tools as messages, after the others. */
const isDefinition = (item: Json) =>
  isJsonObject(item) && item.role === "tool" && !item.tool_call_id && isJsonObject(item.content)
    ? readTools(item.content).length > 0
    : false;

export function spanContent(
  written: Written,
): Pick<Span, "isModel" | "input" | "output" | "tools" | "call"> {
  const { kind = "", system, input, output } = written;
  if (TOOL.test(kind)) return { input: [], output: [], tools: [], call: callOf(written) };
  if (NO_TURN.test(kind)) return { input: [], output: [], tools: [] };
  const isModel = MODEL.test(kind);
  const asked = itemsIn(input);
  const replied = itemsIn(output, "reply");
  // A model may reply with data, such as an object of a given schema.
  const isData = isModel && replied.length === 0 && Object.keys(objectIn(output)).length > 0;
  const instructions = system ? [{ role: "system", content: decoded(system) }] : [];
  const read = (items: Json[], role: string) =>
    // Outside a model's call, a field called `role` or `from` is the application's own.
    readMessages(items, role).filter((message) => isModel || speakerOf(message.role));
  const listed = asked.filter(isDefinition).map((item) => objectIn(item).content ?? null);
  return {
    isModel,
    input: read([...instructions, ...asked.filter((item) => !isDefinition(item))], "user"),
    output: read(isData ? [asText(output)] : replied, "assistant"),
    tools: readTools(written.tools ?? objectIn(input).tools ?? listed),
  };
}

/** Milliseconds, from an ISO time or from OTLP's nanoseconds. Parts of one are kept, for order. */
export function millisecondsOf(time = ""): number {
  if (/^[\d.]+(e\+?\d+)?$/.test(time)) return Number(time) / (Number(time) > 1e14 ? 1e6 : 1);
  return (Date.parse(time) || 0) + Number(`0.${/\.\d{3}(\d+)/.exec(time)?.[1] ?? 0}`);
}

const MAX_FIELD_LENGTH = 1000;

/** The fields that could be a grade or an id. A trace is held until its file ends. */
export function shortFields(fields: JsonObject): JsonObject {
  const isShort = (value?: Json) => value !== null && asText(value).length <= MAX_FIELD_LENGTH;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isShort(value)));
}
