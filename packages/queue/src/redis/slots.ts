/** Time for a run's next job to come from Redis, before a lower run may have its slot. */
const KEPT_MS = 50;

interface Claim {
  priority: number;
  grant(): void;
}

/** A worker's places for jobs. They go by priority, and in turn among equals. */
export class Slots {
  #free: number;
  readonly #claims: Claim[] = [];

  constructor(readonly count: number) {
    this.#free = count;
  }

  /** Gives the function that frees the slot, or nothing if none was free in time. */
  async take(priority: number, patienceMs: number): Promise<(() => void) | undefined> {
    if (this.#free > 0) this.#free -= 1;
    else if (!(await this.#wait(priority, patienceMs))) return undefined;
    return () => {
      const isNextLower = (this.#claims[0]?.priority ?? priority) < priority;
      if (isNextLower) setTimeout(() => this.#handOn(), KEPT_MS);
      else this.#handOn();
    };
  }

  #wait(priority: number, patienceMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.#claims.splice(this.#claims.indexOf(claim), 1);
        resolve(false);
      }, patienceMs).unref();
      const claim: Claim = {
        priority,
        grant() {
          clearTimeout(timer);
          resolve(true);
        },
      };
      const ahead = this.#claims.findLastIndex((other) => other.priority >= priority);
      this.#claims.splice(ahead + 1, 0, claim);
    });
  }

  #handOn(): void {
    const next = this.#claims.shift();
    if (next) next.grant();
    else this.#free += 1;
  }
}
