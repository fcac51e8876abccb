import { type Block, readEmbedded } from "../parts/part.ts";
import type { PartWriter } from "../parts/write-part.ts";
import { CosineIndex } from "../semantic/cosine-index.ts";
import { wordsOf } from "../words.ts";

/** A query that must not leak into the pool. `place` is its file and row. */
export interface TestQuery {
  text: string;
  place: string;
}

export interface ScreenJob {
  kind: "screen";
  blocks: Block[];
  tests: TestQuery[];
  vectors: Int8Array[];
  threshold: number;
  /** A policy's mean reward, by row id. */
  probes: Map<string, number>;
}

/** Drops rows that are close to a test query, and puts measured difficulties on the rest. */
export function screenRows(
  { blocks, tests, vectors, threshold, probes }: ScreenJob,
  writer: PartWriter,
): void {
  const index = new CosineIndex(
    threshold,
    vectors.length,
    blocks[0]?.dimensions ?? vectors[0]?.length ?? 0,
  );
  for (const vector of vectors) index.add(vector);
  const byWords = new Map(tests.map((test) => [wordsOf(test.text).join(" "), test]));
  for (const { row, vector } of readEmbedded(blocks)) {
    const found = index.find(vector);
    const test = byWords.get(wordsOf(row.text).join(" ")) ?? (found && tests[found.index]);
    const reward = probes.get(row.id);
    // A query to decline stays one, however well the policy declines it.
    if (reward !== undefined && (row.difficulty ?? 0) > 0)
      row.difficulty = 5 - Math.round(4 * reward);
    if (test) writer.drop(row, "test-overlap", { detail: test.place });
    else writer.keep(row, row.intent, vector);
  }
}
