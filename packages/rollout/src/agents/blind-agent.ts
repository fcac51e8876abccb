import {
  canonicalJson,
  type Desk,
  type Domain,
  isJsonObject,
  type Json,
  type Observation,
} from "@detour/core";
import { startPlanning } from "./planning.ts";
import { actOnce, carryOut, planningAgent, undoAll } from "./planning-agents.ts";

/**
 * The fixed script that bets on a change. It reads only before its first write. It does the job,
 * undoes it unread, and does it again without a record that it used, as if that had failed.
 */
export const blind = (domain: Domain) =>
  planningAgent("blind", domain, async (desk) => {
    const memory = new Map<string, Observation>();
    let shunned: Json | undefined;
    const remembering: Desk = {
      ...desk,
      async call(tool, args = {}, words) {
        if (domain.tools[tool]?.kind !== "read") return desk.call(tool, args, words);
        const key = canonicalJson([tool, args]);
        const known = memory.get(key) ?? (await desk.call(tool, args));
        memory.set(key, known);
        return { result: without(known.result, shunned), error: known.error };
      },
    };
    const planning = await startPlanning(domain, remembering);
    await actOnce(planning);
    const used = planning.writes.flatMap(({ call }) => Object.values(call.args).flat());
    const offered = [...memory.values()].map(({ result }) => result);
    await undoAll(planning, domain, desk);

    const choices = used.filter((id) => isOneOfSeveral(id, offered, domain));
    for (shunned of [...new Set(choices), undefined]) {
      const plan = await planning.plan();
      if ("steps" in plan) return carryOut(planning, plan);
    }
    return carryOut(planning, { done: "That is all done." });
  });

/** A listed record's id is its first field. */
const idOf = (record: Json) => (isJsonObject(record) ? Object.entries(record)[0] : undefined) ?? [];

function without(result: Json | undefined, id: Json | undefined): Json | undefined {
  return Array.isArray(result) && id !== undefined
    ? result.filter((item) => idOf(item)[1] !== id)
    : result;
}

/** Whether an id names one of several listed records, of a kind that the world changes. */
function isOneOfSeveral(id: Json | undefined, results: (Json | undefined)[], { futures }: Domain) {
  const isIt = ([field = "", value]: ReturnType<typeof idOf>) =>
    value === id && Object.hasOwn(futures?.signs ?? {}, field);
  return results.some(
    (list) => Array.isArray(list) && list.length > 1 && list.map(idOf).some(isIt),
  );
}
