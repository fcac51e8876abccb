import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRandom } from "@detour/core";
import { expect, it, onTestFinished } from "vitest";
import { staticTable } from "./distil.ts";
import { hashedVector } from "./hashed-vector.ts";
import { isStaticModel, readStaticModel, writeStaticModel } from "./model2vec.ts";
import { loadEncoder } from "./portable-encoder.ts";

const TOKENS = ["[UNK]", "the", "train", "##s", "to", "zurich", "1", "5", "'", "s"];
const vocab = Object.fromEntries(TOKENS.map((token, id) => [token, id]));
const tokenizer = { model: { type: "WordPiece", vocab } };
const random = createRandom("tokens");
// Not a multiple of the four numbers that the kernel adds at a time.
const vectors = TOKENS.map(() => Float32Array.from({ length: 30 }, () => random.float() - 0.5));

function cosine(a: Int8Array, b: number[] | Int8Array) {
  return (
    [...a].reduce((sum, value, at) => sum + value * b[at], 0) / Math.hypot(...a) / Math.hypot(...b)
  );
}

function freshFolder() {
  const folder = mkdtempSync(join(tmpdir(), "detour-static-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Saved as the Model2Vec library saves a model of floats. */
function floatModel(dtype = "F32") {
  const folder = freshFolder();
  const data = Buffer.concat(vectors.map(({ buffer }) => new Uint8Array(buffer)));
  const embeddings = { dtype, shape: [TOKENS.length, 30], data_offsets: [0, data.length] };
  const header = Buffer.from(JSON.stringify({ embeddings }));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(header.length);
  writeFileSync(join(folder, "model.safetensors"), Buffer.concat([length, header, data]));
  writeFileSync(join(folder, "config.json"), '{"normalize": true}');
  writeFileSync(join(folder, "tokenizer.json"), JSON.stringify(tokenizer));
  return folder;
}

it("adds up the vectors of a text's word pieces", async () => {
  const folder = floatModel();
  expect(await isStaticModel(folder)).toBe(true);
  const encode = await loadEncoder({ folder });
  const pieces = ["train", "##s", "to", "zurich", "'", "s", "1"].map(
    (token) => vectors[vocab[token]],
  );
  const expected = [...vectors[0].keys()].map((at) =>
    pieces.reduce((sum, one) => sum + one[at], 0),
  );
  expect(cosine(encode("Trains to Zürich's 1"), expected)).toBeGreaterThan(0.999);
  expect(encode("去厦门")).toEqual(hashedVector("去厦门").subarray(0, 30));
});

it("distils a table in which rare words count for more, and what all share for nothing", async () => {
  const folder = freshFolder();
  const shifted = vectors.map((vector) => vector.map((value) => value + 5));
  await writeStaticModel(folder, staticTable(TOKENS, shifted), tokenizer);
  const encode = await loadEncoder({ folder });
  expect(cosine(encode("train"), encode("zurich"))).toBeLessThan(0.5);
  const both = encode("the zurich");
  expect(cosine(both, encode("zurich"))).toBeGreaterThan(cosine(both, encode("the")) + 0.3);
});

it("names a model that it cannot read", async () => {
  await expect(readStaticModel(floatModel("F16"))).rejects.toThrow(/only int8 and float32/);
  const mixed = floatModel();
  const longer = { model: { type: "WordPiece", vocab: { ...vocab, bus: TOKENS.length } } };
  writeFileSync(join(mixed, "tokenizer.json"), JSON.stringify(longer));
  await expect(readStaticModel(mixed)).rejects.toThrow(/has tokens that model.safetensors lacks/);
  const path = join(floatModel(), "model.safetensors");
  writeFileSync(path, readFileSync(path).subarray(0, -4));
  await expect(readStaticModel(join(path, ".."))).rejects.toThrow(/model.safetensors: is cut off/);
});
