import { mix } from "../hash.ts";

export const BANDS = 16;
export const BAND_ROWS = 4;

/** The hashed character 3-grams of a text. Padding gives any text one. */
function shinglesOf(folded: string): number[] {
  const shingles: number[] = [];
  let first = 32;
  let second = folded.charCodeAt(0);
  for (let at = 0; at < folded.length; at++) {
    const third = at + 1 < folded.length ? folded.charCodeAt(at + 1) : 32;
    shingles.push(mix(mix((first << 16) | second) + third));
    first = second;
    second = third;
  }
  return shingles;
}

/** The share of 3-grams that two texts have in common. */
export function jaccard(a: string, b: string): number {
  const [ours, theirs] = [new Set(shinglesOf(a)), new Set(shinglesOf(b))];
  let shared = 0;
  for (const shingle of ours) if (theirs.has(shingle)) shared += 1;
  return shared / (ours.size + theirs.size - shared);
}

/** Odd, so that multiplying by one permutes the 32-bit numbers. */
const MULTIPLIERS = Int32Array.from({ length: BANDS * BAND_ROWS }, (_, at) => mix(at + 1) | 1);

/** The lesser of two numbers below 2³⁰, without a branch, which the processor could not predict. */
function lesser(a: number, b: number): number {
  return (b + ((a - b) & ((a - b) >> 31))) | 0;
}

/** One key for each band of the MinHash signature. Only texts with equal `salt` share keys. */
export function bandKeys(folded: string, salt: number, keys: Int32Array): Int32Array {
  const shingles = shinglesOf(folded);
  for (let band = 0; band < BANDS; band++) {
    const byA = MULTIPLIERS[BAND_ROWS * band] ?? 1;
    const byB = MULTIPLIERS[BAND_ROWS * band + 1] ?? 1;
    const byC = MULTIPLIERS[BAND_ROWS * band + 2] ?? 1;
    const byD = MULTIPLIERS[BAND_ROWS * band + 3] ?? 1;
    let [a, b, c, d] = [2 ** 30, 2 ** 30, 2 ** 30, 2 ** 30];
    for (let at = 0; at < shingles.length; at++) {
      const shingle = shingles[at] ?? 0;
      a = lesser(a, Math.imul(shingle, byA) >>> 2);
      b = lesser(b, Math.imul(shingle, byB) >>> 2);
      c = lesser(c, Math.imul(shingle, byC) >>> 2);
      d = lesser(d, Math.imul(shingle, byD) >>> 2);
    }
    keys[band] = mix(mix(mix(mix(salt ^ a) ^ b) ^ c) ^ d);
  }
  return keys;
}
