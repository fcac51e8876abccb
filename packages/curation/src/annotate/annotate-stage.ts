import { LowestRanks } from "../collections.ts";
import { hashText } from "../hash.ts";
import { type Block, blocksOf, countRows, type Part, readRows } from "../parts/part.ts";
import type { Runner } from "../parts/runner.ts";
import type { Settings } from "../settings.ts";
import { trainClassifier } from "./classifier.ts";
import { modelLabels } from "./model-labels.ts";
import type { Taxonomy } from "./taxonomy.ts";

export function describeAnnotator({ annotator, labelBudget }: Settings): string {
  return annotator
    ? `${annotator.model} for up to ${labelBudget} queries, and a classifier trained on those for the rest`
    : "a classifier trained on the taxonomy's phrases (see --model)";
}

/** A random sample of texts, which does not depend on their order. */
function sampleTexts(blocks: Block[], size: number): string[] {
  const sample = new LowestRanks<string>(size);
  for (const { text } of readRows(blocks)) sample.offer(hashText(text, 2), () => text);
  return sample.items();
}

export async function annotateStage(
  runner: Runner,
  input: Part[],
  taxonomy: Taxonomy,
): Promise<Part[]> {
  const {
    settings: { annotator, labelBudget },
    progress,
  } = runner.options;
  const blocks = blocksOf(input);
  const folder = runner.folderOf("annotate");
  const labels = annotator
    ? await modelLabels(sampleTexts(blocks, labelBudget), {
        taxonomy,
        settings: annotator,
        folder,
        progress,
      })
    : [];
  const classifier = trainClassifier(taxonomy, labels);
  return runner.run(
    { stage: "annotate", name: "annotate", rows: countRows(blocks) },
    blocks.map((block) => ({ kind: "classify", blocks: [block], classifier, labels })),
  );
}
