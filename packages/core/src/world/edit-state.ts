import type { Json, JsonObject } from "../json.ts";

function copy(value: Json | undefined): Json | undefined {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => copy(item) ?? null);
  const fields = { ...value };
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === "object") fields[key] = copy(field);
  }
  return fields;
}

/** `edited`, with each part that equals the original's replaced by that very part. */
function share(original: Json | undefined, edited: Json | undefined): Json | undefined {
  if (typeof edited !== "object" || edited === null) return edited;
  if (typeof original !== "object" || original === null) return copy(edited);
  if (Array.isArray(edited) || Array.isArray(original)) {
    if (!Array.isArray(edited) || !Array.isArray(original)) return copy(edited);
    const items = edited.map((item, at) => share(original[at], item) ?? null);
    const same =
      items.length === original.length && items.every((item, at) => item === original[at]);
    return same ? original : items;
  }
  let changed: JsonObject | undefined;
  let count = 0;
  for (const key in edited) {
    count += 1;
    const was = original[key];
    if (was === edited[key]) continue;
    const is = share(was, edited[key]);
    if (is === was) continue;
    changed ??= { ...original };
    changed[key] = is;
  }
  if (!changed && count === Object.keys(original).length) return original;
  changed ??= { ...original };
  for (const key in original) if (!Object.hasOwn(edited, key)) delete changed[key];
  return changed;
}

/**
 * Gives a plain copy of a state to change in place, and a function that gives the new state, which
 * shares all that is unchanged with the old one. On states of a task's size this is quicker than a
 * library's proxies, and tools meet no surprises.
 */
export function editState<State extends JsonObject>(state: State): [State, () => State] {
  // Both functions keep the shape of what they are given.
  const draft = copy(state) as State;
  return [draft, () => share(state, draft) as State];
}
