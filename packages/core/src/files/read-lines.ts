import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { explainFileError, InputError } from "../errors.ts";

/** In characters. An episode of 50 long turns is about a thirtieth of it. */
const MAX_LINE_LENGTH = 32_000_000;

export interface Line {
  text: string;
  /** From 1. */
  number: number;
  /** False for a last line with no line break. */
  ended: boolean;
}

/** Streams the lines of a UTF-8 or UTF-16 file, gzipped or not, without their endings. */
export async function* readLines(path: string): AsyncGenerator<Line> {
  let rest = "";
  let number = 0;
  const lineOf = (text: string, ended = true) => ({
    text: text.replace(/\r$/, ""),
    number: ++number,
    ended,
  });
  for await (const chunk of readTextChunks(path)) {
    const parts = chunk.split("\n");
    const tail = parts.pop() ?? "";
    for (const part of parts) {
      yield lineOf(rest + part);
      rest = "";
    }
    rest += tail;
    if (rest.length > MAX_LINE_LENGTH) {
      throw new InputError(`${path}:${number + 1}: longer than ${MAX_LINE_LENGTH} characters.`);
    }
  }
  if (rest) yield lineOf(rest, false);
}

/** The whole of a small text file, with its line endings as `\n`. */
export async function readText(path: string, maxLength = MAX_LINE_LENGTH): Promise<string> {
  let text = "";
  for await (const chunk of readTextChunks(path)) {
    text += chunk;
    if (text.length > maxLength) {
      throw new InputError(`${path}: longer than ${maxLength} characters.`);
    }
  }
  return text.replace(/\r\n?/g, "\n");
}

async function* readTextChunks(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const bytes of await openBytes(path)) {
      decoder ??= new TextDecoder(encodingOf(bytes), { fatal: true });
      yield decoder.decode(bytes, { stream: true });
    }
    // A character that was cut in half belongs to a torn last line, which is the reader's to judge.
    yield flush(decoder);
  } catch (error) {
    if (!(error instanceof TypeError)) throw explainFileError(error, path);
    throw new InputError(`${path}: not UTF-8 or UTF-16 text. Save it as UTF-8.`);
  }
}

function flush(decoder: InstanceType<typeof TextDecoder> | undefined): string {
  try {
    return decoder?.decode() ?? "";
  } catch {
    return "\uFFFD";
  }
}

async function openBytes(path: string): Promise<Readable> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close());
  const bytes = createReadStream(path);
  const gzipped = buffer[0] === 0x1f && buffer[1] === 0x8b;
  // The reader meets any error on the last stream, so the callback has nothing to do.
  return gzipped ? pipeline(bytes, createGunzip(), () => {}) : bytes;
}

function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}
