import { hashText, mix } from "../hash.ts";
import { wordsOf } from "../words.ts";

const set = (words: string) => new Set(words.split(" "));

/** Words whose coming or going leaves a request as it was. */
const FILLERS = set(
  "a an the please pls plz kindly thanks thank thx hello hey okay um uh just really actually " +
    "also can could would will you u i im am is are some like want need bitte danke hallo " +
    "merci bonjour hola gracias 请 吗 呢 吧 啊 呀 哦 嗯 啦 嘛 的 我",
);
/** Fillers at the start. Further in, they may be Hawaii, Oklahoma, Ohio and Idaho. */
const OPENERS = set("hi ok oh id");
/** Dropped only as a whole: 好 or 下 alone may be part of a name. */
const FILLER_PHRASES =
  /[你您] 好|谢 谢( 你)?|请 问|麻 烦( 你)?|[帮给] 我|帮 忙|一 下|\bpor favor\b|\bsil vous pla[iî]t\b/g;

/** Numbers, negations and directions that are one letter away from another word. */
const EXACT = set(
  "zero four five nine three seven eight forty fifty sixty seventy eighty ninety fourth fifth " +
    "sixth seventh eighth ninth tenth eleven eleventh twelve thirteen thirteenth fourteen " +
    "fourteenth fifteen fifteenth sixteen sixteenth seventeen seventeenth eighteen eighteenth " +
    "nineteen nineteenth never none neither cant wont dont east west north south left right " +
    "kein keine keinen nicht nunca sans",
);
/** Countries that are one letter away from another place. */
const COUNTRIES = set("iceland ireland colombia columbia");
/** Words that a place tends to follow. */
const BEFORE_PLACE = set(
  "to from in at near via into around between and of for visit visiting nach von en de à",
);

/** A query, as the lexical stage compares it. */
export interface Wording {
  text: string;
  /** Its words with single spaces: equal for exact duplicates. */
  folded: string;
  /** Its words without the fillers. */
  content: string[];
}

export function wordingOf(text: string): Wording {
  const words = wordsOf(text);
  const folded = words.join(" ");
  const plain = folded.replace(FILLER_PHRASES, "");
  const content: string[] = [];
  let last = "";
  for (const word of plain === folded ? words : plain.split(" ").filter(Boolean)) {
    const isFiller = FILLERS.has(word) || (last === "" && OPENERS.has(word));
    // After a number, "am" is the morning and "a" a seat or a gate.
    if (isFiller && !((word === "a" || word === "am") && /^\d/.test(last))) continue;
    content.push(word);
    last = word;
  }
  return { text, folded, content };
}

function mayBeMistyped(word: string): boolean {
  const first = word.charCodeAt(0);
  // From "a" to the end of Cyrillic: alphabets, in which one letter is not a whole syllable.
  return word.length >= 4 && first >= 0x61 && first < 0x530;
}

/** A hash that is equal for any two queries that `sameRequest` accepts. */
export function outlineOf({ content }: Wording): number {
  let hash = 0;
  for (const word of content) {
    hash = mayBeMistyped(word) ? mix(hash + word.charCodeAt(0)) : hashText(word, hash);
  }
  return hash;
}

/** The letters of a word, as a set of bits. */
export function lettersOf(word: string): number {
  let letters = 0;
  for (let at = 0; at < word.length; at++) letters |= 1 << word.charCodeAt(at);
  return letters;
}

/** How two words differ: by a swapped or doubled letter, by one other edit, or by more. */
function difference(short: string, long: string): "slip" | "edit" | "more" {
  if (short.length > long.length) return difference(long, short);
  let at = 0;
  while (at < short.length && short[at] === long[at]) at += 1;
  if (at === 0 || long.length - short.length > 1) return "more";
  if (short.length < long.length) {
    if (short.slice(at) !== long.slice(at + 1)) return "more";
    return long[at] === long[at - 1] ? "slip" : "edit";
  }
  if (short.slice(at + 2) !== long.slice(at + 2)) return "more";
  if (short[at] === long[at + 1] && short[at + 1] === long[at]) return "slip";
  return short[at + 1] === long[at + 1] ? "edit" : "more";
}

function looksLikeName({ text, folded }: Wording, word: string): boolean {
  if (COUNTRIES.has(word) || text.includes(word.charAt(0).toUpperCase() + word.slice(1)))
    return true;
  return folded
    .split(" ")
    .some(
      (one, at, all) =>
        one === word && (BEFORE_PLACE.has(all[at - 1] ?? "") || all[at + 1] === "to"),
    );
}

/**
 * Whether two queries have the same words in the same order, but for fillers and typing errors.
 * No list knows every place, so any other change of a word counts as another request, and a
 * word that may be a name may only have a swapped or doubled letter: Iceland is not Ireland.
 */
export function sameRequest(a: Wording, b: Wording): boolean {
  if (a.content.length !== b.content.length) return false;
  return a.content.every((word, at) => {
    const other = b.content[at] ?? "";
    if (word === other) return true;
    if (!mayBeMistyped(word) || !mayBeMistyped(other)) return false;
    const kind = difference(word, other);
    if (kind !== "edit") return kind === "slip";
    if (Math.max(word.length, other.length) < 5 || EXACT.has(word) || EXACT.has(other))
      return false;
    return !looksLikeName(a, word) && !looksLikeName(b, other);
  });
}
