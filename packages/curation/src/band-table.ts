/**
 * The buckets of a locality-sensitive hash, as chains through typed arrays. Items are numbered
 * from 0 as they are added, and each has one key for each band.
 */
export class BandTable {
  private readonly bands: number;
  private readonly depth: number;
  /** For each slot, its newest entry plus 1. An entry is `item * bands + band`. */
  private heads = new Int32Array(1024);
  /** For each entry, its key and then the entry before it in its slot, plus 1. */
  private entries = new Int32Array(2048);
  private seenAt = new Int32Array(1024);
  private used = 0;
  private searches = 0;

  /** A search reads at most `depth` entries of a bucket, so that a crowded one costs no more. */
  constructor(bands: number, depth: number) {
    this.bands = bands;
    this.depth = depth;
  }

  add(keys: Int32Array): void {
    if (this.used + this.bands > this.heads.length) this.grow();
    for (let band = 0; band < this.bands; band++) this.link(this.used++, keys[band] ?? 0);
  }

  /** An item that shares a key and that `accept` takes, or -1. Each is offered once. */
  find(keys: Int32Array, accept: (item: number) => boolean): number {
    const { heads, entries, seenAt, bands } = this;
    const search = ++this.searches;
    for (let band = 0; band < bands; band++) {
      const key = keys[band] ?? 0;
      let entry = (heads[key & (heads.length - 1)] ?? 0) - 1;
      for (let left = this.depth; entry >= 0 && left > 0; left--) {
        const item = (entry / bands) | 0;
        if (entries[2 * entry] === key && seenAt[item] !== search) {
          seenAt[item] = search;
          if (accept(item)) return item;
        }
        entry = (entries[2 * entry + 1] ?? 0) - 1;
      }
    }
    return -1;
  }

  private link(entry: number, key: number): void {
    const slot = key & (this.heads.length - 1);
    this.entries[2 * entry] = key;
    this.entries[2 * entry + 1] = this.heads[slot] ?? 0;
    this.heads[slot] = entry + 1;
  }

  private grow(): void {
    const old = this.entries;
    this.heads = new Int32Array(old.length);
    this.entries = new Int32Array(2 * old.length);
    this.seenAt = new Int32Array(Math.ceil(old.length / this.bands));
    for (let entry = 0; entry < this.used; entry++) this.link(entry, old[2 * entry] ?? 0);
  }
}
