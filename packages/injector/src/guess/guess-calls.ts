import { type Call, type Domain, type Json, type JsonObject, toolsetOf } from "@detour/core";
import { likelyCalls, samplesOf } from "./likely-calls.ts";

/** What guesses are made from, the nearest first. */
export interface Clues {
  /** The call that they should bear on. */
  focus?: Pick<Call, "args">;
  plan: readonly Call[];
  state: JsonObject;
  /** What reads have shown, which may be more than the state holds. */
  shown?: readonly Json[];
}

/** For each tool, calls that fit its schema, the likeliest to touch the agent's work first. */
export function guessCalls(schemas: Readonly<Record<string, JsonObject>>, clues: Clues): Call[][] {
  const { focus = { args: {} }, plan, state, shown = [] } = clues;
  const samples = samplesOf(focus, plan, [state, { shown: [...shown] }]);
  return Object.entries(schemas).map(([tool, schema]) => likelyCalls(tool, schema, samples));
}

/** The schemas of the reads or the writes that an agent is offered. */
export function schemasOf(domain: Domain, kind: "read" | "write"): Record<string, JsonObject> {
  const offered = toolsetOf(domain).filter((it) => domain.tools[it.function.name]?.kind === kind);
  return Object.fromEntries(
    offered.map(({ function: tool }) => [
      tool.name,
      { ...tool.parameters, description: tool.description },
    ]),
  );
}

/** The first of each list, then the second of each, and so on. */
export function byRank<T>(lists: readonly (readonly T[])[], most = Infinity): T[] {
  const ranked = lists.flatMap((list) => list.slice(0, most).map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
