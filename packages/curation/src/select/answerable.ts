import { isDecline, requestOnAnyDay } from "@detour/tools";
import type { Cell } from "../parts/cells.ts";
import { type Block, readRows } from "../parts/part.ts";

/** Of each cell, so many rows are tried, among so many of its intent. */
const [TRIES, MAX_READ] = [40, 5_000];

/** About what share of a cell's rows ask for something that has a computed answer. */
export function answerableShares(intents: Block[][]): (cell: Cell) => number {
  const tries = new Map<string, boolean[]>();
  const keyOf = ({ intent, difficulty }: Partial<Cell>) => `${intent} ${difficulty}`;
  for (const blocks of intents) {
    let read = 0;
    for (const row of readRows(blocks)) {
      if (++read > MAX_READ) break;
      const own = tries.get(keyOf(row)) ?? [];
      if (own.length >= TRIES) continue;
      const request = requestOnAnyDay(row.text);
      tries.set(keyOf(row), [...own, request !== undefined && !isDecline(request)]);
    }
  }
  return (cell) => {
    const own = tries.get(keyOf(cell)) ?? [];
    return own.filter(Boolean).length / Math.max(1, own.length);
  };
}
