import { join } from "node:path";
import { writeAtomically } from "@detour/core";
import { nameOfModel } from "@detour/models";
import { stringify } from "yaml";
import { LowestRanks } from "../collections.ts";
import { hashText } from "../hash.ts";
import { type Block, blocksOf, countRows, type Part, readRows } from "../parts/part.ts";
import type { Runner } from "../parts/runner.ts";
import type { Encoder } from "../semantic/encoder.ts";
import { trainClassifier } from "./classifier.ts";
import { type Annotator, modelLabels } from "./model-labels.ts";
import { OWN_SAMPLE, ownLabels } from "./own-labels.ts";
import { proposeNodes } from "./propose-nodes.ts";
import type { Taxonomy } from "./taxonomy.ts";

const PROPOSAL_SAMPLE = 20_000;

export function describeAnnotator(annotator: Annotator | undefined, labelBudget: number): string {
  return annotator
    ? `${nameOfModel(annotator.source)} for up to ${labelBudget} queries, and a classifier trained on those for the rest`
    : "a classifier trained on the taxonomy's phrases and the log's own wording (see --model)";
}

/** A random sample of texts, which does not depend on their order. */
function sampleTexts(blocks: Block[], size: number): string[] {
  const sample = new LowestRanks<string>(size);
  for (const { text } of readRows(blocks)) sample.offer(hashText(text, 2), () => text);
  return sample.items();
}

async function writeProposals(
  runner: Runner,
  { taxonomy, proposals, settled }: Awaited<ReturnType<typeof proposeNodes>>,
): Promise<void> {
  const { out, progress } = runner.options;
  const path = join(out, "taxonomy.proposed.yaml");
  const notes = proposals.map(
    ({ intent, rows, round }) => `#   ${intent}: ${rows} sampled queries, round ${round}\n`,
  );
  const state = settled ? "the tree has settled" : "the tree is still growing";
  await writeAtomically(
    path,
    `# ${proposals.length} proposed leaves; ${state}.\n${notes.join("")}${stringify(taxonomy)}`,
  );
  progress.info(`${proposals.length} new intents are proposed in ${path}.`);
}

export async function annotateStage(
  runner: Runner,
  input: Part[],
  {
    taxonomy,
    propose,
    encoder,
    annotator,
  }: { taxonomy: Taxonomy; propose: boolean; encoder: Encoder; annotator?: Annotator },
): Promise<Part[]> {
  const {
    settings: { labelBudget },
    progress,
  } = runner.options;
  const blocks = blocksOf(input);
  const folder = runner.folderOf("annotate");
  const labels = annotator
    ? await modelLabels(sampleTexts(blocks, labelBudget), {
        taxonomy,
        ...annotator,
        folder,
        progress,
      })
    : [];
  if (propose) {
    const texts = sampleTexts(blocks, PROPOSAL_SAMPLE);
    await writeProposals(
      runner,
      await proposeNodes(taxonomy, { texts, labelled: labels, encoder }),
    );
  }
  const first = trainClassifier(taxonomy, labels);
  const own = annotator
    ? []
    : await ownLabels(first, sampleTexts(blocks, OWN_SAMPLE.most), encoder);
  const classifier = own.length > 0 ? trainClassifier(taxonomy, own) : first;
  return runner.run(
    { stage: "annotate", name: "annotate", rows: countRows(blocks) },
    blocks.map((block) => ({ kind: "classify", blocks: [block], classifier, labels })),
  );
}
