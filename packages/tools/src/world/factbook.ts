import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fewBest } from "./best.ts";
import { dataPath, lazily, readData } from "./data-files.ts";
import { PROFILE_FILE, TOPICS } from "./data-used.ts";
import { fold } from "./fold.ts";

/** A passage of the CIA World Factbook, of about 2015. It is in the public domain. */
export interface Passage {
  title: string;
  text: string;
}

type Field = { text?: string } & Record<string, { text?: string } | string | undefined>;
type Profile = Record<string, Record<string, Field> | undefined>;

const COMMON_WORDS = new Set(
  "a an and are as at be by can do doe for they me tell about from how i in is it of on or the there to was what when which who with".split(
    " ",
  ),
);
/** A word of the title counts as this many of the text. */
const TITLE_WEIGHT = 4;
/** The usual BM25 constants. */
const [SATURATION, LENGTH_EFFECT] = [1.2, 0.75];
/** A word counts as if this many passages had it at least, so that one odd word sinks no query. */
const RAREST = 20;
const MIN_MATCH = 0.4;

function stemOf(word: string): string {
  return word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word;
}

export function wordsOf(text: string): string[] {
  const plain = /^[ -~]*$/.test(text) ? text.toLowerCase() : fold(text);
  return plain.match(/[a-z0-9]+/g) ?? [];
}

function textOf(field: Field): string {
  const parts = Object.entries(field).map(([name, part]) =>
    typeof part === "object" ? `${name}: ${part.text}` : part,
  );
  return parts.join("; ").replaceAll(" ++ ", "; ");
}

function* readPassages(): Generator<Passage & { hints: string }> {
  const root = dataPath("factbook.json");
  const files = readdirSync(root, { recursive: true, encoding: "utf8" });
  for (const file of files.filter((name) => PROFILE_FILE.test(name)).sort()) {
    const profile = readData<Profile>(join(root, file));
    const names = profile.Government?.["Country name"];
    const country = [names?.["conventional short form"], names?.["conventional long form"]]
      .map((name) => (typeof name === "object" ? name.text : undefined))
      .find((name) => name !== undefined && name !== "none");
    if (country === undefined) continue;
    for (const [section, topics] of Object.entries(TOPICS)) {
      for (const [topic, hints] of Object.entries(topics)) {
        const field = profile[section]?.[topic];
        if (field) yield { title: `${country}: ${topic}`, text: textOf(field), hints };
      }
    }
  }
}

/** For each word, the passages that hold it and how often, as pairs in one flat list. */
const index = lazily(() => {
  const passages = [...readPassages()];
  const postings = new Map<string, number[]>();
  const lengths = passages.map(({ title, text, hints }, id) => {
    const count = (words: string[], weight: number) => {
      for (const word of words) {
        const stem = stemOf(word);
        const pairs = postings.get(stem);
        if (!pairs) postings.set(stem, [id, weight]);
        else if (pairs.at(-2) === id) pairs.push((pairs.pop() ?? 0) + weight);
        else pairs.push(id, weight);
      }
      return words.length;
    };
    return count(wordsOf(`${title} ${hints}`), TITLE_WEIGHT) + count(wordsOf(text), 1);
  });
  const meanLength = lengths.reduce((sum, length) => sum + length) / lengths.length;
  const norms = lengths.map((length) => 1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / meanLength);
  return { passages, postings, norms };
});

/**
 * The best passages by BM25. One that has too little of what the words ask for is left out.
 * minisearch 7 put another passage first for 127 of 500 queries, and took four times as long.
 */
export function searchFactbook(words: string[], count: number): Passage[] {
  const { passages, postings, norms } = index();
  const [scores, matched] = [new Float32Array(norms.length), new Float32Array(norms.length)];
  const hits: number[] = [];
  let asked = 0;
  for (const stem of new Set(words.map(stemOf))) {
    if (COMMON_WORDS.has(stem)) continue;
    const pairs = postings.get(stem) ?? [];
    const rarity = Math.log(1 + passages.length / Math.max(pairs.length / 2, RAREST));
    asked += rarity;
    for (let at = 0; at < pairs.length; at += 2) {
      const id = pairs[at] ?? 0;
      const times = pairs[at + 1] ?? 0;
      if (matched[id] === 0) hits.push(id);
      scores[id] = (scores[id] ?? 0) + (rarity * times) / (times + SATURATION * (norms[id] ?? 1));
      matched[id] = (matched[id] ?? 0) + rarity;
    }
  }
  const cost = (id: number) =>
    (matched[id] ?? 0) >= MIN_MATCH * asked ? -(scores[id] ?? 0) : Infinity;
  return fewBest(hits, count, cost).flatMap((id) => passages[id] ?? []);
}
