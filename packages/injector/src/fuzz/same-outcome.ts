import {
  canonicalJson,
  isJsonObject,
  isTime,
  type Json,
  type JsonObject,
  tokensOf,
} from "@detour/core";

const OWN_ID = /^(?:_?id|number)$/;
const idOf = (record: Json) =>
  isJsonObject(record) ? Object.entries(record).find(([key]) => OWN_ID.test(key))?.[1] : undefined;

/**
 * Whether two states are the same, once what depends only on who came first is left out: the ids
 * and times that were made since `before`, and the order of lists and of lines.
 */
export function isSameOutcome(
  one: JsonObject,
  other: JsonObject,
  { before, given }: { before: JsonObject; given: Json },
): boolean {
  const known = new Set(tokensOf([before, given]));
  const isMade = (token: string) =>
    isTime(token) || (!known.has(token) && /\d/.test(token) && /\D/.test(token));
  const bare = (text: string) =>
    tokensOf(text)
      .filter(isMade)
      .reduce((rest, token) => rest.replaceAll(token, "#"), text);

  function plain(value: Json | undefined, key: string, was: Json | undefined): Json {
    if (Array.isArray(value)) {
      const earlier = (item: Json) =>
        Array.isArray(was)
          ? was.find((old) => idOf(old) !== undefined && idOf(old) === idOf(item))
          : undefined;
      return value.map((item) => canonicalJson(plain(item, key, earlier(item)))).sort();
    }
    if (isJsonObject(value)) {
      const entries = Object.entries(value).map(([name, part]) => {
        const earlier = isJsonObject(was) ? was[name] : undefined;
        const isNewId = /^\d+$/.test(name) && earlier === undefined;
        return canonicalJson([isNewId ? "#" : bare(name), plain(part, name, earlier)]);
      });
      return entries.sort();
    }
    // A counted id is too short to be told from other numbers, but by its field in a new record.
    if (OWN_ID.test(key) && was === undefined) return "#";
    return typeof value === "string" ? bare(value).split("\n").sort() : (value ?? null);
  }
  return canonicalJson(plain(one, "", before)) === canonicalJson(plain(other, "", before));
}
