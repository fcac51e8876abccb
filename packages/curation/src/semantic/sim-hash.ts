import { mix } from "../hash.ts";

export const BITS = 512;
export const WORDS = BITS / 32;

const SIGNS = Int8Array.from({ length: 8 * BITS }, (_, at) => (mix(at + 1) < 0 ? -1 : 1));

/** Three of the nine rounds of a Hadamard transform, in the order that makes all rounds alike. */
function butterflies(from: Int32Array, to: Int32Array): void {
  const span = BITS / 8;
  for (let at = 0; at < span; at++) {
    const a = from[8 * at] ?? 0;
    const b = from[8 * at + 1] ?? 0;
    const c = from[8 * at + 2] ?? 0;
    const d = from[8 * at + 3] ?? 0;
    const e = from[8 * at + 4] ?? 0;
    const f = from[8 * at + 5] ?? 0;
    const g = from[8 * at + 6] ?? 0;
    const h = from[8 * at + 7] ?? 0;
    to[at] = a + b + (c + d) + (e + f + (g + h));
    to[at + span] = a - b + (c - d) + (e - f + (g - h));
    to[at + 2 * span] = a + b - (c + d) + (e + f - (g + h));
    to[at + 3 * span] = a - b - (c - d) + (e - f - (g - h));
    to[at + 4 * span] = a + b + (c + d) - (e + f + (g + h));
    to[at + 5 * span] = a - b + (c - d) - (e - f + (g - h));
    to[at + 6 * span] = a + b - (c + d) - (e + f - (g + h));
    to[at + 7 * span] = a - b - (c - d) - (e - f - (g - h));
  }
}

/** Gives a function for the signs of 512 random projections. Each call overwrites the last result. */
export function createSimHash(): (vector: Int8Array) => Int32Array {
  const signature = new Int32Array(WORDS);
  const first = new Int32Array(BITS);
  const second = new Int32Array(BITS);
  return (vector) => {
    first.fill(0);
    // A short vector is repeated under other signs, or its projections would repeat.
    for (
      let start = 0;
      start === 0 || start + vector.length <= BITS;
      start += vector.length || BITS
    ) {
      for (let at = 0; at < vector.length; at++) {
        const slot = (start + at) & (BITS - 1);
        const sign = SIGNS[(start + at) & (8 * BITS - 1)] ?? 1;
        first[slot] = (first[slot] ?? 0) + Math.imul(vector[at] ?? 0, sign);
      }
    }
    butterflies(first, second);
    butterflies(second, first);
    butterflies(first, second);
    for (let word = 0; word < WORDS; word++) {
      let bits = 0;
      for (let at = word; at < BITS; at += WORDS) bits = (bits << 1) | ((second[at] ?? 0) >>> 31);
      signature[word] = bits;
    }
    return signature;
  };
}
