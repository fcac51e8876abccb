import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { peek } from "./peek.ts";

const HEAD_BYTES = 4096;

/** A stream's bytes, and a copy of the first few thousand, by which its kind can be told. */
export interface OpenBytes {
  head: Buffer;
  all: AsyncIterable<Buffer>;
  gzipped: boolean;
}

/** Looks at the start of a stream, and unpacks it if it is gzipped. */
export async function openBytes(source: AsyncIterable<Buffer>): Promise<OpenBytes> {
  const raw = await peek(source, HEAD_BYTES);
  const gzipped = Buffer.concat(raw.head).toString("hex", 0, 2) === "1f8b";
  // The reader meets any error on the last stream, so the callback has nothing to do.
  const unpack = () => pipeline(raw.all, createGunzip(), () => {});
  const { head, all } = gzipped ? await peek<Buffer>(unpack(), HEAD_BYTES) : raw;
  return { head: Buffer.concat(head), all, gzipped };
}
