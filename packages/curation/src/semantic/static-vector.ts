import { fallbackVector, isReadable } from "./hashed-vector.ts";
import { createKernels, padded } from "./kernels.ts";
import type { StaticModel } from "./model2vec.ts";
import { quantise } from "./vectors.ts";

const UNKNOWN = -1;
/** In characters. BERT's tokenizer gives up on a longer word. */
const MAX_WORD_LENGTH = 100;
const MAX_WORDS_KEPT = 200_000;
/** As BERT cuts a word: each mark of punctuation and each Chinese character stands alone. */
const PIECE = /[^\p{P}$+<=>^`|~\p{sc=Han}]+|./gu;

/** WordPiece: the longest token that starts a word, and then the longest that continue it. */
function tokensOf(word: string, vocabulary: StaticModel["vocabulary"]): number[] {
  const tokens: number[] = [];
  for (let start = 0, end = word.length; start < word.length; ) {
    if (end === start || word.length > MAX_WORD_LENGTH) return [UNKNOWN];
    const token = vocabulary[(start > 0 ? "##" : "") + word.slice(start, end)];
    if (typeof token !== "number") end -= 1;
    else {
      tokens.push(token);
      [start, end] = [end, word.length];
    }
  }
  return tokens;
}

/** Gives a function that sums the vectors of a cleaned text's tokens. */
export function staticEncoder({ vocabulary, dimensions, embeddings, weights }: StaticModel) {
  const known = new Map<string, number[]>();
  const sumAt = padded(embeddings.length) + 16;
  const { buffer, accumulate } = createKernels(sumAt + 4 * padded(dimensions));
  new Int8Array(buffer).set(embeddings);
  const sum = new Float32Array(buffer, sumAt, dimensions);

  function spell(word: string): number[] {
    const pieces =
      word
        .normalize("NFD")
        .replace(/\p{Mn}/gu, "")
        .match(PIECE) ?? [];
    const tokens = pieces.flatMap((piece) => tokensOf(piece, vocabulary));
    if (known.size >= MAX_WORDS_KEPT) known.clear();
    known.set(word, tokens);
    return tokens;
  }

  return (text: string): Int8Array => {
    const tokens: number[] = [];
    for (const word of text.toLowerCase().split(" "))
      tokens.push(...(known.get(word) ?? spell(word)));
    if (!isReadable(tokens, UNKNOWN)) return fallbackVector(text, dimensions);
    sum.fill(0);
    for (const token of tokens) {
      if (token !== UNKNOWN) accumulate(sumAt, token * dimensions, dimensions, weights[token] ?? 0);
    }
    return quantise(sum);
  };
}
