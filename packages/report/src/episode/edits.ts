import { canonicalJson, isJsonObject, type Json, type JsonObject, valueAt } from "@detour/core";

/** A value of the state that changed. A side is absent where the value is new, or gone. */
export interface StateEdit {
  path: string[];
  before?: Json;
  after?: Json;
}

const isSame = (one?: Json, other?: Json) =>
  one === other || canonicalJson(one) === canonicalJson(other);

/** A list of records as a map, if each has an id or a name of its own. */
function byId(records: Json[]): JsonObject | undefined {
  const entries = records.flatMap((record) => {
    const id = isJsonObject(record) ? (record.id ?? record.name) : undefined;
    return typeof id === "string" || typeof id === "number" ? [[String(id), record] as const] : [];
  });
  return new Map(entries).size === records.length ? Object.fromEntries(entries) : undefined;
}

/** A list's records that the other lacks, by their places from 1. */
const byPlace = (records: Json[], others: Json[]): JsonObject =>
  Object.fromEntries(
    records.flatMap((record, at) => (isSame(record, others[at]) ? [] : [[`#${at + 1}`, record]])),
  );

/** The fields in which two values differ. A new record, or a list of plain values, counts as one. */
export function editsBetween(before?: Json, after?: Json, path: string[] = []): StateEdit[] {
  if (before === after) return [];
  if (Array.isArray(before) && Array.isArray(after) && [...before, ...after].every(isJsonObject)) {
    const [was, is] = [byId(before), byId(after)];
    return was && is
      ? editsBetween(was, is, path)
      : editsBetween(byPlace(before, after), byPlace(after, before), path);
  }
  if (!isJsonObject(before) || !isJsonObject(after)) {
    return isSame(before, after) ? [] : [{ path, before, after }];
  }
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
    editsBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key]),
  );
}
