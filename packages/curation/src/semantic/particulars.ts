import { hashText } from "../hash.ts";
import { isUnspaced, wordsOf } from "../words.ts";

const set = (words: string) => new Set(words.split(" "));

const NUMBERS = new Map(
  [
    "zero one two three four five six seven eight nine ten eleven twelve",
    "零 - 二 三 四 五 六 七 八 九 十",
    "- - 两",
  ].flatMap((row) => row.split(" ").map((word, value) => [word, String(value)] as const)),
);
const DAYS = set(
  "today tonight tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday " +
    "january february march april june july august september october november december 今 明 昨",
);
const NEGATIONS = set("no not non without never dont doesnt isnt cant cannot wont avoid 不 没 无");
const FROM = set("from von 从");
const TO = set("to into nach → 到 去 至 飞");
const AT = set("in at near via 在");
/** Words that stand beside "to" or "in" and name no place, or only open its name. */
const NO_NAME = set(
  "i im id ill ive a an the my our your me us it this that there here some any next and or for on " +
    "by with of please want need like going have how way be do go get find book reserve make see " +
    "know take buy rent search look check stay eat travel fly leave visit help flight flights " +
    "train trains bus ticket tickets taxi cab ride trip directions san new los las saint st fort",
);

/** What a vector hardly shows, and yet makes a query another request. */
export interface Particulars {
  /** A hash of its numbers, days and negations. */
  key: number;
  /** Its words, each with a space before and after. */
  words: string;
  names: string[];
  origins: string[];
  destinations: string[];
}

const isLink = (word: string) => FROM.has(word) || TO.has(word) || AT.has(word);
const mayBeName = (word: string) => !NO_NAME.has(word) && !isLink(word) && !/^\d/.test(word);

/** The word on one side of a link, past "the" or "San". In Chinese, that is two characters. */
function beside(words: string[], at: number, step: 1 | -1): string[] {
  const [near = "", far = ""] = [words[at + step], words[at + 2 * step]];
  if (isUnspaced(near)) return [(step > 0 ? `${near} ${far}` : `${far} ${near}`).trim()];
  const word = /^(?:the|san|new|los|las|saint|st|fort)$/.test(near) ? far : near;
  return word !== "" && mayBeName(word) ? [word] : [];
}

export function particularsOf(text: string): Particulars {
  const words = wordsOf(text);
  const exact: string[] = [];
  const origins: string[] = [];
  const destinations: string[] = [];
  const capitalised = text.match(/(?<=[^.!?] )\p{Lu}[\p{L}']+/gu) ?? [];
  const names = wordsOf(capitalised.join(" ")).filter(mayBeName);
  for (const [at, word] of words.entries()) {
    if (NEGATIONS.has(word)) exact.push("not");
    else if (/\d/.test(word) || DAYS.has(word) || NUMBERS.has(word))
      exact.push(NUMBERS.get(word) ?? word);
    if (!isLink(word)) continue;
    const after = beside(words, at, 1);
    names.push(...after);
    if (FROM.has(word)) origins.push(...after);
    if (!TO.has(word)) continue;
    const before = beside(words, at, -1);
    // As in "Paris to Rome", where the capital says nothing.
    if (at === 1 || (at === 2 && isUnspaced(word))) names.push(...before);
    origins.push(...before);
    destinations.push(...after);
  }
  const key = hashText(exact.sort().join(" "));
  return { key, words: ` ${words.join(" ")} `, names, origins, destinations };
}

function fits(one: Particulars, other: Particulars): boolean {
  const isTurned = (place: string) =>
    other.origins.includes(place) && !other.destinations.includes(place);
  return (
    one.names.every((name) => other.words.includes(` ${name} `)) && !one.destinations.some(isTurned)
  );
}

/** Whether two queries agree in their numbers, days, negations, names and direction. */
export function sameParticulars(a: Particulars, b: Particulars): boolean {
  return a.key === b.key && fits(a, b) && fits(b, a);
}
