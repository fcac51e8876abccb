import { sortedGroups } from "../collections.ts";
import { type Block, readRows } from "../parts/part.ts";
import type { Row } from "../parts/row.ts";
import type { PartWriter } from "../parts/write-part.ts";
import type { Classifier } from "./classifier.ts";
import { labelQuery } from "./label-query.ts";
import type { ModelLabel } from "./model-labels.ts";
import { OTHER } from "./taxonomy.ts";

export interface ClassifyJob {
  kind: "classify";
  blocks: Block[];
  classifier: Classifier;
  /** These stand, whatever the classifier says. */
  labels: ModelLabel[];
}

/** Labels rows, drops those that are off topic, and keys the rest by intent. */
export function classifyRows(
  { blocks, classifier, labels }: ClassifyJob,
  writer: PartWriter,
): void {
  const given = new Map(labels.map((label) => [label.text, label]));
  const kept: Row[] = [];
  for (const row of readRows(blocks)) {
    Object.assign(
      row,
      given.get(row.text) ?? labelQuery(classifier, row.text) ?? { intent: OTHER },
    );
    if (row.intent === OTHER) writer.drop(row, "off-topic");
    else kept.push(row);
  }
  for (const [intent, rows] of sortedGroups(kept, (row) => row.intent ?? OTHER)) {
    for (const row of rows) writer.keep(row, intent);
  }
}
