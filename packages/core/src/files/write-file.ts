// All text goes to disk through here, and loses its secrets on the way. Bytes go as they are.
import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, createReadStream, existsSync, statSync } from "node:fs";
import { constants, copyFile, type FileHandle, mkdir, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { explainFileError } from "../errors.ts";
import { withoutSecrets } from "../secrets/without-secrets.ts";

type Source<T> = Iterable<T> | AsyncIterable<T>;
type Chunks = Source<string | Uint8Array>;

const BUFFER_LENGTH = 1 << 18;

async function fill(file: FileHandle, chunks: Chunks): Promise<void> {
  let buffer = "";
  for await (const chunk of chunks) {
    const isText = typeof chunk === "string";
    if (isText) buffer += chunk;
    if (isText && buffer.length < BUFFER_LENGTH) continue;
    if (buffer) await file.writeFile(withoutSecrets(buffer));
    buffer = "";
    if (!isText) await file.writeFile(chunk);
  }
  await file.writeFile(withoutSecrets(buffer));
}

/** Adds a line to a file, or to its open descriptor, and gives the line as it was written. */
export function appendLine(path: string, line: string, file: string | number = path): string {
  const clean = withoutSecrets(line);
  try {
    appendFileSync(file, `${clean}\n`);
  } catch (error) {
    throw explainFileError(error, path);
  }
  return clean;
}

/** Writes a file whole or not at all: a crash or a full disk leaves what was there before. */
export async function writeAtomically(path: string, content: string | Chunks): Promise<void> {
  const draft = `${path}.${process.pid}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(draft, "w");
    try {
      await fill(file, typeof content === "string" ? [content] : content);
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

/**
 * Writes a file that the user named, whole or not at all. Other content that was there is kept as
 * `PATH.1.bak`, `PATH.2.bak` and so on, and `warn` is told.
 */
export async function writeOutput(
  path: string,
  chunks: Chunks,
  warn: (message: string) => void = process.emitWarning,
): Promise<void> {
  let spool: FileHandle | undefined;
  try {
    await mkdir(dirname(path), { recursive: true });
    // Making the content can take hours. A file with no name goes with the process, however it ends.
    const name = `${dirname(path)}/${randomUUID()}.partial`;
    spool = await open(name, "wx+");
    await rm(name);
    await fill(spool, chunks);
    const backup = await backUp(path, spool);
    await writeAtomically(path, contentOf(spool));
    if (backup) warn(`${path} held something else, which is now in ${backup}.`);
  } catch (error) {
    throw explainFileError(error, path);
  } finally {
    await spool?.close();
  }
}

const contentOf = (file: FileHandle) => file.createReadStream({ start: 0, autoClose: false });

/** Copies a file that differs from its successor to a new name, and gives that name. */
async function backUp(path: string, successor: FileHandle): Promise<string | undefined> {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return undefined;
  if ((await hashOf(createReadStream(path))) === (await hashOf(contentOf(successor)))) {
    return undefined;
  }
  let number = 1;
  while (existsSync(`${path}.${number}.bak`)) number += 1;
  const backup = `${path}.${number}.bak`;
  await copyFile(path, backup, constants.COPYFILE_EXCL);
  return backup;
}

async function hashOf(bytes: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest("hex");
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeAtomically(path, `${JSON.stringify(value, null, 2)}\n`);
}

export async function* jsonLines(rows: Source<unknown>): AsyncGenerator<string> {
  for await (const row of rows) yield `${JSON.stringify(row)}\n`;
}

/** Streams rows into a JSONL file, atomically, and gives their number. */
export async function writeJsonl(path: string, rows: Source<unknown>): Promise<number> {
  let count = 0;
  async function* counted() {
    for await (const line of jsonLines(rows)) {
      count += 1;
      yield line;
    }
  }
  await writeAtomically(path, counted());
  return count;
}
