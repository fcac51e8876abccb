// De-duplication beside datasketch and semhash, on the same rows, in CPU seconds (median of three).
// Run: tsx scripts/bench/curation/peers.ts PYTHON [lexical|semantic], where that Python has both installed.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { packagePath, silentProgress, writeAtomically, writeJson } from "@detour/core";
import { curationSettingsSchema } from "@detour/curation";
import { cleanText } from "../../../packages/curation/src/clean/clean-rows.ts";
import { LexicalIndex } from "../../../packages/curation/src/lexical/lexical-index.ts";
import { BAND_ROWS, BANDS } from "../../../packages/curation/src/lexical/min-hash.ts";
import { CosineIndex } from "../../../packages/curation/src/semantic/cosine-index.ts";
import { createEncoder } from "../../../packages/curation/src/semantic/encoder.ts";
import { Matrix } from "../../../packages/curation/src/semantic/matrix.ts";
import { distinctRows } from "./quality.ts";
import { isOnTopic, type RealRow, realRows, standAlone } from "./real-rows.ts";

interface Run {
  seconds: number;
  dropped: number[];
}

const [python = "python3", only] = process.argv.slice(2);
const folder = packagePath(".cache", "peers");
const settings = curationSettingsSchema.parse({});

function timed(work: () => number[]): Run {
  const start = process.cpuUsage();
  const dropped = work();
  const { user, system } = process.cpuUsage(start);
  return { seconds: (user + system) / 1e6, dropped };
}

async function race(job: object, ours: () => number[]): Promise<{ detour: Run; peer: Run }> {
  const path = join(folder, `job-${process.pid}.json`);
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

async function raceLexical(rows: RealRow[]): Promise<void> {
  const texts = rows.map(({ text }) => cleanText(text));
  const runs = await race({ kind: "lexical", texts, bands: BANDS, bandRows: BAND_ROWS }, () => {
    const index = new LexicalIndex(settings.lexicalThreshold);
    return numbersWhere(texts, (text) => index.matchOrAdd({ text }) !== undefined);
  });
  for (const [name, { seconds, dropped }] of Object.entries(runs)) {
    console.log("lexical", name, { rows: texts.length, seconds, dropped: dropped.length });
  }
}

/** The rows that comparing each with every survivor drops. */
function bruteForce(vectors: Int8Array[], threshold: number): number[] {
  const matrix = Matrix.of(vectors.map((vector) => ({ vector })));
  const survivors: number[] = [];
  return [...vectors.keys()].filter((row) => {
    const repeats = survivors.some((other) => matrix.cosine(row, other) >= threshold);
    if (!repeats) survivors.push(row);
    return repeats;
  });
}

async function raceSemantic(model: string, rows: RealRow[]): Promise<void> {
  const cache = packagePath(".cache", "embeddings");
  const encoder = await createEncoder({ model }, { out: folder, cache, progress: silentProgress });
  const vectors = await encoder.encode(rows.map(({ text }) => cleanText(text)));
  await encoder.close();
  const threshold = settings.semanticThreshold;
  const path = join(folder, "vectors");
  await writeAtomically(
    path,
    vectors.map((vector) => new Uint8Array(vector)),
  );
  const runs = await race({ kind: "semantic", vectors: path, rows: rows.length, threshold }, () => {
    const index = new CosineIndex(threshold, vectors.length, vectors[0]?.length ?? 0);
    return numbersWhere(vectors, (vector) => {
      const repeats = index.find(vector) !== undefined;
      if (!repeats) index.add(vector);
      return repeats;
    });
  });
  const truth = new Set(bruteForce(vectors, threshold));
  for (const [name, { seconds, dropped }] of Object.entries(runs)) {
    const agreed = dropped.filter((row) => truth.has(row)).length;
    const [recall, precision] = [agreed / truth.size, agreed / dropped.length];
    console.log("semantic", model, name, { rows: rows.length, seconds, recall, precision });
  }
}

const all = await realRows();
if (only !== "semantic") await raceLexical(all);
if (only !== "lexical") {
  await raceSemantic("minilm", distinctRows(standAlone(all, "held-out").filter(isOnTopic)));
  await raceSemantic("static", distinctRows(all.filter(isOnTopic)).slice(-25_000));
}
