import { type Call, isJsonObject, type Json, keeps, type Limit } from "@detour/core";
import { changesBetween, type Field, recordsIn, type Sighting, wordsIn } from "@detour/guard";

const MAX_VALUE_LENGTH = 80;
/** What a result holds outside any record goes by this name, as a file's text does. */
const BARE = "result";

/** A record of a result, or what lies outside all of them. */
export interface Shown {
  /** How calls name it. */
  id: string;
  /** How people do. */
  label: string;
  fields: Record<string, Field>;
  /** Whether it is a whole result, such as a file's text or a total. */
  isWhole: boolean;
}

/** A list of rows, also for one record and for a map of them by name. */
function rowsOf(result: Json): Json[] {
  if (Array.isArray(result)) return result;
  if (!isJsonObject(result)) return [result];
  const rows = Object.entries(result).flatMap(([id, row]) =>
    isJsonObject(row) ? { id, ...row } : [],
  );
  return rows.length > 1 && rows.length === Object.keys(result).length ? rows : [result];
}

const viewOf = ({ tool }: Call, result: Json = null) => recordsIn(rowsOf(result), tool);

function shownOf({ ids: [id], fields: all }: Sighting, { tool, args }: Call): Shown {
  const own = [...all].map(([field, value]) => [field.replace(/^0\./, ""), value] as const);
  const fields = Object.fromEntries(own);
  if (id === undefined) {
    const subject = Object.values(args).find((it) => typeof it === "string") ?? tool;
    return { id: subject, label: subject, fields, isWhole: true };
  }
  // An id that was drawn at random tells the user nothing.
  const name = "id" in fields ? (fields.name ?? fields.title) : undefined;
  return { id, label: typeof name === "string" ? `"${name}"` : id, fields, isWhole: false };
}

export function recordsOf(call: Call, result: Json | undefined): Shown[] {
  const records = [...viewOf(call, result).values()].map((it) => shownOf(it, call));
  const named = records.filter(({ isWhole }) => !isWhole);
  return named.length > 0 ? named : records.filter(({ fields }) => Object.keys(fields).length > 0);
}

export const isAmong = (ids: readonly string[], { fields }: Shown) =>
  Object.values(fields).some((value) => ids.includes(String(value)));

function cut(value: Field | undefined): string {
  const text = [value].flat().join(", ");
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

function sayValue(value: Field | undefined): string {
  const text = cut(value ?? "none");
  return /^[\w.:-]+$/.test(text) ? text : JSON.stringify(text);
}

/** Such as `Aspen now shows open false`. */
export function sayFields({ label, fields }: Shown, names: readonly string[], isNew = false) {
  const told = names.map((name) =>
    name === BARE
      ? JSON.stringify(cut(fields[name]))
      : `${wordsIn(name).join(" ")} ${sayValue(fields[name])}`,
  );
  return `${label} ${isNew ? "now " : ""}shows ${told.join(", ")}`;
}

/** What a result shows that another does not: of the records `about` first, and then what breaks a limit. */
export function newsIn(
  call: Call,
  [other, result]: readonly [Json, Json | undefined],
  about: readonly string[],
  limits: readonly Limit[],
): string | undefined {
  const news = changesBetween(viewOf(call, other), viewOf(call, result), []).map((change) => {
    const record = shownOf(change.record, call);
    const isOwn = Number(isAmong(about, record));
    if (change.kind === "gone")
      return { says: `${record.label} is no longer listed`, rank: 3 * isOwn };
    if (change.kind !== "field") return { says: `${record.label} is new`, rank: 0 };
    const field = change.field.replace(/^0\./, "");
    const breaks = limits.some((it) => it.field === field && !keeps(it, [change.is]));
    return { says: sayFields(record, [field], true), rank: 1 + 2 * isOwn + Number(breaks) };
  });
  return news.sort((a, b) => b.rank - a.rank)[0]?.says;
}
