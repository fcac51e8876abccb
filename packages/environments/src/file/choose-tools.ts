import { InputError } from "@detour/core";
import type { WorldTool } from "./list-tools.ts";

const MAX_NAMED = 30;

interface Listing {
  tools: ReadonlyMap<string, WorldTool>;
  /** Why each of the others cannot be offered. */
  leftOut: ReadonlyMap<string, string>;
}

export function toolNamed(name: string, { tools, leftOut }: Listing, place: string): WorldTool {
  const found = tools.get(name);
  if (found) return found;
  const reason = leftOut.get(name);
  if (reason) throw new InputError(`${place}: ${name} cannot be offered: ${reason}.`);
  const known = likeliestFirst([...tools.keys()], name)
    .slice(0, MAX_NAMED)
    .join(", ");
  const more = tools.size > MAX_NAMED ? ` and ${tools.size - MAX_NAMED} more` : "";
  throw new InputError(`${place}: the server has no tool ${name}. It has: ${known}${more}.`);
}

/** The tools that some names and patterns stand for. Each must stand for one at least. */
export function chosenOf(patterns: readonly string[], listing: Listing, place: string) {
  const all = [...listing.tools];
  for (const pattern of patterns)
    if (!all.some(([name]) => isLike(name, pattern))) toolNamed(pattern, listing, place);
  return new Map(all.filter(([name]) => patterns.some((pattern) => isLike(name, pattern))));
}

export const isLike = (tool: string, pattern: string) =>
  new RegExp(
    `^${pattern.replace(/\*+|[^\w-]/g, (sign) => (sign[0] === "*" ? ".*" : `\\${sign}`))}$`,
  ).test(tool);

/** Of many names, those that share words with a wrong one come first. */
function likeliestFirst(names: string[], wrong: string): string[] {
  const words = wrong.match(/[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? [];
  const score = (name: string) => words.filter((word) => name.toLowerCase().includes(word)).length;
  return names.toSorted((a, b) => score(b) - score(a));
}
