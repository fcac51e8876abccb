import { BandTable } from "../band-table.ts";
import { mix } from "../hash.ts";
import { cosine, type Point, pointOf } from "./vectors.ts";

const BITS = 512;
const WORDS = BITS / 32;
const BUCKET_DEPTH = 48;
/** The chance that a pair exactly at the threshold shares a band. Closer pairs do better. */
const RECALL_AT_THRESHOLD = 0.95;
const BANDS = 32;

/** Sylvester's Hadamard transform, in place: a rotation in n log n steps. */
function hadamard(values: Int32Array): void {
  for (let span = 1; span < values.length; span *= 2) {
    for (let start = 0; start < values.length; start += 2 * span) {
      for (let at = start; at < start + span; at++) {
        const [a, b] = [values[at] ?? 0, values[at + span] ?? 0];
        values[at] = a + b;
        values[at + span] = a - b;
      }
    }
  }
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

const SIGNS = Int8Array.from({ length: 2 * BITS }, (_, at) => (mix(at + 1) < 0 ? -1 : 1));

/**
 * Finds a stored vector within a cosine threshold, by SimHash: the signs of 512 random projections
 * choose the buckets, their Hamming distance weeds the candidates, and the true cosine confirms.
 */
export class CosineIndex {
  private readonly threshold: number;
  private readonly bandBits: number;
  private readonly maxHamming: number;
  private readonly table = new BandTable(BANDS, BUCKET_DEPTH);
  private readonly points: Point[] = [];
  private signatures = new Int32Array(256 * WORDS);
  private readonly rotated = new Int32Array(BITS);
  private readonly signature = new Int32Array(WORDS);
  private readonly keys = new Int32Array(BANDS);
  private signed: Int8Array | undefined;

  constructor(threshold: number) {
    this.threshold = threshold;
    // A random plane parts two vectors with the probability of their angle over π.
    const flip = Math.max(0.01, Math.acos(threshold) / Math.PI);
    const bandChance = 1 - (1 - RECALL_AT_THRESHOLD) ** (1 / BANDS);
    this.bandBits = Math.min(24, Math.floor(Math.log(bandChance) / Math.log(1 - flip)));
    this.maxHamming = BITS * flip + 3 * Math.sqrt(BITS * flip * (1 - flip));
  }

  /** The number of a stored vector that is close enough, in the order of `add`. */
  find(vector: Int8Array): { index: number; similarity: number } | undefined {
    this.sign(vector);
    const { signature, signatures, points, maxHamming } = this;
    const point = pointOf(vector);
    let similarity = 0;
    const index = this.table.find(this.keys, (item) => {
      let distance = 0;
      for (let at = 0; at < WORDS; at++) {
        distance += bitCount((signature[at] ?? 0) ^ (signatures[item * WORDS + at] ?? 0));
      }
      const other = distance <= maxHamming ? points[item] : undefined;
      similarity = other ? cosine(point, other) : 0;
      // Rounding must not keep a vector from matching itself at a threshold of 1.
      return similarity >= this.threshold - 1e-9;
    });
    return index < 0 ? undefined : { index, similarity };
  }

  add(vector: Int8Array): void {
    this.sign(vector);
    const start = this.points.length * WORDS;
    if (start === this.signatures.length) {
      const grown = new Int32Array(2 * start);
      grown.set(this.signatures);
      this.signatures = grown;
    }
    this.signatures.set(this.signature, start);
    this.points.push(pointOf(vector));
    this.table.add(this.keys);
  }

  private sign(vector: Int8Array): void {
    if (vector === this.signed) return;
    this.signed = vector;
    const { rotated, signature, keys, bandBits } = this;
    rotated.fill(0);
    for (let at = 0; at < vector.length; at++) {
      const slot = at & (BITS - 1);
      rotated[slot] = (rotated[slot] ?? 0) + (vector[at] ?? 0) * (SIGNS[at & (2 * BITS - 1)] ?? 1);
    }
    hadamard(rotated);
    for (let at = 0; at < BITS; at++)
      rotated[at] = Math.imul(rotated[at] ?? 0, SIGNS[BITS + at] ?? 1);
    hadamard(rotated);
    for (let word = 0; word < WORDS; word++) {
      let bits = 0;
      for (let at = 32 * word; at < 32 * word + 32; at++)
        bits = (bits << 1) | ((rotated[at] ?? 0) >>> 31);
      signature[word] = bits;
    }
    for (let band = 0; band < BANDS; band++) {
      // Bands start 16 bits apart, and overlap their neighbours when they are wider.
      const word = signature[band >> 1] ?? 0;
      const next = signature[((band >> 1) + 1) % WORDS] ?? 0;
      const bits = band % 2 === 0 ? word : (word << 16) | (next >>> 16);
      keys[band] = mix((bits >>> (32 - bandBits)) | (band << 24));
    }
  }
}
