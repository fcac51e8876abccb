import { ID_FIELD, isScalar, kindIn, MAX_DEPTH, nameOf, type Scalar } from "./names.ts";
import { isObject } from "./outcome.ts";

export type Field = Scalar | Scalar[];

/** One thing that a result tells of: a flight, a booking. Fields of nested parts have dotted names. */
export interface Sighting {
  /** The names by which calls and other records know it. What lies outside any record has none. */
  ids: string[];
  /** The ids of the records that it lies in. */
  within: string[];
  /** All that its fields name. */
  mentions: string[];
  fields: Map<string, Field>;
}

/** The records of one result, by their ids and their places in it. */
export type View = ReadonlyMap<string, Sighting>;

const NAME_FIELD = /^(name|key|sku|slug|path|code|email)$/;

/** A record's own id: `id`, else the one named after its kind, else its first text. */
function idOf(record: Record<string, unknown>, kind: string, listed: boolean): string[] {
  const entries = Object.entries(record);
  const first = entries.find(([name, value]) => typeof value !== "number" || ID_FIELD.test(name));
  const own =
    entries.find(([name]) => name === "id") ??
    entries.find(([name]) => ID_FIELD.test(name) && (kindIn(name) ?? kind) === kind) ??
    (first && (listed || ID_FIELD.test(first[0]) || NAME_FIELD.test(first[0])) ? first : undefined);
  if (!own) return [];
  const [field, value] = own;
  // `pay_booking` may give a payment, which then has both `id` and `booking_id`.
  const refers = field === "id" && entries.some(([name]) => name !== "id" && isIdOf(name, kind));
  const parts = [value].flat();
  if (!parts.every(isScalar)) return [];
  return parts.flatMap((part) => nameOf(field, part, refers ? "record" : kind) ?? []);
}

const isIdOf = (field: string, kind: string) => ID_FIELD.test(field) && kindIn(field) === kind;

/** The records in a tool's result. */
export function recordsIn(result: unknown, tool: string): View {
  const found = new Map<string, Sighting>();
  const counts = new Map<string, number>();
  function open(ids: string[], place: string, owner?: Sighting): Sighting {
    const within = owner ? [...owner.within, ...owner.ids] : [];
    const record: Sighting = { ids, within, mentions: [], fields: new Map() };
    const key = owner ? `${within} ${place} ${ids}` : "";
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    found.set(count ? `${key} ${count}` : key, record);
    return record;
  }

  function walk(value: unknown, owner: Sighting, path: string[], kind: string, depth: number) {
    if (depth > MAX_DEPTH) return void owner.fields.set(path.join("."), JSON.stringify(value));
    const words = path.filter((part) => !/^\d+$/.test(part));
    if (isScalar(value) || (Array.isArray(value) && value.every(isScalar))) {
      if (Array.isArray(value) && value.length === 0) return;
      owner.fields.set(path.join(".") || "result", value);
      for (const part of [value].flat()) {
        const name = nameOf(words.at(-1) ?? "", part, kind);
        if (name) owner.mentions.push(name);
      }
      return;
    }
    if (Array.isArray(value)) {
      for (const [at, item] of value.entries())
        walk(item, owner, [...path, String(at)], kind, depth + 1);
      return;
    }
    if (!isObject(value)) return;
    const entries = Object.entries(value);
    const isListed = /^\d+$/.test(path.at(-1) ?? "");
    const ownKind = kindIn(words.at(-1) ?? "") ?? kind;
    const ids = idOf(value, ownKind, isListed);
    const record = ids.length > 0 ? open(ids, words.join("."), owner) : owner;
    // A map of records by their ids.
    const isMap = record === owner && entries.every(([key, it]) => /\d/.test(key) && isObject(it));
    for (const [key, item] of entries) {
      const isBare = isMap && isObject(item) && idOf(item, ownKind, false).length === 0;
      const id = isBare && nameOf("id", key, ownKind);
      if (id) walk(item, open([id], words.join("."), owner), [], ownKind, depth + 1);
      else walk(item, record, record === owner ? [...path, key] : [key], ownKind, depth + 1);
    }
  }

  walk(result, open([], ""), [], kindIn(tool) ?? tool, 0);
  return found;
}
