import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { explainFileError } from "../errors.ts";

type Source<T> = Iterable<T> | AsyncIterable<T>;

const BUFFER_LENGTH = 1 << 18;

/** Writes a file whole or not at all: a crash or a full disk leaves what was there before. */
export async function writeAtomically(
  path: string,
  content: string | Source<string | Uint8Array>,
): Promise<void> {
  const draft = `${path}.${process.pid}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(draft, "w");
    try {
      let buffer = "";
      for await (const chunk of typeof content === "string" ? [content] : content) {
        const isText = typeof chunk === "string";
        if (isText) buffer += chunk;
        if (isText && buffer.length < BUFFER_LENGTH) continue;
        await file.writeFile(buffer);
        buffer = "";
        if (!isText) await file.writeFile(chunk);
      }
      await file.writeFile(buffer);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } catch (error) {
    // The first failure is the one to report; the draft may never have been made.
    await rm(draft, { force: true }).catch(() => {});
    throw explainFileError(error, path);
  }
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeAtomically(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Streams rows into a JSONL file, atomically, and gives their number. */
export async function writeJsonl(path: string, rows: Source<unknown>): Promise<number> {
  let count = 0;
  async function* lines() {
    for await (const row of rows) {
      count += 1;
      yield `${JSON.stringify(row)}\n`;
    }
  }
  await writeAtomically(path, lines());
  return count;
}
