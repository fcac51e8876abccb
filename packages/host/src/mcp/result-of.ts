import {
  canonicalJson,
  isJsonObject,
  type Json,
  type JsonObject,
  jsonSchema,
  parsedOrAsItIs,
  refuse,
} from "@detour/core";
import { z } from "zod";
import { exactJson } from "../exact-json.ts";

const replySchema = z.object({
  content: z.array(z.record(z.string(), jsonSchema)).nullish(),
  structuredContent: jsonSchema.optional(),
  /** In place of the two above, before the protocol's first release. */
  toolResult: jsonSchema.optional(),
  isError: z.boolean().nullish(),
});

const isJson = (text: string) => parsedOrAsItIs(text) !== text;
const says = (text: string, value: Json | undefined) =>
  text === value || canonicalJson(parsedOrAsItIs(text)) === canonicalJson(value);

/**
 * A reply to `tools/call` as one value: its structured data, or else its text. Words that are no
 * copy of the data stand beside it as `text`, and all other content as `resources`.
 */
export function resultOf(reply: unknown): Json {
  const { content, structuredContent, toolResult, isError } = replySchema.parse(reply);
  const blocks = content ?? [];
  const texts = blocks.flatMap(({ type, text }) => (type === "text" ? String(text) : []));
  const resources = blocks.filter(({ type }) => type !== "text").map(resourceOf);
  const structured = structuredContent ?? toolResult;
  const { data, text } = structured === undefined ? fromText(texts) : fromData(structured, texts);
  const beside: JsonObject = { ...(text && { text }), ...(resources.length > 0 && { resources }) };
  const keys = Object.keys(beside);
  let value: Json = beside;
  if (data === undefined) value = resources.length > 0 ? beside : (text ?? []);
  else if (keys.length === 0) value = data;
  else if (isJsonObject(data) && !keys.some((key) => key in data)) value = { ...data, ...beside };
  else value = { result: data, ...beside };
  if (!isError) return value;
  const isPlain = resources.length === 0 && (structured === undefined || !text);
  const words = isPlain ? texts.join("\n") : "";
  const isMute = !words && structured === undefined && resources.length === 0;
  return refuse(isMute ? "The tool failed, and gave no reason." : words || JSON.stringify(value));
}

/** `data` with nothing in it is absent. */
type Parts = { data?: Json; text?: string };

/** Python's SDK sends a list as one block for each item. */
function fromText(texts: string[]): Parts {
  if (texts.length === 0) return {};
  if (!texts.every(isJson)) return { text: texts.join("\n") };
  const values = texts.map(exactJson);
  return { data: values.length === 1 ? values[0] : values };
}

/** Where the text is a copy of the data, the text is read: only there are long integers whole. */
function fromData(structured: Json, texts: string[]): Parts {
  const text = texts.join("\n");
  if (texts.length === 1 && says(text, structured)) {
    return { data: typeof structured === "string" ? structured : exactJson(text) };
  }
  // Until 2026 the data had to be an object, so SDKs and servers wrap anything else in one field.
  const fields = isJsonObject(structured) ? Object.entries(structured) : [];
  const [key, inner = null] = (fields.length === 1 && fields[0]) || [];
  if (key && texts.length === 1 && says(text, inner)) return { data: exactJson(text) };
  if (key !== "result") return { data: structured, text: says(text, structured) ? "" : text };
  if (Array.isArray(inner) && inner.length === texts.length) {
    const isCopy = texts.every((one, at) => says(one, inner[at]));
    const exact = (one: string, at: number) => (one === inner[at] ? one : exactJson(one));
    if (isCopy) return { data: texts.map(exact) };
  }
  const items = new Set([inner].flat(2));
  return { data: inner, text: texts.filter((one) => !isJson(one) && !items.has(one)).join("\n") };
}

/** A resource, a link, an image or a sound. A model cannot read base64, so that is only named. */
function resourceOf(block: JsonObject): JsonObject {
  const { _meta, annotations, icons, resource, blob, data, ...rest } = {
    ...block,
    ...(isJsonObject(block.resource) ? block.resource : {}),
  };
  const bytes = blob ?? data;
  if (typeof bytes !== "string") return rest;
  const decoded = Buffer.from(bytes, "base64");
  const isText = /^text\/|json|xml|yaml/.test(String(rest.mimeType));
  return isText ? { ...rest, text: String(decoded) } : { ...rest, bytesLeftOut: decoded.length };
}
