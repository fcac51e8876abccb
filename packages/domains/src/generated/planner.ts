import { type JsonObject, jsonObjectSchema, keeps, type Limit, type Planner } from "@detour/core";
import { limitsIn } from "./request.ts";
import { type GeneratedWorld, toolFor } from "./world.ts";

/** Each choice of records that keeps every limit, by their ids and in their order. */
export function waysAmong(
  items: Record<string, JsonObject>,
  limits: readonly Limit[],
  parts: number,
): string[][] {
  const ids = Object.keys(items);
  const choices = ids.flatMap((id, at) =>
    parts === 1 ? [[id]] : ids.slice(at + 1).map((other) => [id, other]),
  );
  const valuesOf = (way: string[], field: string) => way.map((id) => items[id]?.[field]);
  return choices.filter((way) => limits.every((it) => keeps(it, valuesOf(way, it.field))));
}

/** It knows what a world's tools do. The limits and the records it must read. */
export const plannerOf =
  (world: GeneratedWorld): Planner =>
  async (senses) => {
    const { noun, key, parts } = world;
    const [limits, confirm] = [limitsIn(senses.query, world), toolFor(world, "confirm")];
    let isConfirmed = !confirm;

    return async () => {
      const listed = await senses.read(toolFor(world, "list"), {}, jsonObjectSchema.array());
      const items = Object.fromEntries(listed.map((item) => [String(item[key]), item]));
      const held = Object.keys(items).filter((id) => items[id]?.held);
      const lacking = (way: string[]) => way.filter((id) => !held.includes(id));
      const [way = []] = waysAmong(items, limits, parts).sort(
        (a, b) => lacking(a).length - lacking(b).length,
      );
      if (way.length + held.length === 0) return { infeasible: `No ${noun} fits.` };
      const done = { done: `You have ${way.join(" and ")}.`, facts: { [noun]: way } };
      if (way.length > 0 && lacking(way).length === 0 && isConfirmed) return done;
      return {
        async steps(perform, checkpoint) {
          for (const id of held.filter((one) => !way.includes(one)))
            await perform(toolFor(world, "drop"), { [key]: id });
          for (const id of lacking(way)) await perform(toolFor(world, "take"), { [key]: id });
          if (way.length === 0) return undefined;
          if (confirm) {
            checkpoint();
            await perform(confirm, {});
            isConfirmed = true;
          }
          return done;
        },
      };
    };
  };
