import { blocksOf, countRows, gather, type Part } from "../parts/part.ts";
import type { Runner } from "../parts/runner.ts";

/** Up to this many parts are de-duplicated as one shard, which saves a pass. */
const PARTS_IN_ONE_SHARD = 3;
/** Each part lists a block for each shard, so with no limit that list would grow as a square. */
const MAX_SHARDS = 1024;

export async function lexicalStage(runner: Runner, input: Part[]): Promise<Part[]> {
  const { partRows, lexicalThreshold: threshold } = runner.options.settings;
  const rows = countRows(blocksOf(input));
  const shards = Math.min(MAX_SHARDS, Math.ceil(rows / partRows));
  const scattered =
    shards <= PARTS_IN_ONE_SHARD
      ? input
      : await runner.run(
          { stage: "lexical", name: "shard", rows },
          input.map(({ blocks }) => ({ kind: "scatter", blocks, shards })),
        );
  return runner.run(
    { stage: "lexical", name: "lexical", rows },
    gather(scattered).map((blocks) => ({ kind: "lexical", blocks, threshold })),
  );
}
