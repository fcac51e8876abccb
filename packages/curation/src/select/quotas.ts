import { sum } from "@detour/core";
import { OTHER } from "../annotate/taxonomy.ts";
import type { Cell } from "../parts/cells.ts";
import type { Settings } from "../settings.ts";

/** Queries that fit no leaf are the likeliest to be off topic after all. */
const SPARE_BUCKET_WEIGHT = 0.25;
/** A cell weighs this much more where such a share of its rows have a computed answer. */
const [ANSWERABLE_WEIGHT, ENOUGH_ANSWERABLE] = [2.5, 0.15];

type Weights = Pick<
  Settings,
  "declineShare" | "outlierShare" | "intentWeights" | "difficultyWeights"
>;

interface Claim extends Cell {
  weight: number;
  quota: number;
}

/** The weight given for an intent, or else for the nearest node above it. */
function intentWeight(intent: string, weights: Record<string, number>): number {
  const [nearest] = Object.entries(weights)
    .filter(([node]) => `${intent}.`.startsWith(`${node}.`))
    .sort(([a], [b]) => b.length - a.length);
  const isSpare = intent.endsWith(`.${OTHER}`) && nearest?.[0] !== intent;
  return (nearest?.[1] ?? 1) * (isSpare ? SPARE_BUCKET_WEIGHT : 1);
}

/** Hands out seats one at a time by Sainte-Laguë's rule, and gives how many found no taker. */
function award(claims: Claim[], seats: number, limit: (claim: Claim) => number): number {
  const priority = ({ weight, quota }: Claim) => weight / (2 * quota + 1);
  for (let left = seats; left > 0; left--) {
    let best: Claim | undefined;
    for (const claim of claims) {
      if (claim.quota < limit(claim) && priority(claim) > (best ? priority(best) : 0)) best = claim;
    }
    if (!best) return left;
    best.quota += 1;
  }
  return 0;
}

/**
 * Shares a pool among the cells. An intent's share goes by the square root of its rows, which
 * lifts the long tail, and so does a difficulty's share of its intent. Seats that the queries to
 * decline, or the others, cannot fill go to the other kind, and only then to outliers.
 */
export function quotasOf(
  cells: Cell[],
  size: number,
  weights: Weights,
  answerable: (cell: Cell) => number = () => 0,
): (Cell & { quota: number })[] {
  const byDifficulty = new Map(Object.entries(weights.difficultyWeights));
  const claims = cells.map((cell) => {
    const siblings = cells.filter(({ intent }) => intent === cell.intent).map(({ rows }) => rows);
    const natural = Math.sqrt(sum(siblings) * cell.rows) / sum(siblings.map(Math.sqrt));
    const chosen =
      intentWeight(cell.intent, weights.intentWeights) *
      (byDifficulty.get(String(cell.difficulty)) ?? 1);
    const lift = 1 + (ANSWERABLE_WEIGHT - 1) * Math.min(1, answerable(cell) / ENOUGH_ANSWERABLE);
    return { ...cell, weight: natural * chosen * lift, quota: 0 };
  });
  const inliers = ({ rows }: Claim) => rows - Math.floor(rows * weights.outlierShare);
  const declining = claims.filter(({ difficulty }) => difficulty <= 0);
  const solving = claims.filter(({ difficulty }) => difficulty > 0);
  const toDecline = Math.round(size * weights.declineShare);
  const unfilled = award(solving, size - toDecline + award(declining, toDecline, inliers), inliers);
  const open = weights.declineShare > 0 ? claims : solving;
  award(open, award(open, unfilled, inliers), ({ rows }) => rows);
  return claims;
}
