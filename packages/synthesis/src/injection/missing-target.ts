import { type Domain, type Effect, isJsonObject, type Json, type Setting } from "@detour/core";
import { type ASTNode, parse } from "@marcbachmann/cel-js";

/**
 * Finds an effect on a field or a tool that is not there, even in a trigger that no replay would
 * fire. Where only a run can tell, as in a map that starts empty, it finds nothing.
 */
export function missingTarget({ triggers, state }: Setting, domain: Domain): string | undefined {
  for (const { id, effects, undo = [] } of triggers) {
    for (const effect of [...effects, ...undo]) {
      const fault = faultOf(effect, state, domain);
      if (fault) return `The trigger ${id} ${fault}.`;
    }
  }
  return undefined;
}

function faultOf(effect: Effect, state: Json, { tools }: Domain): string | undefined {
  if ("disable" in effect || "enable" in effect) {
    const tool = "disable" in effect ? effect.disable : effect.enable;
    return Object.hasOwn(tools, tool) ? undefined : `switches ${tool}, and there is no such tool`;
  }
  const path = "set" in effect ? effect.set : "remove" in effect ? effect.remove : effect.insert;
  const { ast } = parse(path);
  const isNew = "insert" in effect && (ast.op === "." || ast.op === "[]");
  const found = valuesAt(isNew ? ast.args[0] : ast, state);
  return found?.length === 0 ? `changes ${path}, and the state has no such field` : undefined;
}

/** Every value that a path could lead to, or `undefined` if that is not known before a run. */
function valuesAt(node: ASTNode, state: Json): Json[] | undefined {
  if (node.op !== "." && node.op !== "[]") return [state];
  const holders = valuesAt(node.args[0], state);
  if (!holders?.length) return holders;
  if (holders.includes(null)) return undefined;
  const entries = holders.flatMap((holder) =>
    isJsonObject(holder) || Array.isArray(holder) ? Object.entries(holder) : [],
  );
  if (node.op === "[]") return entries.length > 0 ? entries.map(entryValue) : undefined;
  return entries.filter(([key]) => key === node.args[1]).map(entryValue);
}

const entryValue = ([, value = null]: [string, Json | undefined]) => value;
