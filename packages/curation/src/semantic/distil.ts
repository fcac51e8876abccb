import type { Progress } from "@detour/core";
import { chunks } from "@detour/core";
import { loadTokenModel } from "./local-model.ts";
import { packTable, type TokenTable, writeStaticModel } from "./model2vec.ts";

const TOKENS_PER_CALL = 256;
/** Arora, Liang and Ma's smooth inverse frequency, with the constant that Model2Vec uses. */
const SMOOTHING = 1e-4;
/** Reserved tokens, and punctuation. */
const MEANINGLESS = /^\[.+\]$|^(?!%)\p{P}$/u;
/** Single characters are listed before the words, whatever their frequency, so we rank them. */
const CHARACTER_RANK = 1000;
/** Words, and what "I'm" or "it's" leaves. */
const COMMON_LETTER = /^[adimst]$/;
const COMMON_RANK = 5;

/** A weight for each token, from Zipf's law: a vocabulary lists its words by their frequency. */
function rarities(tokens: string[]): number[] {
  const harmonic = Math.log(tokens.length);
  let rank = 0;
  return tokens.map((token) => {
    if (MEANINGLESS.test(token)) return 0;
    let own = COMMON_LETTER.test(token) ? COMMON_RANK : CHARACTER_RANK;
    if (token.length > 1) own = ++rank;
    return SMOOTHING / (SMOOTHING + 1 / (own + 1) / harmonic);
  });
}

/** The tokens' vectors, less the mean that all share, which would make any two texts look alike. */
export function staticTable(tokens: string[], vectors: Float32Array[]): TokenTable {
  const dimensions = vectors[0]?.length ?? 0;
  const weights = rarities(tokens);
  const used = vectors.filter((_, token) => weights[token]);
  const mean = Array.from(
    { length: dimensions },
    (_, at) => used.reduce((total, vector) => total + (vector[at] ?? 0), 0) / used.length,
  );
  const values = new Float32Array(tokens.length * dimensions);
  vectors.forEach((vector, token) => {
    values.set(
      vector.map((value, at) => value - (mean[at] ?? 0)),
      token * dimensions,
    );
  });
  return packTable(values, dimensions, weights);
}

/** Makes a static model as Model2Vec does: the teacher embeds each token of its vocabulary alone. */
export async function distil(teacher: string, folder: string, progress: Progress): Promise<void> {
  const model = await loadTokenModel(teacher);
  try {
    const bar = progress.start("distil the static encoder (once)", model.tokens.length);
    const vectors: Float32Array[] = [];
    for (const batch of chunks([...model.tokens.keys()], TOKENS_PER_CALL)) {
      vectors.push(...(await model.embed(batch)));
      bar.advance(batch.length);
    }
    await writeStaticModel(folder, staticTable(model.tokens, vectors), model.tokenizer);
    bar.end(`saved in ${folder}`);
  } finally {
    await model.close();
  }
}
