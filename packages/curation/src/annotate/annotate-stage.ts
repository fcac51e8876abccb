import { blocksOf, countRows, type Part } from "../parts/part.ts";
import type { Runner } from "../parts/runner.ts";
import { trainClassifier } from "./classifier.ts";
import type { Taxonomy } from "./taxonomy.ts";

export async function annotateStage(
  runner: Runner,
  input: Part[],
  taxonomy: Taxonomy,
): Promise<Part[]> {
  const blocks = blocksOf(input);
  const classifier = trainClassifier(taxonomy);
  return runner.run(
    { stage: "annotate", name: "annotate", rows: countRows(blocks) },
    blocks.map((block) => ({ kind: "classify", blocks: [block], classifier })),
  );
}
