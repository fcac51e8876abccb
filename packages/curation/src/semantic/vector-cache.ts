import { hash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest, explainFileError } from "@detour/core";
import { readRange } from "../parts/part.ts";

const KEY_BYTES = 16;
/** A segment's name has its format's version and its vectors' length. */
const SEGMENT = /^v1-(\d+)-.*\.vectors$/;
/** A location is a segment's number times this, plus a record's number. */
const SEGMENT_SPAN = 2 ** 20;

function keyOf(text: string): Buffer {
  return hash("sha256", text, "buffer").subarray(0, KEY_BYTES);
}

/**
 * Vectors on disk by the hash of their text. Each save is a new file of records (a key, then a
 * vector), so that runs can share the folder without a lock. Only locations are held in memory.
 */
export class VectorCache {
  private readonly folder: string;
  private readonly segments: { path: string; recordBytes: number }[] = [];
  private locations: Map<number, number> | undefined;

  constructor(root: string, encoder: string) {
    this.folder = join(root, digest(encoder));
  }

  get(text: string): Int8Array | undefined {
    const key = keyOf(text);
    const location = this.index().get(key.readUIntLE(0, 6)) ?? -1;
    const segment = this.segments[Math.floor(location / SEGMENT_SPAN)];
    if (!segment) return undefined;
    const start = (location % SEGMENT_SPAN) * segment.recordBytes;
    const record = readRange(segment.path, start, start + segment.recordBytes);
    return key.equals(record.subarray(0, KEY_BYTES))
      ? new Int8Array(record.subarray(KEY_BYTES))
      : undefined;
  }

  /** Stores vectors of one length, for later runs. */
  save(entries: { text: string; vector: Int8Array }[]): void {
    const records = entries.flatMap(({ text, vector }) => [keyOf(text), new Uint8Array(vector)]);
    const path = join(this.folder, `v1-${entries[0]?.vector.length}-${randomUUID()}.vectors`);
    try {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(`${path}.partial`, Buffer.concat(records), { flush: true });
      renameSync(`${path}.partial`, path);
    } catch (error) {
      throw explainFileError(error, path);
    }
  }

  private index(): Map<number, number> {
    if (this.locations) return this.locations;
    this.locations = new Map();
    mkdirSync(this.folder, { recursive: true });
    for (const name of readdirSync(this.folder)) {
      const dimensions = SEGMENT.exec(name)?.[1];
      if (dimensions === undefined) continue;
      const segment = {
        path: join(this.folder, name),
        recordBytes: KEY_BYTES + Number(dimensions),
      };
      const first = (this.segments.push(segment) - 1) * SEGMENT_SPAN;
      const bytes = readFileSync(segment.path);
      for (let at = 0; (at + 1) * segment.recordBytes <= bytes.length; at++) {
        this.locations.set(bytes.readUIntLE(at * segment.recordBytes, 6), first + at);
      }
    }
    return this.locations;
  }
}
