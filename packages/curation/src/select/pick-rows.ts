import { hashText } from "../hash.ts";
import type { Cell } from "../parts/cells.ts";
import { type Block, readEmbedded, readRows } from "../parts/part.ts";
import type { Row } from "../parts/row.ts";
import type { PartWriter } from "../parts/write-part.ts";
import { type Point, pointOf } from "../semantic/vectors.ts";
import { byDensity, kCenter } from "./k-center.ts";

/** A cell's picks are made among a random sample of it: this many, and more for each pick. */
const BASE_CANDIDATES = 1000;
const CANDIDATES_PER_PICK = 8;

export interface PickJob {
  kind: "pick";
  /** All the blocks of one intent. */
  blocks: Block[];
  cells: (Cell & { quota: number })[];
  outlierShare: number;
}

interface Candidate extends Point {
  row: Row;
  /** Its place among the intent's rows. */
  at: number;
  /** Random, and the same wherever the text came from. */
  rank: number;
}

/** Streams past every row, holding for each cell only the lowest ranks so far. */
function sampleCells({ blocks, cells }: PickJob) {
  const samples = cells.map((cell) => {
    const candidates: Candidate[] = [];
    const limit = BASE_CANDIDATES + CANDIDATES_PER_PICK * cell.quota;
    return { ...cell, candidates, limit, cutoff: Number.POSITIVE_INFINITY };
  });
  const trim = (sample: (typeof samples)[number]) => {
    sample.candidates.sort((a, b) => a.rank - b.rank).splice(sample.limit);
    sample.cutoff = sample.candidates.at(-1)?.rank ?? 0;
  };
  let seen = 0;
  for (const { row, vector } of readEmbedded(blocks)) {
    const [at, rank] = [seen++, hashText(row.text)];
    const sample = samples.find(({ difficulty }) => difficulty === row.difficulty);
    if (!sample || sample.quota === 0 || rank > sample.cutoff) continue;
    if (sample.candidates.push({ ...pointOf(vector.slice()), row, at, rank }) >= 2 * sample.limit)
      trim(sample);
  }
  samples.forEach(trim);
  return samples;
}

/** Fills the quotas of one intent, the smallest first, each far from the picks before it. */
export function pickRows(job: PickJob, writer: PartWriter): void {
  let picks: Candidate[] = [];
  const outliers = new Set<number>();
  for (const { candidates, quota } of sampleCells(job).sort((a, b) => a.quota - b.quota)) {
    const inliers = byDensity(candidates);
    const keep = Math.max(quota, inliers.length - Math.floor(inliers.length * job.outlierShare));
    for (const { at } of inliers.splice(keep)) outliers.add(at);
    picks = picks.concat(kCenter(inliers, quota, picks));
  }
  const picked = new Set(picks.map(({ at }) => at));
  let at = 0;
  for (const row of readRows(job.blocks)) {
    if (picked.has(at)) writer.keep(row);
    else writer.drop(row, outliers.has(at) ? "outlier" : "not-selected");
    at += 1;
  }
}
