import { mix } from "./hash.ts";

/** How often a crowded bucket is split. Past that, a band takes no more items of its kind. */
const MAX_SPLITS = 7;
/** Up to this many numbers, a loop copies quicker than the engine does. */
const SHORT_COPY = 40;

/** A copy with room for `length` numbers, or the array itself if it has that already. */
export function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const grown = new Int32Array(2 * length);
  grown.set(array);
  return grown;
}

export interface BandLayout {
  bands: number;
  /** Items in a full bucket: one less than a power of two. */
  capacity: number;
  /** The bits of another band's key that split a full bucket. */
  splitMask: number;
}

/** How long a list `collect` may fill. */
export function mostCandidates({ bands, capacity }: BandLayout): number {
  return bands * capacity * (MAX_SPLITS + 1);
}

/**
 * The buckets of a locality-sensitive hash, in typed arrays. Items are numbered from 0 as they are
 * added, and each has one key for each band. What comes after a bucket is full goes to a child
 * with a longer key, so that a search grows with the logarithm of a crowd and not with its size.
 */
export class BandTable {
  private readonly layout: BandLayout;
  /** Pairs of a key and its bucket: 0 for none, an only item plus 1, or minus a place in `lists`. */
  private slots = new Int32Array(1024);
  /** Each bucket's size and then its items, in a run whose length is a power of two. */
  private lists: Int32Array = new Int32Array(1024);
  private listsUsed = 1;
  private buckets = 0;
  private items = 0;

  constructor(layout: BandLayout) {
    this.layout = layout;
  }

  add(keys: Int32Array): void {
    const { bands, capacity } = this.layout;
    if (4 * (this.buckets + bands) > this.slots.length) this.grow();
    for (let band = 0; band < bands; band++) {
      for (let split = 0, key = 0; split <= MAX_SPLITS; split++) {
        key = this.keyOf(keys, band, split, key);
        const slot = this.slotOf(key);
        const bucket = this.slots[slot + 1] ?? 0;
        if (bucket < 0 && this.lists[-bucket] === capacity) continue;
        this.slots[slot] = key;
        this.slots[slot + 1] = this.withItem(bucket, this.items);
        break;
      }
    }
    this.items += 1;
  }

  /** Lists an item for each bucket that it shares with these keys, and gives the list's length. */
  collect(keys: Int32Array, found: Int32Array): number {
    const { slots, lists } = this;
    const { bands, capacity } = this.layout;
    let count = 0;
    for (let band = 0; band < bands; band++) {
      for (let split = 0, key = 0; split <= MAX_SPLITS; split++) {
        key = this.keyOf(keys, band, split, key);
        const bucket = slots[this.slotOf(key) + 1] ?? 0;
        if (bucket > 0) found[count++] = bucket - 1;
        if (bucket >= 0) break;
        const size = lists[-bucket] ?? 0;
        if (size > SHORT_COPY) found.set(lists.subarray(1 - bucket, 1 - bucket + size), count);
        else for (let at = 0; at < size; at++) found[count + at] = lists[at + 1 - bucket] ?? 0;
        count += size;
        if (size < capacity) break;
      }
    }
    return count;
  }

  private keyOf(keys: Int32Array, band: number, split: number, parent: number): number {
    if (split === 0) return mix((keys[band] ?? 0) ^ (band << 24));
    return mix(~parent ^ ((keys[(band + split) % keys.length] ?? 0) & this.layout.splitMask));
  }

  private slotOf(key: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = (key << 1) & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== key) slot = (slot + 2) & mask;
    return slot;
  }

  private withItem(bucket: number, item: number): number {
    if (bucket === 0) {
      this.buckets += 1;
      return item + 1;
    }
    const size = bucket > 0 ? 1 : (this.lists[-bucket] ?? 0);
    let start = -bucket;
    if ((size & (size + 1)) === 0) {
      start = this.listsUsed;
      this.listsUsed += 2 * (size + 1);
      const lists = withRoom(this.lists, this.listsUsed);
      for (let at = 1; at <= size; at++) {
        lists[start + at] = bucket > 0 ? bucket - 1 : (lists[at - bucket] ?? 0);
      }
      this.lists = lists;
    }
    this.lists[start] = size + 1;
    this.lists[start + size + 1] = item;
    return -start;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === 0) continue;
      const slot = this.slotOf(old[at] ?? 0);
      this.slots[slot] = old[at] ?? 0;
      this.slots[slot + 1] = old[at + 1] ?? 0;
    }
  }
}
