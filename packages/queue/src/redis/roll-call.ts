import { InputError } from "@detour/core";

/** A worker that has been silent for this long is taken to be gone. */
const SILENCE_MS = 10_000;
const FIRST_WARNING_MS = 3_000;
const NEXT_WARNING_MS = 60_000;
/** How long a run that every worker refuses waits for one that does not. */
const REFUSED_MS = 5_000;

/** Which workers listen to a run. It goes by this machine's clock alone. */
export class RollCall {
  readonly #workers = new Map<string, { refusal: string; heardAt: number }>();
  #warnAt = performance.now() + FIRST_WARNING_MS;
  #refusedSince: number | undefined;
  #wasServed = false;

  constructor(
    private readonly address: string,
    private readonly warn: (message: string) => void,
    private readonly command = "detour worker --redis URL",
  ) {}

  /** How many take part. */
  get size(): number {
    return [...this.#workers.values()].filter(({ refusal }) => refusal === "").length;
  }

  /** Takes the latest answers, and says whether any worker takes part. */
  hear(answers: Record<string, string>, now = performance.now()): boolean {
    for (const [worker, refusal] of Object.entries(answers)) {
      const isNews = refusal !== "" && refusal !== this.#workers.get(worker)?.refusal;
      if (isNews) this.warn(`Worker ${worker} refuses this run: ${refusal}`);
      this.#workers.set(worker, { refusal, heardAt: now });
    }
    for (const [worker, { heardAt }] of this.#workers) {
      if (now - heardAt > SILENCE_MS) this.#workers.delete(worker);
    }
    const refusals = [...this.#workers.values()].map(({ refusal }) => refusal);
    if (refusals.includes("")) {
      this.#wasServed = true;
      this.#warnAt = now;
      return true;
    }
    // Once a run is under way, its workers may all be restarting, and it waits for them.
    if (refusals.length > 0 && !this.#wasServed) {
      this.#refusedSince ??= now;
      if (now - this.#refusedSince < REFUSED_MS) return false;
      throw new InputError(`Every worker refuses this run. ${[...new Set(refusals)].join(" ")}`);
    }
    if (now >= this.#warnAt) {
      this.#warnAt = now + NEXT_WARNING_MS;
      this.warn(`No worker is listening at ${this.address}. Start one: ${this.command}`);
    }
    return false;
  }
}
