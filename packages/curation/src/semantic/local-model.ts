import { codeOf, InputError, messageOf } from "@detour/core";
import { hashedVector } from "./hashed-vector.ts";

/** A variable, so that neither the build nor the type checker needs the package. */
const RUNTIME: string = "@huggingface/transformers";
const ALIASES = new Map([["minilm", "Xenova/all-MiniLM-L6-v2"]]);
const MAX_UNKNOWN_SHARE = 0.15;

/** What we use of the runtime's feature-extraction pipeline. */
interface Extractor {
  (texts: string[], options: { pooling: "mean" }): Promise<{ data: Float32Array }>;
  tokenizer: {
    unk_token_id?: number;
    encode(text: string, options: { add_special_tokens: false }): number[];
  };
  dispose(): Promise<void>;
}

async function loadExtractor(name: string): Promise<Extractor> {
  const runtime = await import(RUNTIME).catch((error) => {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError(
      `A local encoder needs ${RUNTIME} (about 500 MB). Install it beside Detour and run the same command again, or pass --encoder-url.`,
    );
  });
  // Quantised weights would make a vector depend on the other texts of its batch.
  return runtime
    .pipeline("feature-extraction", ALIASES.get(name) ?? name, { dtype: "fp32" })
    .catch((error: unknown) => {
      throw new InputError(
        `The encoder "${name}" cannot be loaded (${messageOf(error)}). Name an ONNX model or its folder.`,
      );
    });
}

/** A sentence encoder in ONNX form, from the Hugging Face hub or a folder. */
export async function loadLocalModel(name: string) {
  const extract = await loadExtractor(name);
  const isReadable = (text: string) => {
    const ids = extract.tokenizer.encode(text, { add_special_tokens: false });
    return (
      ids.filter((id) => id === extract.tokenizer.unk_token_id).length <=
      MAX_UNKNOWN_SHARE * ids.length
    );
  };
  return {
    close: () => extract.dispose(),
    async embed(texts: string[]): Promise<Float32Array[]> {
      const { data } = await extract(texts, { pooling: "mean" });
      const size = data.length / texts.length;
      return texts.map((text, at) => {
        const vector = data.subarray(at * size, (at + 1) * size);
        // To an English model most Chinese is one unknown token, and so all of it looks alike.
        if (!isReadable(text)) vector.fill(0).set(hashedVector(text).subarray(0, size));
        return vector;
      });
    },
  };
}
