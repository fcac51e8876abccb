import { wantedBy } from "../world/categories.ts";
import type { Limits } from "./limits.ts";
import { clausesOf, distinct, says, type Words } from "./read-words.ts";
import { CUES, type Cue, SERVICES } from "./vocabulary.ts";

/** What a sum or a choice can be said of: the journey, or a category of place. */
type Owner = string | undefined;
export const IN_ALL = /total|all in|altogether|overall|whole|everything|for both|combined|总|一共/i;

/** Takes what a query's words offer, and tells at the end whether anything is left over. */
export class Reader {
  readonly today: string;
  readonly #cues: Set<Cue>;
  readonly #limits: Limits;
  readonly #clauses: string[];

  constructor(
    readonly words: Words,
    now: string,
  ) {
    this.today = now.slice(0, 10);
    [this.#cues, this.#limits] = [new Set(words.cues), { ...words.limits }];
    this.#clauses = clausesOf(words.text);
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

  /** What a phrase is said of: that which its own clause names, or else the nearest clause before. */
  #ownerOf(phrase: string): Owner {
    const at = this.#clauses.findIndex((clause) => clause.includes(phrase)) + 1;
    for (const clause of [...this.#clauses.slice(0, at).reverse(), ...this.#clauses.slice(at)]) {
      const sort = this.words.sorts.length > 0 ? wantedBy(clause)?.category.name : undefined;
      if (this.has(...SERVICES) && says(clause, ...SERVICES)) return sort ? undefined : "journey";
      if (sort) return sort;
    }
    return undefined;
  }

  /** Takes a sum that `fits`, and gives it with its clause. */
  sum(fits: (owner: Owner, clause: string) => boolean) {
    for (const name of ["budget", "secondBudget"] as const) {
      const [euros, phrase = ""] = [this.#limits[name], this.words.phrases[name]];
      const clause = this.#clauses.find((one) => one.includes(phrase)) ?? "";
      if (euros === undefined || !fits(this.#ownerOf(phrase), clause)) continue;
      this.limit(name);
      return { euros, clause };
    }
    return undefined;
  }

  /** The budget for each seat, meal or night. */
  budget(owner: string): number | undefined {
    const { party = 1, nights = 1 } = this.words.limits;
    const { euros, clause = "" } = this.sum((it) => it === owner) ?? {};
    return euros && (IN_ALL.test(clause) ? euros / (owner === "hotel" ? nights : party) : euros);
  }

  /** As `one`, of the cues that are said of the journey. */
  oneOfJourney = <Name extends Cue>(...cues: Name[]) =>
    this.one(
      ...cues.filter(
        (cue) => this.#ownerOf(this.words.text.match(CUES[cue])?.[0] ?? "") === "journey",
      ),
    );

  /** The one place that is named in one breath with something. */
  placeWith(holds: (clause: string) => unknown) {
    const clauses = this.#clauses.filter(holds).join();
    const [place, other] = distinct(this.words.places).filter(({ written }) =>
      clauses.includes(written),
    );
    return other ? undefined : place;
  }

  get isWhole(): boolean {
    return this.#cues.size + Object.keys(this.#limits).length === 0;
  }
}
