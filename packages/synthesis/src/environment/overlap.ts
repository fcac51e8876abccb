/** How much there is of each word, or other trait, in something. */
export type Bag = ReadonlyMap<string, number>;

/** A script without spaces counts by the character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+/gu;

/** The words of texts and of names in any style, each once. A plural counts as its singular. */
export function wordsIn(texts: readonly string[]): Bag {
  const words = texts.flatMap((text) => text.match(WORD) ?? []);
  return new Map(words.map((word) => [stemOf(word.toLowerCase()), 1]));
}

function stemOf(word: string): string {
  return word.replace(/(?<=..)(ies|y|es|e|(?<!s)s)$/, "");
}

export function bagOf(traits: readonly string[]): Bag {
  const bag = new Map<string, number>();
  for (const trait of traits) bag.set(trait, (bag.get(trait) ?? 0) + 1);
  return bag;
}

/** What two bags share, as a part of all that they hold: Jaccard's index, from 0 to 1. */
export function overlap(ours: Bag, theirs: Bag): number {
  let [shared, all] = [0, 0];
  for (const [trait, amount] of ours) {
    shared += Math.min(amount, theirs.get(trait) ?? 0);
    all += amount;
  }
  for (const amount of theirs.values()) all += amount;
  return shared === 0 ? 0 : shared / (all - shared);
}
