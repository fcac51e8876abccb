import { chunks, DetourError, type Progress } from "@detour/core";
import { createEmbeddingModel, type Server } from "@detour/models";
import pLimit from "p-limit";
import type { Settings } from "../settings.ts";
import { loadLocalModel } from "./local-model.ts";
import { VectorCache } from "./vector-cache.ts";
import { quantise } from "./vectors.ts";

/** The default limit of Hugging Face's embedding server. A host that takes fewer is sent fewer. */
const TEXTS_PER_CALL = 32;
const CALLS_AT_ONCE = 4;
/** So many new vectors at most are lost to a crash. */
const TEXTS_PER_SAVE = 2048;

interface Model {
  embed(texts: string[]): Promise<ArrayLike<number>[]>;
  close(): Promise<void>;
}

/** A neural encoder, here or on a server. It is not loaded until the cache lacks a text. */
export function cachedEncoder(
  encoder: NonNullable<Settings["encoder"]>,
  cacheFolder: string,
  progress: Progress,
  peers?: Server[],
) {
  const { baseUrl, model: name } = encoder;
  const cache = new VectorCache(cacheFolder, `${baseUrl ? "served" : "local"} ${name}`);
  const limit = pLimit(baseUrl ? CALLS_AT_ONCE : 1);
  let model: Model | undefined;
  let dimensions: number | undefined;

  async function compute(texts: string[]): Promise<Int8Array[]> {
    const ready =
      model ??
      (baseUrl
        ? createEmbeddingModel({ ...encoder, baseUrl, model: name }, { warn: progress.warn, peers })
        : await loadLocalModel(name));
    model = ready;
    const calls = await limit.map(chunks(texts, TEXTS_PER_CALL), (batch) => ready.embed(batch));
    return calls.flat().map(quantise);
  }

  function checked(vector: Int8Array | undefined): Int8Array {
    dimensions ??= vector?.length;
    if (vector && vector.length === dimensions) return vector;
    throw new DetourError(
      `${name} gave vectors of different lengths. If the model has changed, delete ${cacheFolder}.`,
    );
  }

  return {
    async close() {
      limit.clearQueue();
      await model?.close();
    },
    async encode(texts: string[]): Promise<Int8Array[]> {
      const vectors = new Map(texts.map((text) => [text, cache.get(text)]));
      // Texts of like length share a batch, so that little of it is padding.
      const missing = [...vectors.keys()]
        .filter((text) => !vectors.get(text))
        .sort((a, b) => a.length - b.length);
      const bar =
        missing.length > TEXTS_PER_SAVE ? progress.start("encode", missing.length) : undefined;
      for (const batch of chunks(missing, TEXTS_PER_SAVE)) {
        const computed = await compute(batch);
        const entries = batch.map((text, at) => ({ text, vector: checked(computed[at]) }));
        cache.save(entries);
        for (const { text, vector } of entries) vectors.set(text, vector);
        bar?.advance(batch.length);
      }
      bar?.end();
      return texts.map((text) => checked(vectors.get(text)));
    },
  };
}
