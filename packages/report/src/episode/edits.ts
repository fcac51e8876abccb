import {
  applyPatches,
  type Episode,
  type EpisodeEvent,
  isJsonObject,
  type Json,
  type JsonObject,
  valueAt,
} from "@detour/core";
import type { Edit, Story } from "../view-data.ts";

const textOf = (value: Json | undefined) => JSON.stringify(value);

/** The fields in which two values differ. A list, or a record that is new, counts as one. */
function editsBetween(before: Json | undefined, after: Json | undefined, path: string): Edit[] {
  if (before === after) return [];
  if (!isJsonObject(before) || !isJsonObject(after)) {
    const edit = { path, before: textOf(before), after: textOf(after) };
    return edit.before === edit.after ? [] : [edit];
  }
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
    editsBetween(valueAt(before, [key]), valueAt(after, [key]), path ? `${path}.${key}` : key),
  );
}

/** Replays an episode's patches: what each firing or undoing changed, and the state as a whole. */
export function traceState(start: JsonObject, { events }: Episode) {
  const byEvent = new Map<EpisodeEvent, Edit[]>();
  let state = start;
  let cause: EpisodeEvent | undefined;
  for (const event of events) {
    if (event.type === "fired" || event.type === "undone") cause = event;
    if (event.type !== "change") continue;
    const next = applyPatches(state, event.patches);
    if (cause && event.cause === "trigger") byEvent.set(cause, editsBetween(state, next, ""));
    state = next;
  }
  const changed = new Set([...byEvent.values()].flat().map(({ path }) => path));
  const whole: Story["state"] = {
    start: textOf(start),
    edits: editsBetween(start, state, "").map((edit) => ({
      ...edit,
      byWorld: changed.has(edit.path),
    })),
  };
  return { byEvent, whole, changed, end: state };
}
