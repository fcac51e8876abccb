import { type ASTNode, parse, serialize } from "@marcbachmann/cel-js";
import type { Json } from "../json.ts";
import type { Evaluator } from "./expression.ts";
import { ExpressionError } from "./meter.ts";

/** A part of an expression, and what it gave. It has no value where it could not be worked out. */
export interface ValueMet {
  source: string;
  value?: Json;
}

/** Where every item of a list has a say, so few are gone through one by one. */
const MAX_ITEMS = 3;
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">=", "in"];
const QUANTIFIERS = ["all", "exists", "exists_one"];

function valueIn(node: ASTNode, scope: Evaluator): Json | undefined {
  try {
    return scope.value(serialize(node));
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    // Once the meter has run out, even this throws. The value is then unknown, and not missing.
    scope.value("true");
    return undefined;
  }
}

function shown(node: ASTNode, scope: Evaluator): ValueMet[] {
  if (node.op === "value") return [];
  const own = { source: serialize(node), value: valueIn(node, scope) };
  // A count says little without what was counted.
  const counted = node.op === "call" && node.args[0] === "size" ? node.args[1] : [];
  return [own, ...counted.flatMap((part) => shown(part, scope))];
}

function ofQuantifier(name: string, range: ASTNode, args: ASTNode[], scope: Evaluator): ValueMet[] {
  const [[variable, body], whole] = [args, valueIn(range, scope)];
  if (variable?.op !== "id" || !body || typeof whole !== "object" || whole === null) {
    return shown(range, scope);
  }
  const items = Array.isArray(whole) ? whole : Object.keys(whole);
  const within = (item: Json) => scope.with({ [variable.args]: item });
  const decisive = items.filter((item) => valueIn(body, within(item)) !== (name === "all"));
  const chosen = decisive.length > 0 ? decisive.slice(0, name === "exists_one" ? 2 : 1) : items;
  if (chosen.length === 0 || chosen.length > MAX_ITEMS) return shown(range, scope);
  return chosen.flatMap((item) => [
    { source: variable.args, value: item },
    ...deciders(body, within(item)),
  ]);
}

function deciders(node: ASTNode, scope: Evaluator): ValueMet[] {
  if (node.op === "!_") return deciders(node.args, scope);
  if (node.op === "&&" || node.op === "||") {
    const decisive = node.args.find((side) => valueIn(side, scope) !== (node.op === "&&"));
    return (decisive ? [decisive] : node.args).flatMap((side) => deciders(side, scope));
  }
  if (node.op === "?:") return deciders(node.args[valueIn(node.args[0], scope) ? 1 : 2], scope);
  if (node.op === "rcall") {
    const [name, holder, args] = node.args;
    if (QUANTIFIERS.includes(name)) return ofQuantifier(name, holder, args, scope);
    return [holder, ...args].flatMap((part) => shown(part, scope));
  }
  const sides = COMPARISONS.includes(node.op) && Array.isArray(node.args) ? node.args : [node];
  return sides.filter(isNode).flatMap((side) => shown(side, scope));
}

const isNode = (part: unknown): part is ASTNode =>
  typeof part === "object" && part !== null && "op" in part;

/** The values that decided a condition: the sides of its comparisons, for the items that mattered. */
export function valuesMet(condition: string, scope: Evaluator): ValueMet[] {
  try {
    return deciders(parse(condition).ast, scope);
  } catch (error) {
    if (error instanceof ExpressionError) return [];
    throw error;
  }
}
