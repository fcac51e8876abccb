import { groupBy } from "@detour/core";

/** Items by key, with the keys in code-unit order and each group in its first order. */
export function sortedGroups<T>(items: Iterable<T>, keyOf: (item: T) => string): [string, T[]][] {
  return [...groupBy(items, keyOf)].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Keeps the items of lowest rank from a stream. With hashes for ranks, that is a random sample. */
export class LowestRanks<T> {
  private readonly size: number;
  private readonly held: { rank: number; item: T }[] = [];
  private cutoff = Number.POSITIVE_INFINITY;

  constructor(size: number) {
    this.size = size;
  }

  /** `make` is called only for an item that may be kept. */
  offer(rank: number, make: () => T): void {
    if (rank >= this.cutoff || this.held.push({ rank, item: make() }) < 2 * this.size) return;
    this.trim();
    this.cutoff = this.held.at(-1)?.rank ?? Number.NEGATIVE_INFINITY;
  }

  items(): T[] {
    this.trim();
    return this.held.map(({ item }) => item);
  }

  private trim(): void {
    this.held.sort((a, b) => a.rank - b.rank).splice(this.size);
  }
}
