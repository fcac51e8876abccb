import { type Block, countRows, readEmbedded, readRows } from "../parts/part.ts";
import type { Row } from "../parts/row.ts";
import type { PartWriter } from "../parts/write-part.ts";
import { CosineIndex } from "./cosine-index.ts";
import { type Particulars, particularsOf, sameParticulars } from "./particulars.ts";
import { loadEncoder, type PortableEncoder } from "./portable-encoder.ts";

/** An index is written out and begun again at this many survivors, which bounds memory. */
const MAX_INDEXED = 250_000;

export interface EmbedJob {
  kind: "embed";
  encoder: PortableEncoder;
  blocks: Block[];
}

export interface SemanticJob {
  kind: "semantic";
  /** All the blocks of one intent. */
  blocks: Block[];
  threshold: number;
}

export async function embedRows({ blocks, encoder }: EmbedJob, writer: PartWriter): Promise<void> {
  const embed = await loadEncoder(encoder);
  for (const row of readRows(blocks)) writer.keep(row, row.intent, embed(row.text));
}

export function dropSemanticDuplicates(
  { blocks, threshold }: SemanticJob,
  writer: PartWriter,
): void {
  const capacity = Math.min(MAX_INDEXED, countRows(blocks));
  const index = new CosineIndex(threshold, capacity, blocks[0]?.dimensions ?? 0);
  const kept: Row[] = [];
  // Only for rows that were close to another, which spares memory.
  const known = new Map<number, Particulars>();
  const particularsAt = (at: number) => {
    const found = known.get(at) ?? particularsOf(kept[at]?.text ?? "");
    known.set(at, found);
    return found;
  };
  const flush = () => {
    for (const [at, row] of kept.splice(0).entries())
      writer.keep(row, row.intent, index.vectors.get(at));
    index.clear();
    known.clear();
  };
  for (const { row, vector } of readEmbedded(blocks)) {
    const own = particularsOf(row.text);
    const found = index.find(vector, own.key, (at) => sameParticulars(own, particularsAt(at)));
    const match = found && kept[found.index];
    if (match) {
      match.count += row.count;
      writer.drop(row, "semantic-duplicate", { match, similarity: found.similarity });
      continue;
    }
    index.add(vector, own.key);
    if (kept.push(row) === MAX_INDEXED) flush();
  }
  flush();
}
