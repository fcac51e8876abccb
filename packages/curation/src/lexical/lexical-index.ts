import { BandTable, mostCandidates, withRoom } from "../band-table.ts";
import { bitCount } from "../hash.ts";
import { BANDS, bandKeys, jaccard } from "./min-hash.ts";
import { lettersOf, outlineOf, sameRequest, type Wording, wordingOf } from "./same-request.ts";

const LAYOUT = { bands: BANDS, capacity: 15, splitMask: -1 };

export interface LexicalMatch<T> {
  item: T;
  exact: boolean;
  similarity: number;
}

/**
 * Finds, for each query in turn, an earlier one that it repeats. A near-duplicate has a 3-gram
 * Jaccard similarity of `threshold` or more and passes `sameRequest`.
 */
export class LexicalIndex<T extends { text: string; outline?: number }> {
  private readonly threshold: number;
  /** The only item of an outline, which needs no signature until a second comes; then null. */
  private readonly byOutline = new Map<number, T | null>();
  /** Logs repeat their commonest texts letter for letter, and those need no second search. */
  private readonly matched = new Map<string, LexicalMatch<T>>();
  private readonly byFolded = new Map<string, T>();
  private readonly table = new BandTable(LAYOUT);
  private readonly candidates = new Int32Array(mostCandidates(LAYOUT));
  private readonly keys = new Int32Array(BANDS);
  private readonly items: T[] = [];
  /** The letters of each item's words, one item after another, and where each item starts. */
  private letters: Int32Array = new Int32Array(1024);
  private readonly starts = [0];

  constructor(threshold: number) {
    this.threshold = threshold;
  }

  /** Gives the item that this one repeats, or adds it. */
  matchOrAdd(item: T): LexicalMatch<T> | undefined {
    let wording: Wording | undefined;
    let { outline } = item;
    if (outline === undefined) {
      wording = wordingOf(item.text);
      outline = outlineOf(wording);
    }
    const only = this.byOutline.get(outline);
    if (only?.text === item.text) return { item: only, exact: true, similarity: 1 };
    if (only !== null) this.byOutline.set(outline, only ? null : item);
    if (only === undefined) return undefined;
    if (only) this.search(only, wordingOf(only.text), outline);
    const known = this.matched.get(item.text);
    const match = known ?? this.search(item, wording ?? wordingOf(item.text), outline);
    if (match && !known) this.matched.set(item.text, match);
    return match;
  }

  private search(item: T, wording: Wording, outline: number): LexicalMatch<T> | undefined {
    const twin = this.byFolded.get(wording.folded);
    if (twin) return { item: twin, exact: true, similarity: 1 };
    const keys = bandKeys(wording.folded, outline, this.keys);
    const letters = wording.content.map(lettersOf);
    const tried = new Set<T>();
    for (let at = 0, count = this.table.collect(keys, this.candidates); at < count; at++) {
      const index = this.candidates[at] ?? 0;
      const other = this.hasLikeLetters(index, letters) && this.items[index];
      if (!other || tried.has(other)) continue;
      tried.add(other);
      const theirs = wordingOf(other.text);
      const similarity = sameRequest(wording, theirs) ? jaccard(wording.folded, theirs.folded) : 0;
      if (similarity >= this.threshold) return { item: other, exact: false, similarity };
    }
    const start = this.starts[this.items.length] ?? 0;
    this.letters = withRoom(this.letters, start + letters.length);
    this.letters.set(letters, start);
    this.starts.push(start + letters.length);
    this.items.push(item);
    this.table.add(keys);
    this.byFolded.set(wording.folded, item);
    return undefined;
  }

  /** A quick test that every true match passes: a typing error swaps one letter at most. */
  private hasLikeLetters(index: number, letters: number[]): boolean {
    const start = this.starts[index] ?? 0;
    for (let at = letters.length - 1; at >= 0; at--) {
      const changed = (letters[at] ?? 0) ^ (this.letters[start + at] ?? 0);
      if (changed !== 0 && bitCount(changed) > 2) return false;
    }
    return true;
  }
}
