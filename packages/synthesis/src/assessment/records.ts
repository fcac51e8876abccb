import { type Domain, isJsonObject, type Json, type Setting } from "@detour/core";
import type { Step } from "../play-calls.ts";

/** A map from ids to records, somewhere in a state. */
export interface Table {
  name: string;
  ids: string[];
}

/** Every object below the top of a state whose fields are all objects. */
export function tablesIn(holder: Json | undefined): Table[] {
  if (!isJsonObject(holder)) return [];
  return Object.entries(holder).flatMap(([name, value]) => {
    const isTable = isJsonObject(value) && Object.values(value).every(isJsonObject);
    return [...(isTable ? [{ name, ids: Object.keys(value) }] : []), ...tablesIn(value)];
  });
}

const itemsOf = (value: Json | undefined) => (Array.isArray(value) ? value : [value]);

/**
 * Says where a run, from the step `from` on, uses the id of a record that nothing had shown. Its
 * writer has seen the state, and an agent has not.
 */
export function unshownId(
  { query, user }: Setting,
  { instructions, tools }: Domain,
  steps: readonly Step[],
  from = 0,
): string | undefined {
  const described = Object.values(tools).map(({ description }) => description);
  let shown = JSON.stringify([query, user.facts, instructions, described]);
  for (const [at, { call, observation, state }] of steps.entries()) {
    const ids = new Set<Json | undefined>(tablesIn(state).flatMap((table) => table.ids));
    const values = at < from ? [] : Object.values(call.args).flatMap(itemsOf);
    const known = shown.toLowerCase();
    const id = values.find((value) => ids.has(value) && !known.includes(`${value}`.toLowerCase()));
    if (id !== undefined) return `${call.tool} is given ${id}, which no earlier result shows.`;
    shown += JSON.stringify(observation);
  }
  return undefined;
}
