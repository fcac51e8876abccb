import type { Call, Json, JsonObject } from "@detour/core";
import { byRank } from "./guess-calls.ts";
import { type Leaf, leavesOf, leavesOnlyIn } from "./leaves.ts";
import { samplesOf, scalarsOf } from "./likely-calls.ts";

/** How many others are tried in the place of one argument. */
const ALTERNATIVES = 4;

type Edit = (value: Json) => Json;

/** A write with each of its values mapped, or none if that leaves it as it was. */
function edited({ tool, args }: Call, edit: Edit): Call[] {
  const text = JSON.stringify(args);
  const made = JSON.parse(text, (_, it) => edit(it));
  return JSON.stringify(made) === text ? [] : [{ tool, args: made }];
}

const byPlace = (leaves: readonly Leaf[]) =>
  new Map(leaves.map(({ place, value }) => [place, value]));

/** The writes that hold a text or a number of the start, as they are when made from what stands there now. */
export function rebased(writes: readonly Call[], initial: JsonObject, state: JsonObject): Call[] {
  const [start, present] = [leavesOf(initial), leavesOf(state)];
  const [now, added] = [byPlace(present), byPlace(leavesOnlyIn(present, initial))];
  const texts = start.flatMap(({ place, value: was }): Edit[] => {
    const is = now.get(place);
    const isText = typeof was === "string" && typeof is === "string" && /\s/.test(was);
    return isText && is !== was
      ? [(it) => (typeof it === "string" ? it.replace(was, () => is) : it)]
      : [];
  });
  // Rows with no id share a place, so a number has changed only if it is gone from there.
  const numbers = leavesOnlyIn(start, state).flatMap(({ place, value: was }): Edit[] => {
    const is = added.get(place);
    return typeof was === "number" && typeof is === "number"
      ? [(it) => (it === was ? is : it)]
      : [];
  });
  return writes.flatMap((write) => [...texts, ...numbers].flatMap((edit) => edited(write, edit)));
}

/** A write with one choice made otherwise: with another value of a column that lists each once, as ids are. */
export function chosenOtherwise(write: Call, state: JsonObject): Call[] {
  const columns = new Map<string, Json[]>();
  for (const { column, value } of samplesOf({ args: {} }, [], [state])) {
    if (!columns.has(column)) columns.set(column, []);
    columns.get(column)?.push(value);
  }
  const keys = [...columns.values()].filter((values) => new Set(values).size === values.length);
  return byRank(
    scalarsOf(write.args).map(({ value }) => {
      const others = new Set(keys.filter((values) => values.includes(value)).flat());
      return [...others].flatMap((other) => edited(write, (it) => (it === value ? other : it)));
    }),
    ALTERNATIVES,
  );
}
