import { isJsonObject, isTooDeep, type Json, type JsonObject, MAX_JSON_DEPTH } from "../json.ts";

/** OTLP takes four levels for each level of a value, and a tree of runs two for each run. */
export const MAX_RECORD_DEPTH = 500;

const MAY_NEED_MENDING = /(?:^|[:,[])\s*-?(?:\d{16}|NaN|Infinity)/;
const TOKEN = /\\.|"|NaN|-?Infinity|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;

/** `JSON.parse`, where Python's NaN is null, and an integer that a double would round is text. */
export function parseLoosely(text: string): Json {
  if (!MAY_NEED_MENDING.test(text)) return JSON.parse(text);
  let inString = false;
  const mended = text.replace(TOKEN, (token) => {
    if (token === '"') inString = !inString;
    if (inString || token === '"' || Number.isSafeInteger(Number(token))) return token;
    return /\d/.test(token) ? `"${token}"` : "null";
  });
  return JSON.parse(mended);
}

export const isRecordTooDeep = (value: Json) => isTooDeep(value, MAX_JSON_DEPTH - MAX_RECORD_DEPTH);

/** The value in a text that was written as JSON, once or many times over. Else the value itself. */
export function decoded(value: Json | undefined): Json | undefined {
  if (typeof value !== "string" || !/^\s*["[{]/.test(value)) return value;
  try {
    const inner = parseLoosely(value);
    return isRecordTooDeep(inner) ? value : decoded(inner);
  } catch {
    return value;
  }
}

export function objectIn(value: Json | undefined): JsonObject {
  const inner = decoded(value);
  return isJsonObject(inner) ? inner : {};
}

export function listIn(value: Json | undefined): Json[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export const objectsIn = (value: Json | undefined): JsonObject[] =>
  listIn(decoded(value)).map(decoded).filter(isJsonObject);

/** The first of the named fields that holds something. */
export function pick(holder: JsonObject, ...names: string[]): Json | undefined {
  for (const name of names) {
    const value = holder[name];
    if (value !== undefined && value !== null && value !== "") return value;
  }
  return undefined;
}

/** As `pick`, for a name, an id or a time. */
export function word(holder: JsonObject, ...names: string[]): string | undefined {
  const value = pick(holder, ...names);
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

export const asText = (value: Json | undefined): string =>
  typeof value === "string" ? value : (JSON.stringify(value ?? undefined) ?? "");
