import { sortedGroups } from "../collections.ts";
import type { Part } from "./part.ts";

/** The rows of one intent and difficulty. */
export interface Cell {
  intent: string;
  difficulty: number;
  rows: number;
}

/** How many rows the parts kept, by intent and difficulty. */
export function cellsOf(parts: Part[]): Cell[] {
  const cells = parts.flatMap((part) =>
    Object.entries(part.cells).flatMap(([intent, counts]) =>
      Object.entries(counts).map(([difficulty, rows]) => ({
        intent,
        difficulty: Number(difficulty),
        rows,
      })),
    ),
  );
  return sortedGroups(cells, ({ intent, difficulty }) => `${intent} ${difficulty}`).map(
    ([, same]) => same.reduce(({ rows }, cell) => ({ ...cell, rows: rows + cell.rows })),
  );
}
