import { BandTable, mostCandidates } from "../band-table.ts";
import { createKernels, type Kernels } from "./kernels.ts";
import { Matrix } from "./matrix.ts";
import { BITS, createSimHash, WORDS } from "./sim-hash.ts";

const BAND_BITS = 16;
const LAYOUT = { bands: BITS / BAND_BITS, capacity: 63, splitMask: 0b1111 };
/** The chance that a pair exactly at the threshold shares a band. Closer pairs do better. */
const RECALL_AT_THRESHOLD = 0.99;
/** A candidate is let go when its signature is this many standard deviations too far. */
const DEVIATIONS = 3.3;

/**
 * Finds a stored vector within a cosine threshold, by SimHash: the signs of 512 random projections
 * choose the buckets, their Hamming distance weeds the candidates, and the true cosine confirms.
 */
export class CosineIndex {
  /** The vectors in the order of `add`, and then the one that is being looked for. */
  readonly vectors: Matrix;
  private size = 0;
  private readonly threshold: number;
  private readonly keyMask: number;
  private readonly maxDistance: bigint;
  private table = new BandTable(LAYOUT);
  private readonly weed: Kernels["weed"];
  /** Both in the kernels' memory. */
  private readonly signatures: Int32Array;
  private readonly candidates: Int32Array;
  private readonly simHash = createSimHash();
  private readonly keys = new Int32Array(LAYOUT.bands);
  private staged: Int8Array | undefined;

  /** It has room for `capacity` vectors. */
  constructor(threshold: number, capacity: number, dimensions: number) {
    this.threshold = threshold;
    // A random plane parts two vectors with the probability of their angle over π.
    const flip = Math.max(0.01, Math.acos(threshold) / Math.PI);
    const bandChance = 1 - (1 - RECALL_AT_THRESHOLD) ** (1 / LAYOUT.bands);
    const keyBits = Math.min(BAND_BITS, Math.floor(Math.log(bandChance) / Math.log(1 - flip)));
    this.keyMask = 2 ** keyBits - 1;
    const deviation = Math.sqrt(BITS * flip * (1 - flip));
    this.maxDistance = BigInt(Math.ceil(BITS * flip + DEVIATIONS * deviation));
    const [words, most] = [(capacity + 1) * WORDS, mostCandidates(LAYOUT)];
    const { buffer, weed } = createKernels(4 * (words + most));
    this.signatures = new Int32Array(buffer, 0, words);
    this.candidates = new Int32Array(buffer, 4 * words, most);
    this.weed = weed;
    this.vectors = new Matrix(capacity + 1, dimensions);
  }

  /** The number of a stored vector of the same group that is close enough, and that `accepts` takes. */
  find(
    vector: Int8Array,
    group = 0,
    accepts: (index: number) => boolean = () => true,
  ): { index: number; similarity: number } | undefined {
    this.stage(vector, group);
    const { candidates, size } = this;
    const start = candidates.byteOffset;
    const end = start + 4 * this.table.collect(this.keys, candidates);
    const left = (this.weed(start, end, 4 * WORDS * size, this.maxDistance) - start) / 4;
    for (let at = 0; at < left; at++) {
      const index = candidates[at] ?? 0;
      const similarity = this.vectors.cosine(size, index);
      // Rounding must not keep a vector from matching itself at a threshold of 1.
      if (similarity >= this.threshold - 1e-9 && accepts(index)) return { index, similarity };
    }
    return undefined;
  }

  add(vector: Int8Array, group = 0): void {
    this.stage(vector, group);
    this.table.add(this.keys);
    this.size += 1;
    this.staged = undefined;
  }

  clear(): void {
    [this.table, this.size, this.staged] = [new BandTable(LAYOUT), 0, undefined];
  }

  /** Puts a vector, its signature and its keys in the first free place. */
  private stage(vector: Int8Array, group: number): void {
    if (vector === this.staged) return;
    this.staged = vector;
    this.vectors.set(this.size, vector);
    const signature = this.simHash(vector);
    this.signatures.set(signature, this.size * WORDS);
    for (let band = 0; band < this.keys.length; band++) {
      const bits = (signature[band >> 1] ?? 0) >>> (BAND_BITS * (band & 1));
      this.keys[band] = (bits & this.keyMask) ^ group;
    }
  }
}
