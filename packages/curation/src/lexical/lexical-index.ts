import { BandTable } from "../band-table.ts";
import { BANDS, bandKeys, jaccard, shinglesOf } from "./min-hash.ts";
import { outlineOf, sameRequest, type Wording, wordingOf } from "./same-request.ts";

const BUCKET_DEPTH = 32;

export interface LexicalMatch<T> {
  item: T;
  exact: boolean;
  similarity: number;
}

interface Entry<T> {
  item: T;
  wording: Wording;
}

/**
 * Finds, for each query in turn, an earlier one that it repeats. A near-duplicate has a 3-gram
 * Jaccard similarity of `threshold` or more and passes `sameRequest`.
 */
export class LexicalIndex<T extends { text: string }> {
  private readonly threshold: number;
  private readonly byFolded = new Map<string, T>();
  /** The only item of an outline, which needs no signature until a second comes; then null. */
  private readonly byOutline = new Map<number, T | null>();
  private readonly table = new BandTable(BANDS, BUCKET_DEPTH);
  private readonly entries: Entry<T>[] = [];
  private readonly keys = new Int32Array(BANDS);

  constructor(threshold: number) {
    this.threshold = threshold;
  }

  /** Gives the item that this one repeats, or adds it. */
  matchOrAdd(item: T): LexicalMatch<T> | undefined {
    const wording = wordingOf(item.text);
    const twin = this.byFolded.get(wording.folded);
    if (twin) return { item: twin, exact: true, similarity: 1 };
    const outline = outlineOf(wording);
    const only = this.byOutline.get(outline);
    this.byOutline.set(outline, only === undefined ? item : null);
    if (only) this.search({ item: only, wording: wordingOf(only.text) }, outline);
    const match = only === undefined ? undefined : this.search({ item, wording }, outline);
    if (!match) this.byFolded.set(wording.folded, item);
    return match;
  }

  private search(entry: Entry<T>, outline: number): LexicalMatch<T> | undefined {
    const shingles = shinglesOf(entry.wording.folded);
    const keys = bandKeys(shingles, outline, this.keys);
    let similarity = 0;
    const found = this.table.find(keys, (index) => {
      const other = this.entries[index]?.wording;
      if (!other || !sameRequest(entry.wording, other)) return false;
      similarity = jaccard(shingles, shinglesOf(other.folded));
      return similarity >= this.threshold;
    });
    const match = found < 0 ? undefined : this.entries[found];
    if (match) return { item: match.item, exact: false, similarity };
    this.table.add(keys);
    this.entries.push(entry);
    return undefined;
  }
}
