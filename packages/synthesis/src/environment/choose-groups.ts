import type { Group } from "./group-queries.ts";
import { overlap } from "./overlap.ts";

/**
 * Up to `most` groups, as unlike each other as can be: each is the one whose words are farthest
 * from all chosen before it (greedy k-center). The larger wins a tie, so the largest comes first.
 */
export function chooseGroups(groups: readonly Group[], most: number): Group[] {
  const left = groups
    .toSorted((a, b) => b.queries.length - a.queries.length)
    .map((group) => ({ group, nearest: 0 }));
  const chosen: Group[] = [];
  while (chosen.length < most && left.length > 0) {
    const next = left.reduce((best, other) => (other.nearest < best.nearest ? other : best));
    left.splice(left.indexOf(next), 1);
    chosen.push(next.group);
    for (const other of left) {
      other.nearest = Math.max(other.nearest, overlap(other.group.words, next.group.words));
    }
  }
  return chosen;
}
