import { hashText, mix } from "../hash.ts";
import { isUnspaced, wordsOf } from "../words.ts";

/** Keyword phrases by their first term. */
export type KeywordIndex = Map<string, { terms: string[]; label: number }[]>;

const KEYWORD = 0x6b657977;
/** How much more a keyword counts than a word that merely appears in an example. */
const KEYWORD_WEIGHT = 3;

/** The words of a text, with all numbers alike and English plurals made singular. */
export function termsOf(text: string): string[] {
  return wordsOf(text).map((word) => {
    const first = word.charCodeAt(0);
    if (first >= 0x30 && first <= 0x39) return "0";
    const plural =
      word.length > 3 && word.endsWith("s") && !word.endsWith("ss") && !word.endsWith("ews");
    return plural ? word.slice(0, -1) : word;
  });
}

/** Indexes each label's keywords. */
export function indexKeywords(keywordsByLabel: string[][]): KeywordIndex {
  const index: KeywordIndex = new Map();
  keywordsByLabel.forEach((keywords, label) => {
    for (const terms of keywords.map(termsOf)) {
      const first = terms[0] ?? "";
      const entries = [...(index.get(first) ?? []), { terms, label }];
      index.set(
        first,
        entries.sort((a, b) => b.terms.length - a.terms.length),
      );
    }
  });
  return index;
}

/** The label of each keyword in a text. The longest wins, so "snow white" is not about snow. */
export function keywordLabels(terms: string[], index: KeywordIndex): number[] {
  const labels: number[] = [];
  for (let at = 0; at < terms.length; ) {
    const found = index
      .get(terms[at] ?? "")
      ?.find((keyword) => keyword.terms.every((term, offset) => terms[at + offset] === term));
    if (found) labels.push(found.label);
    at += found?.terms.length ?? 1;
  }
  return labels;
}

/** Calls `add` with the hash and the weight of each word, pair of words and keyword hit. */
export function eachFeature(
  terms: string[],
  hits: number[],
  add: (feature: number, value: number) => void,
): void {
  const scale = 2 / Math.sqrt(terms.length + 3);
  let previous = 0;
  for (const term of terms) {
    const hash = hashText(term);
    // 30 bits, which a Map holds without boxing.
    add(hash >> 2, isUnspaced(term) ? scale / 2 : scale);
    add(mix(Math.imul(previous, 31) + hash) >> 2, scale);
    previous = hash;
  }
  const weight = KEYWORD_WEIGHT / Math.sqrt(hits.length);
  for (const label of hits) {
    add(mix(KEYWORD + label) >> 2, weight / 2);
    // Label 0 is off topic. What all the others share is learnt once, for every language.
    if (label > 0) add(KEYWORD >> 2, weight / 2);
  }
}
