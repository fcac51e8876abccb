import { closeSync, openSync, readSync } from "node:fs";
import { DetourError, formatVersion, readJson, sum } from "@detour/core";
import { z } from "zod";
import { sortedGroups } from "../collections.ts";
import type { Row } from "./row.ts";
import { rowOf } from "./row-line.ts";

export const MAX_EXAMPLES = 3;

const counts = z.record(z.string(), z.number());

const blockSchema = z.object({
  /** The rows of a block share a key, by which the next step gathers its input. */
  key: z.string(),
  /** In bytes. */
  start: z.number(),
  end: z.number(),
  /** The number of the block's first row in its part, which locates its vectors. */
  first: z.number(),
  rows: z.number(),
});

const receiptSchema = z.object({
  format: formatVersion(1),
  blocks: z.array(blockSchema),
  dimensions: z.number(),
  dropped: counts,
  /** The first few texts that were dropped for each reason. */
  examples: z.record(z.string(), z.array(z.string())).default({}),
  /** Those of them that are duplicates, each with the text that was kept in its place. */
  duplicates: z
    .array(z.object({ reason: z.string(), text: z.string(), of: z.string() }))
    .default([]),
  /** Kept rows by intent, and then by difficulty. */
  cells: z.record(z.string(), counts),
});

/** Written last, so a part is finished if and only if it has one. */
export type Receipt = z.infer<typeof receiptSchema>;

/** A run of rows in a part, small enough to hold in memory. */
export type Block = z.infer<typeof blockSchema> & { path: string; dimensions: number };

/** The output of one job: kept rows, their vectors if they have any, and dropped rows. */
export type Part = Omit<Receipt, "blocks"> & { path: string; blocks: Block[] };

export function partFiles(path: string) {
  return {
    receipt: `${path}.json`,
    kept: `${path}.kept.tsv`,
    dropped: `${path}.dropped.jsonl`,
    vectors: `${path}.vectors`,
  };
}

export async function readPart(path: string): Promise<Part> {
  const receipt = await readJson(partFiles(path).receipt, receiptSchema);
  const { dimensions } = receipt;
  return {
    ...receipt,
    path,
    blocks: receipt.blocks.map((block) => ({ ...block, path, dimensions })),
  };
}

function damaged(path: string): DetourError {
  return new DetourError(`${path}: has changed since it was written. Pass another --out.`);
}

export function readRange(path: string, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  const file = openSync(path, "r");
  try {
    if (readSync(file, bytes, 0, bytes.length, start) === bytes.length) return bytes;
  } finally {
    closeSync(file);
  }
  throw damaged(path);
}

export function* readRows(blocks: Block[]): Generator<Row> {
  for (const { path, start, end } of blocks) {
    const bytes = readRange(partFiles(path).kept, start, end);
    // Line by line, so that one Chinese row does not make two-byte strings of all the others.
    for (let from = 0; from < bytes.length; ) {
      const to = bytes.indexOf(10, from);
      if (to < 0) throw damaged(path);
      yield rowOf(bytes.toString("utf8", from, to));
      from = to + 1;
    }
  }
}

export interface Embedded {
  row: Row;
  vector: Int8Array;
}

export function* readEmbedded(blocks: Block[]): Generator<Embedded> {
  for (const block of blocks) {
    const { path, first, rows, dimensions } = block;
    const bytes = readRange(
      partFiles(path).vectors,
      first * dimensions,
      (first + rows) * dimensions,
    );
    let at = bytes.byteOffset;
    for (const row of readRows([block])) {
      yield { row, vector: new Int8Array(bytes.buffer, at, dimensions) };
      at += dimensions;
    }
  }
}

export function blocksOf(parts: Part[]): Block[] {
  return parts.flatMap((part) => part.blocks);
}

export function countRows(blocks: Block[]): number {
  return sum(blocks.map(({ rows }) => rows));
}

/** The blocks of all parts, gathered by key. The largest come first, so that no thread ends alone. */
export function gather(parts: Part[]): Block[][] {
  return sortedGroups(blocksOf(parts), (block) => block.key)
    .map(([, blocks]) => ({ blocks, rows: countRows(blocks) }))
    .sort((a, b) => b.rows - a.rows)
    .map(({ blocks }) => blocks);
}
