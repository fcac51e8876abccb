import { z } from "zod";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };

/** A copy of a value, or undefined if any part of it is not JSON. */
function copied(value: unknown): Json | undefined {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  if (Array.isArray(value)) {
    const items = Array.from(value, copied);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (!z.util.isPlainObject(value)) return undefined;
  const fields: JsonObject = {};
  for (const key of Object.keys(value)) {
    if (key === "__proto__") continue;
    const field = copied(value[key]);
    if (field === undefined) return undefined;
    fields[key] = field;
  }
  return fields;
}

/** As `z.json()`, which tries each type in turn at every node, and so is many times slower. */
export const jsonSchema: z.ZodType<Json> = z.any().check((parsed) => {
  const value = copied(parsed.value);
  if (value !== undefined) parsed.value = value;
  else parsed.issues.push({ code: "custom", message: "expected JSON", input: parsed.value });
});
export const jsonObjectSchema: z.ZodType<JsonObject> = z.record(z.string(), jsonSchema);

/** Deeper values are refused, because walking them would overflow the stack. */
export const MAX_JSON_DEPTH = 64;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether a value nests deeper than `MAX_JSON_DEPTH`. */
export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth >= MAX_JSON_DEPTH) return true;
  return Object.values(value).some((child) => isTooDeep(child, depth + 1));
}

/** A detached copy, as it would read after being stored. */
export function toJson(value: unknown): Json {
  return JSON.parse(JSON.stringify(value) ?? "null");
}

/** JSON with sorted keys, so that equal values give equal bytes. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isJsonObject(value)) return JSON.stringify(value) ?? "null";
  let fields = "";
  for (const key of Object.keys(value).sort()) {
    if (value[key] === undefined) continue;
    fields += `${fields && ","}${JSON.stringify(key)}:${canonicalJson(value[key])}`;
  }
  return `{${fields}}`;
}

/** The value that a text holds as JSON, or else the text. */
export function parsedOrAsItIs(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
