import { MARKS } from "../clean/redact.ts";
import { hashText, mix } from "../hash.ts";
import { isUnspaced, wordsOf } from "../words.ts";

/** A phrase, and what must follow it within a few words if it is written with a gap. */
interface Keyword {
  terms: string[];
  after: string[];
  label: number;
}

/** Keywords by their first term. */
export type KeywordIndex = Map<string, Keyword[]>;

const GAP = "...";
const MAX_GAP = 5;

const KEYWORD = 0x6b657977;
/** How much more a keyword counts than a word that merely appears in an example. */
const KEYWORD_WEIGHT = 3;

/** The words of a text, with all numbers alike and English plurals made singular. */
export function termsOf(text: string): string[] {
  // "[card]" and "[email]" are not the user's words, and would speak for banking and for mail.
  return wordsOf(text.includes("[") ? text.replace(MARKS, " ") : text).map((word) => {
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
  const length = ({ terms, after }: Keyword) => terms.length + after.length;
  keywordsByLabel.forEach((keywords, label) => {
    for (const keyword of keywords) {
      const [terms = [], after = []] = keyword.split(GAP).map(termsOf);
      const first = terms[0] ?? "";
      const entries = [...(index.get(first) ?? []), { terms, after, label }];
      index.set(
        first,
        entries.sort((a, b) => length(b) - length(a)),
      );
    }
  });
  return index;
}

function standsAt(phrase: string[], terms: string[], at: number): boolean {
  for (let offset = 0; offset < phrase.length; offset++) {
    if (terms[at + offset] !== phrase[offset]) return false;
  }
  return true;
}

/** Where a keyword that starts at `at` ends, or 0 if it does not stand there. */
function endOf({ terms: phrase, after }: Keyword, terms: string[], at: number): number {
  if (!standsAt(phrase, terms, at)) return 0;
  const gap = at + phrase.length;
  for (let next = gap; next <= gap + MAX_GAP; next++) {
    if (standsAt(after, terms, next)) return next + after.length;
  }
  return 0;
}

/** The label of each keyword in a text. The longest wins, so "snow white" is not about snow. */
export function keywordLabels(terms: string[], index: KeywordIndex): number[] {
  const labels: number[] = [];
  for (let at = 0; at < terms.length; ) {
    let [end, label] = [0, 0];
    for (const keyword of index.get(terms[at] ?? "") ?? []) {
      const own = endOf(keyword, terms, at);
      // Of two with a gap, the nearer ending is meant: "book a taxi to the restaurant".
      if (own > 0 && (end === 0 || (keyword.after.length > 0 && own < end))) {
        [end, label] = [own, keyword.label];
      }
    }
    if (end > 0) labels.push(label);
    at = end || at + 1;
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
