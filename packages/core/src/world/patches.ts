import { z } from "zod";
import { DetourError } from "../errors.ts";
import { isJsonObject, type Json, type JsonObject, jsonSchema } from "../json.ts";

/** One field change. Without `value`, the field or list item is removed. */
export const patchSchema = z.object({
  path: z.array(z.union([z.string(), z.number()])),
  value: jsonSchema.optional(),
});
export type Patch = z.infer<typeof patchSchema>;
type Path = Patch["path"];

function childOf(holder: Json | undefined, key: string | number): Json | undefined {
  if (Array.isArray(holder)) return typeof key === "number" ? holder[key] : undefined;
  return isJsonObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}

export function valueAt(root: Json, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(childOf, root);
}

function write(holder: Json | undefined, patch: Patch, depth: number): Json | undefined {
  const key = patch.path[depth];
  if (key === undefined) return patch.value;
  const child = write(childOf(holder, key), patch, depth + 1);
  if (
    Array.isArray(holder) &&
    typeof key === "number" &&
    (key in holder || key === holder.length)
  ) {
    return child === undefined ? holder.toSpliced(key, 1) : holder.toSpliced(key, 1, child);
  }
  if (!isJsonObject(holder)) {
    throw new DetourError(`the state has no ${patch.path.slice(0, depth + 1).join(".")}`);
  }
  if (child !== undefined) return { ...holder, [key]: child };
  const { [key]: _removed, ...rest } = holder;
  return rest;
}

/** A new state with the patches made. It shares all that they leave alone with the old one. */
export function applyPatches<State extends JsonObject>(state: State, patches: Patch[]): State {
  return patches.reduce((current, patch) => {
    const next = write(current, patch, 0);
    if (!isJsonObject(next)) throw new DetourError("a patch must leave the state an object");
    // Patches come from triggers, and the certifier checks what they do against the schema.
    return next as State;
  }, state);
}

/** The patches that turn one value into another. Shared parts are skipped without being read. */
export function diffStates(before: Json | undefined, after: Json | undefined): Patch[] {
  const patches: Patch[] = [];
  const walk = (was: Json | undefined, is: Json | undefined, path: Path): void => {
    if (isJsonObject(was) && isJsonObject(is)) {
      for (const key in is) if (was[key] !== is[key]) walk(was[key], is[key], [...path, key]);
      for (const key in was) if (!Object.hasOwn(is, key)) patches.push({ path: [...path, key] });
    } else if (Array.isArray(was) && Array.isArray(is) && was.length <= is.length) {
      for (const [at, item] of is.entries())
        if (was[at] !== item) walk(was[at], item, [...path, at]);
    } else {
      patches.push(is === undefined ? { path } : { path, value: is });
    }
  };
  if (before !== after) walk(before, after, []);
  return patches;
}
