import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRandom } from "@detour/core";
import { type CurateOptions, curate } from "detour/curation";
import { packTable, writeStaticModel } from "../../packages/curation/src/semantic/model2vec.ts";
import { freshFolder, ROOT } from "./run-cli.ts";

export const SAMPLE = join(ROOT, "datasets/sample-queries.jsonl");

export function rowsIn(...path: string[]) {
  const lines = readFileSync(join(...path), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** The text of every file under a folder, by its path. */
export function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, "utf8")]));
}

export function fileWith(name: string, lines: string[]): string {
  const path = join(freshFolder(), name);
  writeFileSync(path, lines.join("\n"));
  return path;
}

/** The start of the sample, for a run that needs a pool and does not test it. */
export const FEW_QUERIES = readFileSync(SAMPLE, "utf8").split("\n", 150).join("\n");
export const fewQueries = () => fileWith("few.jsonl", [FEW_QUERIES]);

/** Curates a file, or a list of texts, and reads back what was written. */
export async function curated(input: string | string[], options: Partial<CurateOptions> = {}) {
  const file = typeof input === "string" ? input : fileWith("queries.txt", input);
  const { out = join(freshFolder(), "out") } = options;
  const summary = await curate({ files: [file], size: 100, ...options, out });
  return { out, summary, pool: rowsIn(out, "pool.jsonl"), dropped: rowsIn(out, "dropped.jsonl") };
}

/** The folder of a static model that gives each word of the sample a random vector. */
export async function staticModel(): Promise<string> {
  const words = [
    ...new Set(
      readFileSync(SAMPLE, "utf8")
        .toLowerCase()
        .match(/[a-z]+/g),
    ),
  ];
  const random = createRandom("static-model");
  const values = Float32Array.from({ length: 32 * words.length }, () => random.float() - 0.5);
  const vocab = Object.fromEntries(words.map((word, id) => [word, id]));
  const folder = freshFolder();
  const table = packTable(values, 32, Array(words.length).fill(1));
  await writeStaticModel(folder, table, { model: { type: "WordPiece", vocab } });
  return folder;
}
