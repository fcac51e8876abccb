import { hashText } from "../hash.ts";

/** The ids of a run, as 64-bit hashes. A `Set` holds 16 million at most, in ten times the memory. */
export class SeenIds {
  /** Pairs of hashes. The second is never 0 in a slot that is taken. */
  private slots = new Int32Array(1024);
  private size = 0;

  /** The id itself, or for a repeat the id with the row's number in the run: `a7~120`. */
  unique(id: string, number: number): string {
    if (8 * this.size > 3 * this.slots.length) this.grow();
    let free = id;
    while (!this.add(hashText(free), hashText(free, 1) || 1)) free += `~${number}`;
    this.size += 1;
    return free;
  }

  private add(first: number, second: number): boolean {
    const { slots } = this;
    const mask = slots.length - 1;
    let at = (first << 1) & mask;
    for (; slots[at + 1] !== 0; at = (at + 2) & mask) {
      if (slots[at] === first && slots[at + 1] === second) return false;
    }
    slots[at] = first;
    slots[at + 1] = second;
    return true;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] !== 0) this.add(old[at] ?? 0, old[at + 1] ?? 0);
    }
  }
}
