import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import type { Span } from "./conversation.ts";
import { decoded, listIn, objectIn, objectsIn, pick, word } from "./loose-json.ts";
import { millisecondsOf, shortFields, spanContent } from "./span-content.ts";

/** OTLP's lists, in the spellings of its JSON, of Tempo and of protobuf's own field names. */
export const OTLP_LISTS = [
  ...["scopeSpans", "scope_spans", "instrumentationLibrarySpans"],
  ...["scopeLogs", "scope_logs"],
];
const INNER_LISTS = [...OTLP_LISTS, "spans", "logRecords", "log_records"];

const names = (text: string) => text.split(/\s+/);

/**
 * Where each convention keeps each thing, best first: OpenTelemetry's since 1.37, OpenInference's,
 * OpenTelemetry's older ones, the AI SDK's, Langfuse's, Traceloop's and pydantic-ai's.
 */
const ATTRIBUTES = {
  kind: names(`openinference.span.kind langfuse.observation.type langsmith.span.kind ai.operationId
    gen_ai.operation.name traceloop.span.kind llm.request.type`),
  name: names("gen_ai.tool.name tool.name ai.toolCall.name traceloop.entity.name"),
  callId: names("gen_ai.tool.call.id tool.id tool_call.id ai.toolCall.id"),
  input: names(`gen_ai.tool.call.arguments gen_ai.input.messages llm.input_messages gen_ai.prompt
    ai.toolCall.args ai.toolCall.input ai.prompt.messages ai.prompt langfuse.observation.input
    langfuse.trace.input input.value traceloop.entity.input tool_arguments`),
  output:
    names(`gen_ai.tool.call.result gen_ai.output.messages llm.output_messages gen_ai.completion
    ai.toolCall.result ai.toolCall.output langfuse.observation.output langfuse.trace.output
    output.value traceloop.entity.output tool_response pydantic_ai.all_messages`),
  tools: names("gen_ai.tool.definitions llm.tools llm.request.functions ai.prompt.tools"),
  session: names("gen_ai.conversation.id session.id"),
};
/** A list that is spread over attributes, as in `gen_ai.prompt.0.role`. */
const SPREAD =
  /^(gen_ai\.(?:prompt|completion)|llm\.(?:(?:in|out)put_messages|tools|request\.functions))\.(\d+\..*)/;
/** OpenInference names each item's type on the way to its fields. */
const ITEM_TYPES = /(?<=\d\.)(message|tool_call|message_content)\.|\.tool\.json_schema$/g;
const MAX_PATH_LENGTH = 12;
const MESSAGE_EVENT = /^gen_ai\.(\w+)\.message$/;

/** The plain value of one of OTLP's, which wraps each in an object that names its type. */
function untagged(wrapped: Json | undefined): Json {
  if (!isJsonObject(wrapped)) return wrapped ?? null;
  const [type = "", value = null] = Object.entries(wrapped)[0] ?? [];
  if (!/^[a-z]+(V|_v)alue$/.test(type)) return type === "" ? null : wrapped;
  if (type.startsWith("array")) return listIn(objectIn(value).values).map(untagged);
  if (type.startsWith("kvlist")) return attributesIn(objectIn(value).values);
  return type.startsWith("int") && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** OTLP lists attributes as pairs, and the SDKs' console exporters write a map. */
function attributesIn(written: Json | undefined): JsonObject {
  const value = decoded(written);
  if (isJsonObject(value)) return value;
  return Object.fromEntries(objectsIn(value).map((pair) => [pair.key, untagged(pair.value)]));
}

type Leaf = [path: string[], value: Json];

function nested(leaves: Leaf[]): Json {
  const groups = new Map<string, Leaf[]>();
  for (const [[key, ...path], value] of leaves) {
    if (key === undefined) return value;
    if (!groups.get(key)?.push([path, value])) groups.set(key, [[path, value]]);
  }
  // An object lists keys that are whole numbers in their order.
  const whole = Object.fromEntries([...groups].map(([key, group]) => [key, nested(group)]));
  if ([...groups.keys()].every((key) => /^\d+$/.test(key))) return Object.values(whole);
  // Content with several parts is written as JSON.
  const isParts = typeof whole.content === "string" && /^\[\s*\{.*"type":/s.test(whole.content);
  return isParts && whole.role !== "tool" ? { ...whole, content: decoded(whole.content) } : whole;
}

function gathered(attributes: JsonObject): JsonObject {
  const leaves: Leaf[] = [];
  const plain = Object.entries(attributes).filter(([key, value = null]) => {
    const [, list, path] = SPREAD.exec(key) ?? [];
    if (!list || !path) return true;
    leaves.push([[list, ...path.replace(ITEM_TYPES, "").split(".", MAX_PATH_LENGTH)], value]);
    return false;
  });
  return { ...Object.fromEntries(plain), ...objectIn(nested(leaves)) };
}

/** Before 1.37 each message was an event: of its span, or a log record. */
function messagesOfEvents(events: JsonObject[]) {
  const [input, output]: [Json[], Json[]] = [[], []];
  for (const event of events) {
    const attributes = { ...event, ...attributesIn(event.attributes) };
    const name = word(attributes, "event.name", "eventName", "event_name", "name") ?? "";
    const { name: _, ...own } = attributes;
    const body = objectIn(pick(own, "gen_ai.event.content") ?? untagged(own.body) ?? own);
    const role = MESSAGE_EVENT.exec(name)?.[1];
    if (role) input.push({ role, ...body });
    if (name === "gen_ai.choice" && !body.index)
      output.push({ role: "assistant", tool_calls: body.tool_calls, ...objectIn(body.message) });
  }
  return input.length + output.length > 0 ? { input, output } : undefined;
}

/** Protobuf's own JSON writes an id in base64, and OTLP's in hexadecimal. */
function idIn(holder: JsonObject, ...keys: string[]): string | undefined {
  const id = word(holder, ...keys);
  if (id?.endsWith("=")) return Buffer.from(id, "base64").toString("hex");
  return id?.replace(/^0x/, "").toLowerCase();
}

function formatOf(attributes: JsonObject): Span["format"] {
  if ("openinference.span.kind" in attributes) return "openinference";
  return "langfuse.observation.type" in attributes ? "langfuse" : "otel";
}

function spanOf(span: JsonObject): Span {
  const isLog = "body" in span || "eventName" in span || "observedTimeUnixNano" in span;
  const events = isLog ? [span] : objectsIn(span.events);
  const holders = [...events, span].map((one) => attributesIn(one.attributes));
  const all = gathered(Object.fromEntries(holders.flatMap((one) => Object.entries(one))));
  const input = pick(all, ...ATTRIBUTES.input);
  const said = messagesOfEvents([...events, ...objectsIn(all.events)]);
  const [text, calls] = [all["ai.response.text"], all["ai.response.toolCalls"]];
  const reply = {
    role: "assistant",
    content: text ?? all["ai.response.object"],
    tool_calls: calls,
  };
  const output = pick(all, ...ATTRIBUTES.output) ?? (reply.content || calls ? reply : undefined);
  const hasChoices = Number(all["gen_ai.request.choice.count"]) > 1;
  const status = objectIn(span.status);
  const hasFailed = /^2$|ERROR/.test(word(status, "code", "status_code") ?? "");
  const isTool = all["gen_ai.tool.name"] !== undefined;
  const isChat = said || pick(all, "gen_ai.input.messages", "gen_ai.prompt", "llm.input_messages");
  const content = spanContent({
    kind: word(all, ...ATTRIBUTES.kind) ?? (isTool ? "tool" : isChat ? "chat" : undefined),
    name: word(all, ...ATTRIBUTES.name) ?? word(span, "name"),
    callId: word(all, ...ATTRIBUTES.callId),
    system: all["gen_ai.system_instructions"],
    input: input ?? said?.input,
    output: hasChoices ? listIn(decoded(output))[0] : (output ?? said?.output),
    tools: pick(all, ...ATTRIBUTES.tools),
    error: hasFailed ? (word(status, "message", "description") ?? true) : undefined,
  });
  const ids = { ...objectIn(span.context), ...span };
  const id = idIn(ids, "spanId", "span_id") ?? "";
  const time = word(span, "startTimeUnixNano", "start_time_unix_nano", "start_time", "timestamp");
  const end = word(span, "endTimeUnixNano", "end_time_unix_nano", "end_time", "timeUnixNano");
  return {
    format: formatOf(all),
    trace: idIn(ids, "traceId", "trace_id") ?? id,
    id,
    parent: idIn(span, "parentSpanId", "parent_span_id", "parent_id"),
    start: millisecondsOf(time ?? end),
    end: millisecondsOf(end ?? time),
    time,
    session: word(all, ...ATTRIBUTES.session),
    fields: shortFields(all),
    isPiece: isLog && said !== undefined,
    ...content,
  };
}

/** The spans of a batch of OTLP's JSON, or the one that an exporter wrote. */
export function otelSpans(record: JsonObject): Span[] {
  const list = INNER_LISTS.find((key) => key in record);
  if (list) return objectsIn(record[list]).flatMap(otelSpans);
  return "scope" in record && !("attributes" in record) ? [] : [spanOf(record)];
}
