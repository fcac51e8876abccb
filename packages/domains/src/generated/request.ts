import { type Limit, limitSchema, type Random, type Split, sayList } from "@detour/core";
import { LIMIT_PHRASES, OPENERS } from "./words.ts";
import { type GeneratedWorld, type Goal, toolFor } from "./world.ts";

/** A request in words. It states every limit. */
export function sayRequest({ world, limits }: Goal, split: Split, random: Random): string {
  const pick = (all: string[]) => random.pick(split === "suite" ? all.slice(-1) : all.slice(0, -1));
  const clauses = limits.map(({ field, is, value }) => {
    const values = [value].flat();
    return `${field} ${pick(LIMIT_PHRASES[is]).replace(/\{\}/g, () => String(values.shift()))}`;
  });
  const wanted = `one ${world.noun}${world.parts > 1 ? " and a second," : ""}`;
  const last = toolFor(world, "confirm") ? " Confirm it." : "";
  return `${pick(OPENERS)} ${wanted} with ${sayList(clauses)}.${last}`;
}

/** The limits that a request states. */
export function limitsIn(query: string, { fields }: GeneratedWorld): Limit[] {
  return fields.flatMap(({ name: field, is }) =>
    LIMIT_PHRASES[is].flatMap((phrase) => {
      const pattern = new RegExp(`\\b${field} ${phrase.replaceAll("{}", "(\\w+)")}`);
      const [, ...said] = pattern.exec(query) ?? [];
      const forms = [Number(said[0]), said[0], said].filter(() => said.length > 0);
      return forms.flatMap((value) => limitSchema.safeParse({ field, is, value }).data ?? []);
    }),
  );
}
