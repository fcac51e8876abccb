import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { explainFileError, InputError } from "@detour/core";

export const STDIN = "-";
const QUERY_FILE = /\.(jsonl|ndjson|json|csv|tsv|parquet|xlsx|eval|txt)(\.gz)?$/i;

function statOf(path: string) {
  return stat(path).catch((error) => {
    throw explainFileError(error, path);
  });
}

/** The given files, with each folder replaced by the query files under it, outside `skipped`. */
export async function listFiles(paths: string[], skipped: string): Promise<string[]> {
  const files: string[] = [];
  for (const path of paths) {
    if (path === STDIN || !(await statOf(path)).isDirectory()) {
      files.push(path);
      continue;
    }
    const found = (await readdir(path, { recursive: true }))
      .filter(
        (name) => QUERY_FILE.test(name) && !name.split(sep).some((part) => /^(\.|~\$)/.test(part)),
      )
      .map((name) => join(path, name))
      .filter((file) => !resolve(file).startsWith(resolve(skipped) + sep));
    if (found.length === 0) {
      throw new InputError(
        `${path}: holds no .jsonl, .json, .csv, .tsv, .parquet, .xlsx, .eval or .txt file.`,
      );
    }
    for (const file of found.sort()) if ((await statOf(file)).isFile()) files.push(file);
  }
  return files;
}

/** Whether a path is standard input or a pipe, which can be read only once. */
export async function isStream(path: string): Promise<boolean> {
  return path === STDIN || !(await statOf(path)).isFile();
}

/** A digest of each file's bytes, by which a resumed run knows that its input is unchanged. */
export async function fingerprints(files: string[]): Promise<string[]> {
  const digests: string[] = [];
  for (const path of files) digests.push((await isStream(path)) ? "stream" : await digestOf(path));
  return digests;
}

async function digestOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const bytes of createReadStream(path, { highWaterMark: 1 << 20 }))
      hash.update(bytes);
  } catch (error) {
    throw explainFileError(error, path);
  }
  return hash.digest("hex").slice(0, 16);
}
