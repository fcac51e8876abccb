/** The chance that any task is called broken where none is. */
const ALPHA = 0.05;

interface Count {
  passed: number;
  graded: number;
}

function logChoose(n: number, k: number): number {
  let total = 0;
  for (let at = 1; at <= k; at++) total += Math.log((n - k + at) / at);
  return total;
}

/** Fisher's exact test, one-sided: the chance of so few of all the passes falling to `head`. */
export function chanceOfDrop(base: Count, head: Count): number {
  const passes = base.passed + head.passed;
  const all = logChoose(base.graded + head.graded, passes);
  let chance = 0;
  for (let own = Math.max(0, passes - base.graded); own <= head.passed; own++) {
    chance += Math.exp(logChoose(head.graded, own) + logChoose(base.graded, passes - own) - all);
  }
  return Math.min(1, chance);
}

/**
 * The tasks that fell beyond chance, with Holm's correction for their number. `canTell` is false
 * where the trials are so few that not even a fall from all to none would count.
 */
export function brokenTasks(pairs: readonly { id: string; base: Count; head: Count }[]) {
  const isBeyondChance = (chance: number, rank: number) =>
    chance * (pairs.length - rank) <= ALPHA * (1 + 1e-9);
  const ranked = pairs
    .map(({ id, base, head }) => ({ id, chance: chanceOfDrop(base, head) }))
    .sort((a, b) => a.chance - b.chance);
  const end = ranked.findIndex(({ chance }, rank) => !isBeyondChance(chance, rank));
  const canTell = pairs.some(({ base, head }) =>
    isBeyondChance(chanceOfDrop({ ...base, passed: base.graded }, { ...head, passed: 0 }), 0),
  );
  let runsNeeded = 1;
  while (!isBeyondChance(Math.exp(-logChoose(2 * runsNeeded, runsNeeded)), 0)) runsNeeded += 1;
  return {
    ids: ranked.slice(0, end < 0 ? undefined : end).map(({ id }) => id),
    canTell,
    runsNeeded,
  };
}
export type BrokenTasks = ReturnType<typeof brokenTasks>;
