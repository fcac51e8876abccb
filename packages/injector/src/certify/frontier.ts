import TinyQueue from "tinyqueue";

/** The nodes that a search has yet to expand: cheapest first, then nearest, then oldest. */
export class Frontier<Node> {
  #added = 0;
  readonly #heap = new TinyQueue<{ node: Node; cost: number; distance: number; order: number }>(
    [],
    // Two infinite distances give NaN, which falls through as a tie should.
    (a, b) => a.cost - b.cost || a.distance - b.distance || a.order - b.order,
  );

  add(node: Node, cost: number, distance: number): void {
    this.#heap.push({ node, cost, distance, order: this.#added++ });
  }

  take(): Node | undefined {
    return this.#heap.pop()?.node;
  }
}

type Visit = { now: number; writes: number };

/** The states that a search has been in. */
export class Visits {
  readonly #byKey = new Map<string, Visit[]>();

  /**
   * Records a visit, unless the same state was reached as early and as cheaply: from there one
   * can wait. That argument needs the waits themselves, so they yield only to the same minute.
   */
  add(key: string, visit: Visit, waited: boolean): boolean {
    const earlier = this.#byKey.get(key) ?? [];
    const covers = ({ now, writes }: Visit) =>
      writes <= visit.writes && (waited ? now === visit.now : now <= visit.now);
    if (earlier.some(covers)) return false;
    earlier.push(visit);
    this.#byKey.set(key, earlier);
    return true;
  }
}
