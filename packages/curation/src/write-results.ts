import { createReadStream } from "node:fs";
import { join } from "node:path";
import { sum, writeAtomically, writeJson, writeJsonl } from "@detour/core";
import type { Annotator } from "./annotate/model-labels.ts";
import { fileReadings } from "./clean/clean-stage.ts";
import type { FileReading } from "./clean/file-reading.ts";
import { sortedGroups } from "./collections.ts";
import { type GroundingCounts, groundPool } from "./ground/ground-pool.ts";
import { hashText } from "./hash.ts";
import { cellsOf } from "./parts/cells.ts";
import {
  blocksOf,
  countRows,
  MAX_EXAMPLES,
  type Part,
  partFiles,
  readEmbedded,
  readRows,
} from "./parts/part.ts";
import type { Runner } from "./parts/runner.ts";
import { POOL_FILE, poolRowOf } from "./pool.ts";
import { type MapPoint, mapOf } from "./select/pool-map.ts";
import type { Stage } from "./settings.ts";

type Counts = Record<string, number>;

/** What `curate` did, as `summary.json` has it. `kept` and all of `dropped` add up to `read`. */
export interface CurationSummary {
  format: 1;
  read: number;
  kept: number;
  dropped: Counts;
  /** A few of the texts that were dropped for each reason. */
  examples?: Record<string, string[]>;
  /** Those of them that are duplicates, each with the text that was kept in its place. */
  duplicates?: Part["duplicates"];
  /** The path of `pool.jsonl`. */
  pool: string;
  /** The column and the encoding that each file was read by. */
  inputs?: FileReading[];
  /** What labelled the queries, and what embedded them. */
  annotator: string;
  encoder: string;
  /** Each stage that ran, with its survivors by intent and difficulty once they have labels. */
  funnel: { stage: Stage; read: number; kept: number; byIntent: Counts; byDifficulty: Counts }[];
  /** After `select`. */
  grounding?: GroundingCounts;
  /** After `select`: up to 1,000 random queries of the pool, with like ones close together. */
  map?: MapPoint[];
}

function tally(entries: [string, number][]): Counts {
  const groups = sortedGroups(entries, ([key]) => key);
  return Object.fromEntries(
    groups.map(([key, same]) => [key, sum(same.map(([, count]) => count))]),
  );
}

function examplesOf(parts: readonly Part[]): Pick<CurationSummary, "examples" | "duplicates"> {
  const entries = parts.flatMap((part) => Object.entries(part.examples));
  const examples = Object.fromEntries(
    sortedGroups(entries, ([reason]) => reason).map(([reason, same]) => [
      reason,
      [...new Set(same.flatMap(([, texts]) => texts))].slice(0, MAX_EXAMPLES),
    ]),
  );
  const all = parts.flatMap((part) => part.duplicates);
  const duplicates = Object.entries(examples).flatMap(([reason, texts]) =>
    texts.flatMap((text) => all.find((it) => it.reason === reason && it.text === text) ?? []),
  );
  return { examples, duplicates };
}

/** Writes `pool.jsonl`, `dropped.jsonl` and `summary.json` from the stages that have run. */
export async function writeResults(
  runner: Runner,
  outputs: Map<Stage, Part[]>,
  used: Pick<CurationSummary, "annotator" | "encoder">,
  annotator?: Annotator,
): Promise<CurationSummary> {
  const { out, files } = runner.options;
  const survivors = blocksOf([...outputs.values()].at(-1) ?? []);
  // Shuffled, so that the first rows of a pool are a fair sample of it.
  const picks = outputs.has("select")
    ? [...readEmbedded(survivors)].sort((a, b) => hashText(a.row.text, 1) - hashText(b.row.text, 1))
    : undefined;
  const rows = picks?.map(({ row }) => row) ?? readRows(survivors);
  const inputs = await fileReadings(runner);
  const grounded =
    picks &&
    (await groundPool(
      runner,
      picks.map(({ row }) => row),
      inputs,
      annotator,
    ));
  function* poolRows() {
    for (const row of rows) yield poolRowOf(row, files, grounded?.found.get(row));
  }
  async function* droppedLines() {
    for (const { path } of runner.parts) {
      yield* createReadStream(partFiles(path).dropped, { highWaterMark: 1 << 20 });
    }
  }
  const pool = join(out, POOL_FILE);
  const kept = await writeJsonl(pool, poolRows());
  await writeAtomically(join(out, "dropped.jsonl"), droppedLines());
  const dropped = tally(runner.parts.flatMap((part) => Object.entries(part.dropped)));
  const read = kept + sum(Object.values(dropped));
  const funnel: CurationSummary["funnel"] = [];
  for (const [stage, parts] of outputs) {
    const cells = cellsOf(parts);
    funnel.push({
      stage,
      read: funnel.at(-1)?.kept ?? read,
      kept: countRows(blocksOf(parts)),
      byIntent: tally(cells.map((cell) => [cell.intent, cell.rows])),
      byDifficulty: tally(cells.map((cell) => [String(cell.difficulty), cell.rows])),
    });
  }
  const summary: CurationSummary = {
    format: 1,
    read,
    kept,
    dropped,
    ...examplesOf(runner.parts),
    pool,
    inputs,
    ...used,
    funnel,
  };
  if (grounded) summary.grounding = grounded.counts;
  if (picks) summary.map = mapOf(picks);
  await writeJson(join(out, "summary.json"), summary);
  return summary;
}
