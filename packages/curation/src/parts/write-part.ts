import { closeSync, fsyncSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { explainFileError, writeAtomically } from "@detour/core";
import type { Stage } from "../settings.ts";
import { partFiles, type Receipt } from "./part.ts";
import { type DropReason, type Row, sourceOf } from "./row.ts";

const BUFFER_BYTES = 1 << 20;

/** Where a job writes. */
export interface Target {
  path: string;
  stage: Stage;
  files: string[];
  blockRows: number;
}

export interface PartWriter {
  keep(row: Row, key?: string, vector?: Int8Array): void;
  drop(
    row: Row,
    reason: DropReason,
    why?: { match?: Row; similarity?: number; detail?: string },
  ): void;
}

/** Buffered appends to one file. Neither a line nor a vector comes near the buffer's size. */
class Appender {
  private readonly buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  private readonly file: number;
  private filled = 0;
  private flushed = 0;

  constructor(path: string) {
    this.file = openSync(path, "w");
  }

  get size(): number {
    return this.flushed + this.filled;
  }

  line(value: object): void {
    const text = JSON.stringify(value);
    if (this.filled + 3 * text.length >= BUFFER_BYTES) this.flush();
    this.filled += this.buffer.write(text, this.filled);
    this.buffer[this.filled++] = 10;
  }

  bytes(vector: Int8Array): void {
    if (this.filled + vector.length > BUFFER_BYTES) this.flush();
    this.buffer.set(vector, this.filled);
    this.filled += vector.length;
  }

  commit(): void {
    this.flush();
    if (this.flushed > 0) fsyncSync(this.file);
  }

  close(): void {
    closeSync(this.file);
  }

  private flush(): void {
    writeFileSync(this.file, this.buffer.subarray(0, this.filled));
    this.flushed += this.filled;
    this.filled = 0;
  }
}

/** Lets `fill` write a part, and then marks the part as finished. */
export async function writePart(
  target: Target,
  fill: (writer: PartWriter) => void | Promise<void>,
): Promise<void> {
  const names = partFiles(target.path);
  const receipt: Receipt = {
    format: 1,
    blocks: [],
    dimensions: 0,
    dropped: {},
    cells: Object.create(null),
  };
  const opened: Appender[] = [];
  const open = (path: string) => {
    const file = new Appender(path);
    opened.push(file);
    return file;
  };
  try {
    mkdirSync(dirname(target.path), { recursive: true });
    await fill({
      keep: keeper(open(names.kept), open(names.vectors), receipt, target.blockRows),
      drop: dropper(open(names.dropped), receipt, target),
    });
    for (const file of opened) file.commit();
  } catch (error) {
    throw explainFileError(error);
  } finally {
    for (const file of opened) file.close();
  }
  await writeAtomically(names.receipt, JSON.stringify(receipt));
}

function keeper(
  kept: Appender,
  vectors: Appender,
  receipt: Receipt,
  blockRows: number,
): PartWriter["keep"] {
  return (row, key = "", vector = undefined) => {
    let block = receipt.blocks.at(-1);
    if (block?.key !== key || block.rows >= blockRows) {
      const first = block ? block.first + block.rows : 0;
      block = { key, start: kept.size, end: kept.size, first, rows: 0 };
      receipt.blocks.push(block);
    }
    kept.line(row);
    block.end = kept.size;
    block.rows += 1;
    if (vector) {
      vectors.bytes(vector);
      receipt.dimensions = vector.length;
    }
    if (row.intent === undefined || row.difficulty === undefined) return;
    const cell = receipt.cells[row.intent] ?? {};
    cell[row.difficulty] = (cell[row.difficulty] ?? 0) + 1;
    receipt.cells[row.intent] = cell;
  };
}

function dropper(
  dropped: Appender,
  receipt: Receipt,
  { stage, files }: Target,
): PartWriter["drop"] {
  return (row, reason, { match, similarity, detail } = {}) => {
    receipt.dropped[reason] = (receipt.dropped[reason] ?? 0) + 1;
    dropped.line({
      format: 1,
      id: row.id,
      text: row.text,
      source: sourceOf(row, files),
      stage,
      reason,
      detail,
      intent: row.intent,
      match: match && { id: match.id, source: sourceOf(match, files) },
      similarity: similarity && Math.round(similarity * 1000) / 1000,
    });
  };
}
