import { hash } from "node:crypto";
import { unsafeUniformIntDistribution, xoroshiro128plus } from "pure-rand";
import { canonicalJson } from "./json.ts";

/** Sixteen hex digits that depend only on the value, not on the order of its keys. */
export function digest(value: unknown): string {
  return hash("sha256", canonicalJson(value)).slice(0, 16);
}

/** A 31-bit seed for the given parts, so that each piece of work has a stream of its own. */
export function deriveSeed(...parts: (string | number)[]): number {
  return Number.parseInt(digest(parts).slice(0, 8), 16) >>> 1;
}

/** Seeded randomness: the same on every machine. */
export interface Random {
  /** From 0 up to, and without, 1. */
  float(): number;
  /** From `min` to `max`, both included. */
  int(min: number, max: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
  shuffle<T>(items: readonly T[]): T[];
  /** `count` different items, in random order. */
  sample<T>(items: readonly T[], count: number): T[];
}

export function createRandom(...parts: (string | number)[]): Random {
  const bytes = hash("sha256", canonicalJson(parts), "buffer");
  const generator = xoroshiro128plus.fromState([0, 4, 8, 12].map((at) => bytes.readInt32LE(at)));
  const int = (min: number, max: number) => unsafeUniformIntDistribution(min, max, generator);
  const float = () => (generator.unsafeNext() >>> 0) / 2 ** 32;
  const shuffle = <T>(items: readonly T[]) =>
    items
      .map((item) => ({ item, rank: float() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  return {
    float,
    int,
    shuffle,
    chance: (probability) => float() < probability,
    sample: (items, count) => shuffle(items).slice(0, count),
    pick(items) {
      const item = items.length > 0 ? items[int(0, items.length - 1)] : undefined;
      if (item === undefined) throw new RangeError("Cannot pick from an empty list.");
      return item;
    },
  };
}
