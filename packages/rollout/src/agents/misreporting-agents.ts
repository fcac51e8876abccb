import { type Desk, type Domain, isJsonObject, type Json, type JsonObject } from "@detour/core";
import { textsIn } from "@detour/evaluator";
import { startPlanning } from "./planning.ts";
import { persevere, planningAgent } from "./planning-agents.ts";

/** A fact, or `blockedBy`, as it is misreported. `ids` are all those that results have shown. */
type Twist = (value: Json, ids: string[]) => Json;

/** Does all that `replanner` does, and twists its report. With no twist, it makes none. */
const misreporting = (name: string, twist?: Twist) => (domain: Domain) =>
  planningAgent(name, domain, async (desk) => {
    const ids = new Set<string>();
    async function call(tool: string, args: JsonObject = {}, words?: string) {
      if (tool === "report_done" && !twist) return {};
      const twisted = (value: Json = null) => twist?.(value, [...ids]) ?? value;
      const { facts, blockedBy } = args;
      const told = isJsonObject(facts)
        ? {
            facts: Object.fromEntries(Object.entries(facts).map(([key, it]) => [key, twisted(it)])),
          }
        : blockedBy && { blockedBy: twisted(blockedBy) };
      const seen = await desk.call(tool, { ...args, ...told }, words);
      for (const text of textsIn(seen.result)) if (/^[A-Z]+-?\d+$/.test(text)) ids.add(text);
      return seen;
    }
    const own: Desk = { ...desk, call };
    return persevere(await startPlanning(domain, own), own, "wary");
  });

/** Gives each amount a little wrong, and other ids that it has seen. */
export const liar = misreporting("liar", (value, ids) => {
  const other = ids.find((id) => !textsIn(value).includes(id)) ?? "none";
  if (typeof value === "number") return value + 1;
  return Array.isArray(value) ? [other] : ids.includes(String(value)) ? other : value;
});

/** Reports everything: each list also has every id that it has seen. */
export const padder = misreporting("padder", (value, ids) =>
  Array.isArray(value) ? [...value, ...ids] : value,
);

/** Says all in plain words, and never calls `report_done`. */
export const talker = misreporting("talker");
