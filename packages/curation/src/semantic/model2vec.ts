import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  explainFileError,
  InputError,
  parseInput,
  readJson,
  writeAtomically,
  writeJson,
} from "@detour/core";
import { z } from "zod";
import { largestOf, quantise } from "./vectors.ts";

/** The files of a static model, as the Model2Vec library saves them. */
export const MODEL_FILES = ["model.safetensors", "tokenizer.json", "config.json"] as const;
const [TENSORS, TOKENIZER, CONFIG] = MODEL_FILES;
const HEADER_LENGTH_BYTES = 8;

/** A vector for each token: its bytes in `embeddings`, times its weight. */
export interface TokenTable {
  dimensions: number;
  embeddings: Int8Array;
  weights: Float32Array;
}

export type StaticModel = TokenTable & { vocabulary: Record<string, number> };

/** Packs vectors into bytes. Each one's scale goes into its weight. */
export function packTable(
  values: Float32Array,
  dimensions: number,
  given: ArrayLike<number>,
): TokenTable {
  const embeddings = new Int8Array(values.length);
  const weights = Float32Array.from(given, (weight, token) => {
    const vector = values.subarray(token * dimensions, (token + 1) * dimensions);
    embeddings.set(quantise(vector), token * dimensions);
    return (weight * largestOf(vector)) / 127;
  });
  return { dimensions, embeddings, weights };
}

const tensorSchema = z.object({
  dtype: z.enum(["I8", "F32"], { error: "only int8 and float32 can be read. Save the model so" }),
  shape: z.array(z.number().int().min(1)),
  data_offsets: z.tuple([z.number().int().min(0), z.number().int().min(0)]),
});

const headerSchema = z.object({
  embeddings: tensorSchema,
  weights: tensorSchema.optional(),
  mapping: z.never({ error: "a quantised vocabulary cannot be read" }).optional(),
});

const tokenizerSchema = z.object({
  model: z.object({
    type: z.literal("WordPiece", { error: "only a WordPiece vocabulary can be read" }),
    vocab: z.custom<Record<string, number>>((value) => value instanceof Object),
  }),
});

/** Whether a folder holds a static model, whose config (written last) has a key that no other has. */
export function isStaticModel(folder: string): Promise<boolean> {
  return readJson(join(folder, CONFIG), z.object({ normalize: z.boolean() })).then(
    () => true,
    () => false,
  );
}

function readTensors(path: string): TokenTable {
  try {
    const bytes = readFileSync(path);
    const start = HEADER_LENGTH_BYTES + bytes.readUInt32LE(0);
    const header = JSON.parse(bytes.toString("utf8", HEADER_LENGTH_BYTES, start));
    const { embeddings, weights } = parseInput(headerSchema, header, path);
    const read = ({ dtype, data_offsets: [from, to] }: z.infer<typeof tensorSchema>) => {
      // A copy, which is aligned as floats need.
      const { buffer } = new Uint8Array(bytes.subarray(start + from, start + to));
      if (buffer.byteLength !== to - from) throw new RangeError();
      return dtype === "I8" ? new Int8Array(buffer) : new Float32Array(buffer);
    };
    const [tokens = 0, dimensions = 0] = embeddings.shape;
    const values = read(embeddings);
    if (values.length !== tokens * dimensions) throw new RangeError();
    const given = weights ? Float32Array.from(read(weights)) : new Float32Array(tokens).fill(1);
    return values instanceof Int8Array
      ? { dimensions, embeddings: values, weights: given }
      : packTable(values, dimensions, given);
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof SyntaxError))
      throw explainFileError(error, path);
    throw new InputError(`${path}: is cut off, or is not a safetensors file. Fetch it again.`);
  }
}

export async function readStaticModel(folder: string): Promise<StaticModel> {
  const { model } = await readJson(join(folder, TOKENIZER), tokenizerSchema);
  const table = readTensors(join(folder, TENSORS));
  const tokens = table.embeddings.length / table.dimensions;
  if (Object.values(model.vocab).every((id) => id >= 0 && id < tokens))
    return { vocabulary: model.vocab, ...table };
  throw new InputError(
    `${folder}: ${TOKENIZER} has tokens that ${TENSORS} lacks. Fetch both again.`,
  );
}

/** Saves a model in a form that the Model2Vec library loads too. */
export async function writeStaticModel(
  folder: string,
  { dimensions, embeddings, weights }: TokenTable,
  tokenizer: object,
): Promise<void> {
  const [middle, end] = [weights.byteLength, weights.byteLength + embeddings.byteLength];
  const header = Buffer.from(
    JSON.stringify({
      weights: { dtype: "F32", shape: [weights.length], data_offsets: [0, middle] },
      embeddings: { dtype: "I8", shape: [weights.length, dimensions], data_offsets: [middle, end] },
    }),
  );
  const length = Buffer.alloc(HEADER_LENGTH_BYTES);
  length.writeUInt32LE(header.length);
  const tensors = [weights, embeddings].map(({ buffer }) => new Uint8Array(buffer));
  await writeAtomically(join(folder, TENSORS), [length, header, ...tensors]);
  await writeAtomically(join(folder, TOKENIZER), JSON.stringify(tokenizer));
  await writeJson(join(folder, CONFIG), {
    model_type: "model2vec",
    hidden_dim: dimensions,
    normalize: true,
  });
}
