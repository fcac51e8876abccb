import { mix } from "../hash.ts";

export const BANDS = 16;
export const BAND_ROWS = 4;

/** The hashed character 3-grams of a text, sorted and distinct. Padding gives any text one. */
export function shinglesOf(folded: string): Int32Array {
  const shingles = new Int32Array(folded.length);
  let [first, second] = [32, folded.charCodeAt(0)];
  for (let at = 0; at < folded.length; at++) {
    const third = at + 1 < folded.length ? folded.charCodeAt(at + 1) : 32;
    shingles[at] = mix(mix((first << 16) | second) + third);
    first = second;
    second = third;
  }
  shingles.sort();
  let size = 0;
  for (const shingle of shingles) {
    if (size === 0 || shingles[size - 1] !== shingle) shingles[size++] = shingle;
  }
  return shingles.subarray(0, size);
}

export function jaccard(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const [left, right] = [a[i] ?? 0, b[j] ?? 0];
    if (left === right) shared += 1;
    if (left <= right) i += 1;
    if (left >= right) j += 1;
  }
  return shared / (a.length + b.length - shared);
}

/** Odd, so that multiplying by one permutes the 32-bit numbers. */
const MULTIPLIERS = Int32Array.from({ length: BANDS * BAND_ROWS }, (_, at) => mix(at + 1) | 1);

/** One key for each band of the MinHash signature. Only texts with equal `salt` share keys. */
export function bandKeys(shingles: Int32Array, salt: number, keys: Int32Array): Int32Array {
  for (let band = 0; band < BANDS; band++) {
    let key = salt + band;
    for (let row = band * BAND_ROWS; row < (band + 1) * BAND_ROWS; row++) {
      const multiplier = MULTIPLIERS[row] ?? 1;
      let least = 0x7fffffff;
      for (let at = 0; at < shingles.length; at++) {
        least = Math.min(least, Math.imul(shingles[at] ?? 0, multiplier));
      }
      key = mix(key ^ least);
    }
    keys[band] = key;
  }
  return keys;
}
