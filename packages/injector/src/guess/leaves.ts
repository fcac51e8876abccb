import { isJsonObject, isTime, type Json, type JsonObject } from "@detour/core";

export const ID_FIELD = /(?:^|[_-])(?:uu|gu)?id$|Id$|ID$|^(?:number|key|ref|sha)$/;
/** A field that says which state of a record a write expects, or that every write moves on. */
export const VERSION_FIELD =
  /version|etag|^if[_-]|match|expect|revision|^rev$|sha|hash|unmodified|seq|previous|updated|modified/i;

/** A value of the state with the record and the field that hold it, wherever in a list that stands. */
export interface Leaf {
  place: string;
  value: Json;
}

export function leavesOf(value: Json | undefined, place = ""): Leaf[] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, place));
  if (!isJsonObject(value)) return value === undefined ? [] : [{ place, value }];
  const [, id = ""] =
    Object.entries(value).find(([key]) => /^(?:_?id|name|number)$/.test(key)) ?? [];
  return Object.entries(value)
    .filter(([key, part]) => !VERSION_FIELD.test(key) && !isTime(String(part)))
    .flatMap(([key, part]) => leavesOf(part, `${place}/${id}.${key}`));
}

/** One word is kept only as a line or the start of the text: "not open" does not keep "open". */
function holds(now: Json, was: Json): boolean {
  if (typeof was !== "string" || typeof now !== "string" || !/\s/.test(now)) return now === was;
  if (/\s/.test(was)) return now.includes(was);
  return now.startsWith(was) || now.split("\n").includes(was);
}

/** The leaves of one state that another lacks. A text that has only grown is still there. */
export function leavesOnlyIn(one: readonly Leaf[], other: JsonObject): Leaf[] {
  const places = new Map<string, Json[]>();
  for (const { place, value } of leavesOf(other))
    places.set(place, [...(places.get(place) ?? []), value]);
  return one.filter(({ place, value }) => !places.get(place)?.some((now) => holds(now, value)));
}

export const IDEMPOTENCY_KEY = /idempoten|dedup|request_?id|client_?(?:token|ref)|nonce/i;
