import { type Call, isJsonObject, type Json } from "@detour/core";
import {
  changesBetween,
  type Field,
  recordsIn,
  type Sighting,
  scalarsIn,
  wordsIn,
} from "@detour/guard";

const MAX_VALUE_LENGTH = 160;
/** A longer id was drawn at random, and tells the user nothing. */
const MAX_PLAIN_ID = 12;
/** What a result holds outside any record goes by this name, as a file's text does. */
const BARE = "result";

/** A record of a result, or what lies outside all of them. */
export interface Shown {
  /** What tells it from all others, in any result. */
  id: string;
  /** How calls name it, and how people do. */
  name: string;
  label: string;
  fields: Record<string, Field>;
  /** Whether it is what lies outside them, such as a file's text or a total. */
  isWhole: boolean;
}

/** A list of rows, also for one record and for a map of them by name. */
function rowsOf(result: Json): Json {
  if (!isJsonObject(result)) return result;
  const rows = Object.entries(result).flatMap(([id, row]) =>
    isJsonObject(row) ? { id, ...row } : [],
  );
  return rows.length > 1 && rows.length === Object.keys(result).length ? rows : [result];
}

const viewOf = ({ tool }: Call, result: Json = null) => recordsIn(rowsOf(result), tool);

const withoutRow = (field: string) => field.replace(/^0\./, "");

function shownOf({ ids: [id], fields: all }: Sighting, { tool, args }: Call): Shown {
  const fields = Object.fromEntries([...all].map(([field, value]) => [withoutRow(field), value]));
  if (id === undefined) {
    const [, subject] = scalarsIn(args)[0] ?? [];
    const label = subject === undefined ? tool : `${tool} for ${sayValue(subject)}`;
    return { id: label, name: label, label, fields, isWhole: true };
  }
  // A number comes with its kind, as in "order 7".
  const name = Object.values(fields).includes(id) ? id : (id.split(" ").at(-1) ?? id);
  const title = fields.name ?? fields.title ?? fields.label;
  const isOpaque = title !== id && ("id" in fields || id.length > MAX_PLAIN_ID);
  const label = isOpaque && typeof title === "string" ? JSON.stringify(title) : id;
  return { id, name, label, fields, isWhole: false };
}

export function recordsOf(call: Call, result: Json | undefined): Shown[] {
  const records = [...viewOf(call, result).values()].map((it) => shownOf(it, call));
  return records.filter(({ fields }) => Object.keys(fields).length > 0);
}

export const isAmong = (ids: readonly string[], { fields }: Shown) =>
  Object.values(fields).some((value) => ids.includes(String(value)));

function cut(value: Field | undefined): string {
  const text = [value].flat().join(", ");
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

export function sayValue(value: Field | undefined): string {
  const text = cut(value ?? "none");
  return /^[\w.:-]+$/.test(text) ? text : JSON.stringify(text);
}

/** Of a text with many lines, those that are new. */
function newPart(is: Field | undefined, was: Field | undefined): Field | undefined {
  if (typeof is !== "string" || typeof was !== "string") return is;
  const old = new Set(was.split("\n"));
  const lines = is.split("\n").filter((line) => !old.has(line));
  return lines.length > 0 ? lines.join("\n") : is;
}

/** Such as `Aspen shows open false`, or with what it showed `before`, `Aspen now shows open false`. */
export function sayFields({ label, fields }: Shown, names: readonly string[], before?: Shown) {
  const told = names.map((name) => {
    const value = sayValue(newPart(fields[name], before?.fields[name]));
    return name === BARE ? value : `${wordsIn(name).join(" ")} ${value}`;
  });
  return `${label} ${before ? "now " : ""}shows ${told.join(", ")}`;
}

/** What differs between two results of a call. */
export const changesIn = (call: Call, was: Json, is: Json | undefined) =>
  changesBetween(viewOf(call, was), viewOf(call, is), []).map((change) => ({
    ...(change.kind === "field" ? { ...change, field: withoutRow(change.field) } : change),
    record: shownOf(change.record, call),
  }));
