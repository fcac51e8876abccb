/** The item with the lowest cost: the first, where several tie. */
export function leastBy<T>(items: Iterable<T>, cost: (item: T) => number): T | undefined {
  let [best, lowest]: [T | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const value = cost(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

/** The `count` items of the lowest finite cost, in that order. Ties keep their order. */
export function fewBest<T>(items: Iterable<T>, count: number, cost: (item: T) => number): T[] {
  const best: { item: T; value: number }[] = [];
  for (const item of items) {
    const value = cost(item);
    if (!(value < (best[count - 1]?.value ?? Infinity))) continue;
    best.splice(best.findLastIndex((kept) => kept.value <= value) + 1, 0, { item, value });
    if (best.length > count) best.pop();
  }
  return best.map(({ item }) => item);
}
