import {
  type Call,
  isJsonObject,
  isTime,
  type Json,
  type JsonObject,
  tokensOf,
} from "@detour/core";
import type { RecordedCall } from "../fuzz/recorded-calls.ts";

type Path = (string | number)[];

function pathTo(wanted: Json, value: Json | undefined): Path | undefined {
  if (value === wanted) return [];
  if (typeof value !== "object" || value === null) return undefined;
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const rest = pathTo(wanted, child);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** CEL for a place, and the tests that it exists. */
function celOf([variable, ...keys]: Path) {
  let source = String(variable);
  const guards = keys.map((key) => {
    const quoted = JSON.stringify(key);
    const guard = typeof key === "number" ? `size(${source}) > ${key}` : `${quoted} in ${source}`;
    source += /^[a-z_]\w*$/i.test(String(key)) ? `.${key}` : `[${quoted}]`;
    return guard;
  });
  return { source, guards };
}

/**
 * Binds a rival's call to what the agent chose, given how things stood after the agent's call. A
 * value of that call is taken from the call, and an id that an instance made from where it shows.
 */
export function bindRival(
  rival: Call,
  { cue, state }: { cue?: RecordedCall; state: JsonObject },
  minted: ReadonlySet<string> = new Set(),
) {
  const [args = {}, result] = [cue?.args, cue?.result.ok ? cue.result.value : null];
  const guards = new Set<string>();
  const bind = (value: Json | undefined): Json => {
    if (Array.isArray(value)) return value.map(bind);
    if (isJsonObject(value)) return bindAll(value);
    if (value === undefined || value === null || typeof value === "boolean") return value ?? null;
    const isMinted = tokensOf(value).some((token) => minted.has(token) && !isTime(token));
    // Small numbers are equal by chance too often to say that one stands for the other.
    if (typeof value === "number" && !isMinted) return value;
    const path = pathTo(value, { call: { args }, ...(isMinted && { result, state }) });
    if (!path) return value;
    const { source, guards: needed } = celOf(path);
    for (const guard of needed) guards.add(guard);
    return `\${${source}}`;
  };
  const bindAll = (values: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, bind(value)]));
  return { call: { tool: rival.tool, args: bindAll(rival.args) }, guards: [...guards] };
}
