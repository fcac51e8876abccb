import { type Bag, wordsIn } from "./overlap.ts";

/** The groups that the queries most likely belong to: each query's best match, then its next. */
export function relatedGroups<Group extends { words: Bag }>(
  queries: readonly { text: string }[],
  groups: readonly Group[],
  most: number,
): readonly Group[] {
  if (groups.length <= most) return groups;
  const holders = new Map<string, Group[]>();
  const asked = queries.map(({ text }) => [...wordsIn([text]).keys()]);
  for (const word of asked.flat()) holders.set(word, []);
  for (const group of groups) {
    for (const word of group.words.keys()) holders.get(word)?.push(group);
  }
  const matches = asked.flatMap((words) => {
    const scores = new Map<Group, number>();
    for (const sharing of words.map((word) => holders.get(word) ?? [])) {
      // A word says the more, the fewer groups have it.
      const weight = Math.log(groups.length / sharing.length);
      for (const group of sharing) scores.set(group, (scores.get(group) ?? 0) + weight);
    }
    const best = [...scores].sort(([, a], [, b]) => b - a).slice(0, most);
    return best.map(([group], rank) => ({ group, rank }));
  });
  const inTurn = matches.sort((a, b) => a.rank - b.rank).map(({ group }) => group);
  return [...new Set(inTurn)].slice(0, most);
}
