import type { Limits } from "./limits.ts";
import type { Words } from "./read-words.ts";
import type { Cue } from "./vocabulary.ts";

/** Takes what a query's words offer, and tells at the end whether anything is left over. */
export class Reader {
  readonly today: string;
  readonly #cues: Set<Cue>;
  readonly #limits: Limits;

  constructor(
    readonly words: Words,
    now: string,
  ) {
    this.today = now.slice(0, 10);
    [this.#cues, this.#limits] = [new Set(words.cues), { ...words.limits }];
  }

  has = (...cues: Cue[]) => cues.some((cue) => this.words.cues.has(cue));

  /** The first of some cues that is there. Only that one is taken. */
  one = <Name extends Cue>(...cues: Name[]) => cues.find((cue) => this.#cues.delete(cue));

  drop = (...cues: Cue[]) => cues.filter((cue) => this.#cues.delete(cue)).length > 0;

  limit<Name extends keyof Limits>(name: Name): Limits[Name] {
    const value = this.#limits[name];
    delete this.#limits[name];
    return value;
  }

  get isWhole(): boolean {
    return this.#cues.size + Object.keys(this.#limits).length === 0;
  }
}
