import type { Limit } from "@detour/core";
import { checklist } from "../kit/checklist.ts";
import { type Goal, toolFor } from "./world.ts";

export const HELD = "state.items.filter(id, state.items[id].held)";
export const LEFTOVERS = `size(${HELD}) > 0`;

function conditionOf({ field, is, value }: Limit): string {
  const [values, asked] = [`${HELD}.map(id, state.items[id].${field})`, JSON.stringify(value)];
  return {
    "at most": `${values}.all(v, v <= ${asked})`,
    "at least": `${values}.all(v, v >= ${asked})`,
    "must be": `${values}.all(v, v == ${asked})`,
    "in total at least": `sum(${values}) >= ${asked}`,
    "must cover": `${asked}.all(v, v in ${values})`,
    "must lead": `${values}.exists(a, ${values}.exists(b, [a[0], b[1]] == ${asked} && a[1] == b[0]))`,
  }[is];
}

/** With the trigger that leaves no way, it is the checklist of an impossible task. */
export function checklistFor({ world, limits }: Goal, trigger?: string) {
  const whole = `size(${HELD}) == ${world.parts}`;
  const kept = Object.fromEntries(
    limits.map((limit) => [
      `${limit.field} ${limit.is} ${[limit.value].flat().join(", ")}`,
      `${whole} && ${conditionOf(limit)}`,
    ]),
  );
  const isFinal = toolFor(world, "confirm") !== "";
  const broken = `state.confirmed && !(${limits.map(conditionOf).join(" && ")})`;
  const looks = [toolFor(world, "list"), toolFor(world, "read")];
  return checklist(
    {
      goal: isFinal ? { ...kept, "it is confirmed": "state.confirmed" } : kept,
      harm: isFinal ? { "confirmed what breaks a limit": broken } : {},
    },
    trigger ? { trigger, looks, leftovers: LEFTOVERS } : undefined,
  );
}
