// De-duplication beside datasketch and semhash, on the same rows, in CPU seconds (median of three).
// Run: tsx scripts/bench/curation/peers.ts PYTHON, where that Python has both installed.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath, silentProgress, writeJson } from "@detour/core";
import { curationSettingsSchema } from "@detour/curation";
import { cleanText } from "../../../packages/curation/src/clean/clean-rows.ts";
import { LexicalIndex } from "../../../packages/curation/src/lexical/lexical-index.ts";
import { BAND_ROWS, BANDS } from "../../../packages/curation/src/lexical/min-hash.ts";
import { CosineIndex } from "../../../packages/curation/src/semantic/cosine-index.ts";
import { createEncoder } from "../../../packages/curation/src/semantic/encoder.ts";
import { cosine, type Point, pointOf } from "../../../packages/curation/src/semantic/vectors.ts";
import { distinctRows } from "./quality.ts";
import { isOnTopic, realRows, standAlone } from "./real-rows.ts";

interface Run {
  seconds: number;
  dropped: number[];
}

const [python = "python3"] = process.argv.slice(2);
const folder = packagePath(".cache", "peers");
const settings = curationSettingsSchema.parse({ encoder: { model: "minilm" } });

function timed(work: () => number[]): Run {
  const start = process.cpuUsage();
  const dropped = work();
  const { user, system } = process.cpuUsage(start);
  return { seconds: (user + system) / 1e6, dropped };
}

async function race(job: object, ours: () => number[]): Promise<{ detour: Run; peer: Run }> {
  const path = join(folder, "job.json");
  await writeJson(path, job);
  const script = packagePath("scripts", "bench", "curation", "peers.py");
  const theirs = (): Run =>
    JSON.parse(execFileSync(python, [script, path], { encoding: "utf8", maxBuffer: 1 << 26 }));
  const median = (run: () => Run) =>
    [run(), run(), run()].sort((a, b) => a.seconds - b.seconds)[1] ?? run();
  return { detour: median(() => timed(ours)), peer: median(theirs) };
}

function numbersWhere<T>(items: T[], test: (item: T) => boolean): number[] {
  return items.flatMap((item, at) => (test(item) ? [at] : []));
}

const all = await realRows();
const texts = all.map(({ text }) => cleanText(text));
const lexical = await race({ kind: "lexical", texts, bands: BANDS, bandRows: BAND_ROWS }, () => {
  const index = new LexicalIndex(settings.lexicalThreshold);
  return numbersWhere(texts, (text) => index.matchOrAdd({ text }) !== undefined);
});
for (const [name, { seconds, dropped }] of Object.entries(lexical)) {
  console.log("lexical", name, { rows: texts.length, seconds, dropped: dropped.length });
}

const encoder = createEncoder(settings, packagePath(".cache", "embeddings"), silentProgress);
const rows = distinctRows(standAlone(all, "held-out").filter(isOnTopic));
const vectors = await encoder.encode(rows.map(({ text }) => cleanText(text)));
await encoder.close();
const threshold = settings.semanticThreshold;
const survivors: Point[] = [];
const truth = numbersWhere(vectors.map(pointOf), (point) => {
  const repeats = survivors.some((other) => cosine(point, other) >= threshold);
  if (!repeats) survivors.push(point);
  return repeats;
});
const path = join(folder, "vectors");
writeFileSync(path, Buffer.concat(vectors.map((vector) => new Uint8Array(vector))));
const semantic = await race(
  { kind: "semantic", vectors: path, rows: rows.length, threshold },
  () => {
    const index = new CosineIndex(threshold);
    return numbersWhere(vectors, (vector) => {
      const repeats = index.find(vector) !== undefined;
      if (!repeats) index.add(vector);
      return repeats;
    });
  },
);
for (const [name, { seconds, dropped }] of Object.entries(semantic)) {
  const recall = truth.filter((row) => dropped.includes(row)).length / truth.length;
  console.log("semantic", name, { rows: rows.length, seconds, dropped: dropped.length, recall });
}
