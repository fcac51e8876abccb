import { isJsonObject, type Json, mintedPairs } from "@detour/core";

interface Difference {
  path: string[];
  ours?: Json;
  theirs?: Json;
}

/** The first place where two values differ in more than ids and timestamps. */
export function firstDifference(ours?: Json, theirs?: Json, path: string[] = []): Difference {
  const here = { path, ours, theirs };
  if (typeof ours !== "object" || typeof theirs !== "object" || !ours || !theirs) return here;
  if (isJsonObject(ours) !== isJsonObject(theirs)) return here;
  const [one, other] = [new Map(Object.entries(ours)), new Map(Object.entries(theirs))];
  // A key may be an id itself. Those that only one side has are paired in their order.
  const strangers = [...other.keys()].filter((key) => !one.has(key));
  for (const [key, value] of one) {
    const isAlias = !other.has(key) && mintedPairs(key, strangers[0] ?? "");
    const found = other.get(isAlias ? (strangers.shift() ?? key) : key);
    if (!mintedPairs({ [key]: value }, { [key]: found }))
      return firstDifference(value, found, [...path, key]);
  }
  const [extra] = strangers;
  return extra === undefined ? here : { path: [...path, extra], theirs: other.get(extra) };
}
