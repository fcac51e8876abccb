import { requestOnAnyDay } from "@detour/tools";
import { LowestRanks } from "../collections.ts";
import { hashText } from "../hash.ts";
import type { Cell } from "../parts/cells.ts";
import { type Block, readEmbedded, readRows } from "../parts/part.ts";
import type { Row } from "../parts/row.ts";
import type { PartWriter } from "../parts/write-part.ts";
import { byTypicality, type Point, representatives } from "./k-center.ts";

/** A cell's picks are made among a random sample of it: this many, and more for each pick. */
const BASE_CANDIDATES = 1000;
const CANDIDATES_PER_PICK = 8;
/** A row whose label is less sure than this is an outlier too. */
const SURE = 0.8;

/** Of a cell's picks, so many are of rows that make a request. The rest keep the long tail. */
const GRADABLE_SHARE = 0.9;
const [READS_PER_PICK, CHOICES_PER_PICK] = [30, 1.3];
/** A cell in which requests are rarer than one in `READS_PER_PICK` is given up after so many picks' reads. */
const HEAD_START = 3;

export interface PickJob {
  kind: "pick";
  /** All the blocks of one intent. */
  blocks: Block[];
  cells: (Cell & { quota: number })[];
  outlierShare: number;
}

interface Candidate extends Point {
  /** Its place among the intent's rows. */
  at: number;
  confidence: number;
  row: Row;
}

function sampleCells({ blocks, cells }: PickJob) {
  const samples = cells
    .filter(({ quota }) => quota > 0)
    .map((cell) => ({
      ...cell,
      lowest: new LowestRanks<Candidate>(BASE_CANDIDATES + CANDIDATES_PER_PICK * cell.quota),
    }));
  let at = 0;
  for (const { row, vector } of readEmbedded(blocks)) {
    const sample = samples.find(({ difficulty }) => difficulty === row.difficulty);
    sample?.lowest.offer(hashText(row.text), () => ({
      vector: vector.slice(),
      at,
      row,
      confidence: row.confidence ?? 1,
    }));
    at += 1;
  }
  return samples.map(({ quota, lowest }) => ({ quota, candidates: lowest.items() }));
}

/** Some rows whose words make a request, the most typical first. Reading is slow, so few are tried. */
function gradableAmong(candidates: Candidate[], quota: number): Candidate[] {
  const found: Candidate[] = [];
  for (const [tried, one] of candidates.slice(0, READS_PER_PICK * quota).entries()) {
    if (tried > READS_PER_PICK * (found.length + HEAD_START)) break;
    if (requestOnAnyDay(one.row.text) && found.push(one) >= CHOICES_PER_PICK * quota) break;
  }
  return found;
}

/** Fills the quotas of one intent, the smallest first, each far from the picks before it. */
export function pickRows(job: PickJob, writer: PartWriter): void {
  let picks: Candidate[] = [];
  const outliers = new Set<number>();
  for (const { candidates, quota } of sampleCells(job).sort((a, b) => a.quota - b.quota)) {
    const typical = byTypicality(candidates);
    const sure = typical.filter(({ confidence }) => confidence >= SURE);
    const inliers = [...sure, ...typical.filter(({ confidence }) => confidence < SURE)];
    const most = inliers.length - Math.floor(inliers.length * job.outlierShare);
    const keep = Math.max(quota, job.outlierShare > 0 ? Math.min(sure.length, most) : most);
    for (const { at } of inliers.splice(keep)) outliers.add(at);
    const gradable = gradableAmong(inliers, quota);
    const first = representatives(gradable, Math.ceil(GRADABLE_SHARE * quota), picks);
    const rest = inliers.filter((one) => !first.includes(one));
    const more =
      quota > first.length ? representatives(rest, quota - first.length, [...first, ...picks]) : [];
    picks = picks.concat(first, more);
  }
  const picked = new Map(picks.map(({ at, vector }) => [at, vector]));
  let at = 0;
  for (const row of readRows(job.blocks)) {
    if (picked.has(at)) writer.keep(row, "", picked.get(at));
    else writer.drop(row, outliers.has(at) ? "outlier" : "not-selected");
    at += 1;
  }
}
