import { readTaxonomy } from "@detour/curation";
import { beforeAll, describe, expect, it } from "vitest";
import { leavesOf } from "../../../packages/curation/src/annotate/taxonomy.ts";
import { wordsOf } from "../../../packages/curation/src/words.ts";
import { rowsIn, SAMPLE } from "../../../tests/support/curation-run.ts";
import { distinctRows, lexicalQuality, topicQuality } from "./quality.ts";
import { hasCorpus, type RealRow, realRows, standAlone } from "./real-rows.ts";

describe.skipIf(!hasCorpus)("on real queries (skipped without DETOUR_QUERY_CORPUS)", () => {
  let rows: RealRow[];
  beforeAll(async () => {
    rows = await realRows();
  });

  it("drops the near-duplicates that brute force finds", async () => {
    const result = await lexicalQuality(distinctRows(rows.slice(-20_000, -14_000)));
    expect(result.duplicates).toBeGreaterThan(100);
    expect(Math.min(result.recall, result.precision)).toBeGreaterThanOrEqual(0.95);
  });

  it("tells on-topic rows that it was not tuned on from the rest, Chinese ones too", async () => {
    const { f1, chineseKept } = await topicQuality(standAlone(rows, "held-out"));
    expect(f1).toBeGreaterThanOrEqual(0.9);
    expect(chineseKept).toBeGreaterThanOrEqual(0.95);
  });

  it("has none of them among the taxonomy's examples or in the sample", async () => {
    const fold = (text: string) => wordsOf(text).join(" ");
    const real = new Set(rows.map(({ text }) => fold(text)));
    const taxonomy = await readTaxonomy();
    const examples = [taxonomy.other, ...leavesOf(taxonomy)].flatMap((node) => node.examples);
    const sentences = [...examples, ...rowsIn(SAMPLE).map(({ text }) => text)].map(fold);
    expect(sentences.filter((text) => text.includes(" ") && real.has(text))).toEqual([]);
  });
});
