import { type Block, type Embedded, readEmbedded, readRows } from "../parts/part.ts";
import type { PartWriter } from "../parts/write-part.ts";
import { CosineIndex } from "./cosine-index.ts";
import { hashedVector } from "./hashed-vector.ts";

/** An index is written out and begun again at this many survivors, which bounds memory. */
const MAX_INDEXED = 250_000;

export interface HashJob {
  kind: "hash";
  blocks: Block[];
}

export interface SemanticJob {
  kind: "semantic";
  /** All the blocks of one intent. */
  blocks: Block[];
  threshold: number;
}

export function hashRows({ blocks }: HashJob, writer: PartWriter): void {
  for (const row of readRows(blocks)) writer.keep(row, row.intent, hashedVector(row.text));
}

export function dropSemanticDuplicates(
  { blocks, threshold }: SemanticJob,
  writer: PartWriter,
): void {
  let index = new CosineIndex(threshold);
  let kept: Embedded[] = [];
  const flush = () => {
    for (const { row, vector } of kept) writer.keep(row, row.intent, vector);
    [index, kept] = [new CosineIndex(threshold), []];
  };
  for (const { row, vector: view } of readEmbedded(blocks)) {
    // A copy, because the view would keep its whole block in memory.
    const vector = view.slice();
    const found = index.find(vector);
    const match = found && kept[found.index]?.row;
    if (match) {
      match.count += row.count;
      writer.drop(row, "semantic-duplicate", { match, similarity: found.similarity });
      continue;
    }
    index.add(vector);
    if (kept.push({ row, vector }) === MAX_INDEXED) flush();
  }
  flush();
}
