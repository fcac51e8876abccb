import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { explainFileError } from "@detour/core";
import type { Stage } from "../settings.ts";
import { Appender } from "./appender.ts";
import { MAX_EXAMPLES, partFiles, type Receipt } from "./part.ts";
import type { DropReason, Row } from "./row.ts";
import { lineOf } from "./row-line.ts";

const EXAMPLE_LENGTH = 120;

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
    examples: {},
    duplicates: [],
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
    open(names.receipt).bytes(Buffer.from(JSON.stringify(receipt)));
    for (const file of opened) file.commit();
  } catch (error) {
    throw explainFileError(error);
  } finally {
    for (const file of opened) file.close();
  }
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
    kept.line(lineOf(row));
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
  const sources = files.map((file) => `"source":{"file":${JSON.stringify(file)},"row":`);
  const sourceOf = ({ file, row }: Row) => `${sources[file]}${row}}`;
  // Nearly every row ends here, and JSON.stringify of the whole would take twice as long.
  return (row, reason, { match, similarity, detail } = {}) => {
    const earlier = receipt.dropped[reason] ?? 0;
    receipt.dropped[reason] = earlier + 1;
    if (earlier < MAX_EXAMPLES) {
      const text = row.text.slice(0, EXAMPLE_LENGTH);
      receipt.examples[reason] = [...(receipt.examples[reason] ?? []), text];
      if (match) receipt.duplicates.push({ reason, text, of: match.text.slice(0, EXAMPLE_LENGTH) });
    }
    let line = `{"format":1,"id":${quoted(row.id)},"text":${quoted(row.text)},${sourceOf(row)}`;
    line += `,"stage":"${stage}","reason":"${reason}"`;
    if (detail !== undefined) line += `,"detail":${quoted(detail)}`;
    if (row.intent !== undefined) line += `,"intent":${quoted(row.intent)}`;
    if (match) line += `,"match":{"id":${quoted(match.id)},${sourceOf(match)}}`;
    if (similarity) line += `,"similarity":${Math.round(similarity * 1000) / 1000}`;
    dropped.line(`${line}}`);
  };
}

function quoted(text: string): string {
  return /^[ !#-[\]-~]*$/.test(text) ? `"${text}"` : JSON.stringify(text);
}
