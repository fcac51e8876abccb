import { type Block, groupBy, readRows } from "../parts/part.ts";
import type { Row } from "../parts/row.ts";
import type { PartWriter } from "../parts/write-part.ts";
import type { Classifier } from "./classifier.ts";
import { labelQuery } from "./label-query.ts";
import { OTHER } from "./taxonomy.ts";

export interface ClassifyJob {
  kind: "classify";
  blocks: Block[];
  classifier: Classifier;
}

/** Labels rows, drops those that are off topic, and keys the rest by intent. */
export function classifyRows({ blocks, classifier }: ClassifyJob, writer: PartWriter): void {
  const kept: Row[] = [];
  for (const row of readRows(blocks)) {
    const labels = labelQuery(classifier, row.text);
    if (labels) kept.push(Object.assign(row, labels));
    else writer.drop(Object.assign(row, { intent: OTHER }), "off-topic");
  }
  for (const [intent, rows] of groupBy(kept, (row) => row.intent ?? OTHER)) {
    for (const row of rows) writer.keep(row, intent);
  }
}
