// Whether --propose finds intents that are taken out of the taxonomy, with no language model.
// Run: tsx scripts/bench/curation/rediscovery.ts [ENCODER].
import { packagePath, silentProgress } from "@detour/core";
import { readTaxonomy, type Taxonomy } from "@detour/curation";
import { trainClassifier } from "../../../packages/curation/src/annotate/classifier.ts";
import { labelQuery } from "../../../packages/curation/src/annotate/label-query.ts";
import { proposeNodes } from "../../../packages/curation/src/annotate/propose-nodes.ts";
import { createEncoder } from "../../../packages/curation/src/semantic/encoder.ts";
import { type RealRow, realRows, standAlone } from "./real-rows.ts";

const [model] = process.argv.slice(2);
const all = await realRows();
const textsOf = (rows: RealRow[]) => rows.map(({ text }) => text);
const weather = standAlone(all, "held-out").filter(({ label }) => /weather/i.test(label));

function proposedShare(taxonomy: Taxonomy): number {
  const classifier = trainClassifier(taxonomy);
  return (
    weather.filter(({ text }) => labelQuery(classifier, text)?.intent.startsWith("proposed."))
      .length / weather.length
  );
}

const start = await readTaxonomy();
delete start.intents["live-information"]?.weather;
const encoder = await createEncoder(model === undefined ? undefined : { model }, {
  out: packagePath(".cache", "rediscovery"),
  cache: packagePath(".cache", "embeddings"),
  progress: silentProgress,
});
const texts = textsOf(standAlone(all, "tuning"));
const { taxonomy, proposals, settled } = await proposeNodes(start, {
  texts,
  labelled: [],
  encoder,
});
await encoder.close();
for (const { intent, rows, round } of proposals)
  console.log(`round ${round}: ${intent}, ${rows} rows`);
console.log({
  settled,
  weatherRows: weather.length,
  takenByProposedLeaves: proposedShare(taxonomy),
});
