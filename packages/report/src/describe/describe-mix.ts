import type { TrainingSummary } from "@detour/cascade";
import { sum } from "@detour/core";
import { percent } from "@detour/evaluator";
import type { Block } from "../page.ts";

const MAX_ROWS = 8;

/** How the pool's mix moved from round to round, for the intents that moved most. */
export function describeMix({ rounds }: TrainingSummary): Block[] {
  const pools = rounds
    .flatMap(({ curation }) => curation?.funnel.slice(-1) ?? [])
    .map((stage) => stage.byIntent);
  if (pools.length < 2) return [];
  const sharesOf = (intent: string) =>
    pools.map((pool) => (pool[intent] ?? 0) / sum(Object.values(pool)));
  const moved = (shares: number[]) => Math.max(...shares) - Math.min(...shares);
  function learnable(intent: string): string {
    const own = rounds[0]?.selector.filter((task) => task.intent === intent) ?? [];
    const found = own.filter(({ region }) => region === "learnable");
    return own.length > 0 ? `${found.length} of ${own.length}` : "-";
  }
  const rows = [...new Set(pools.flatMap(Object.keys))]
    .sort((a, b) => moved(sharesOf(b)) - moved(sharesOf(a)))
    .slice(0, MAX_ROWS)
    .map((intent) => [intent, learnable(intent), ...sharesOf(intent).map(percent)]);
  const names = pools.map((_, at) => `round ${at + 1}`);
  return [[["share of the pool", "learnable in round 1", ...names], ...rows]];
}
