import { hashText, mix } from "../hash.ts";
import { isUnspaced, wordsOf } from "../words.ts";
import { quantise } from "./vectors.ts";

const DIMENSIONS = 256;
const MAX_UNKNOWN_SHARE = 0.15;
const COMMON = new Set(
  (
    "a an the i id im me my we us you your it its is are am be do does can could would will like " +
    "want need please help to for of in on at and some any there that this with what whats " +
    "find get looking look search tell give show hi hello thanks 我 你 的 了 吗 请 帮 一 个 家 想 要 是 有 在"
  ).split(" "),
);

/**
 * The fallback encoder, which needs no download: words, their letter triples and their pairs,
 * hashed into a vector. It sees shared wording, and knows no synonyms.
 */
export function hashedVector(text: string): Int8Array {
  const values = new Float32Array(DIMENSIONS);
  const add = (hash: number, weight: number) => {
    const at = hash & (DIMENSIONS - 1);
    values[at] = (values[at] ?? 0) + (hash < 0 ? -weight : weight);
  };
  let previous = 0;
  for (const word of wordsOf(text)) {
    const hash = hashText(word);
    const weight = COMMON.has(word) ? 0.25 : 1;
    // Twice, so that two words which meet in one dimension do not become one.
    add(hash, 0.6 * weight);
    add(mix(hash), 0.6 * weight);
    add(mix(Math.imul(previous, 31) + hash), (isUnspaced(word) ? 1 : 0.5) * weight);
    previous = hash;
    for (let at = 0; at + 3 <= word.length; at++) {
      const triple =
        (word.charCodeAt(at) * 257 + word.charCodeAt(at + 1)) * 257 + word.charCodeAt(at + 2);
      add(mix(triple), (0.7 * weight) / Math.sqrt(word.length - 2));
    }
  }
  return quantise(values);
}

/** To an English model most Chinese is one unknown token, and so all of it would look alike. */
export function isReadable(tokens: number[], unknown: number | undefined): boolean {
  return tokens.filter((token) => token === unknown).length <= MAX_UNKNOWN_SHARE * tokens.length;
}

/** What stands in for a model's vector, where the model cannot read the text. */
export function fallbackVector(text: string, dimensions: number): Int8Array {
  const vector = new Int8Array(dimensions);
  vector.set(hashedVector(text).subarray(0, dimensions));
  return vector;
}
