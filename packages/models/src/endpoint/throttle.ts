import pLimit from "p-limit";

const BACK_OFF_FACTOR = 0.7;

/** A limit on requests in flight that falls when the server is busy, and creeps back up. */
export class Throttle {
  readonly #limit = pLimit(Number.POSITIVE_INFINITY);
  #window = Number.POSITIVE_INFINITY;
  #cuts = 0;

  /** `send` calls `slowDown` if the server answers that it is busy. */
  run<T>(send: (slowDown: () => void) => Promise<T>): Promise<T> {
    return this.#limit(async () => {
      const cuts = this.#cuts;
      const reply = await send(() => {
        // Requests that were in flight together met one overload, which earns one cut.
        if (cuts !== this.#cuts) return;
        this.#cuts += 1;
        this.#resize(Math.min(this.#window, this.#limit.activeCount) * BACK_OFF_FACTOR);
      });
      if (Number.isFinite(this.#window)) this.#resize(this.#window + 1 / this.#window);
      return reply;
    });
  }

  #resize(window: number): void {
    this.#window = Math.max(1, window);
    this.#limit.concurrency = Math.floor(this.#window);
  }
}
