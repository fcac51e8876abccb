import type { Move } from "@detour/injector";
import type { News } from "./news-in.ts";
import type { Shown } from "./read-records.ts";

/** What a teacher has to say of records and steps. That depends on whether it knows the limits. */
export interface Voice {
  /** Why it reads again, before a move that is no read. */
  look(next: Move | undefined): string;
  /** What a look has shown of the records that the work rests on. */
  found(own: readonly Shown[]): string[];
  /** A clause, from what is new in order of weight. */
  cause(news: readonly News[]): string | undefined;
  broken(own: readonly Shown[], cause: string | undefined): string[];
  /** What speaks for the `chosen` ones, of those that it has gone through. */
  weighed(passed: readonly Shown[], chosen: readonly Shown[]): string[];
  /** Why all that it has just read leaves no way, where no one record shows that. */
  shortfall(all: readonly Shown[]): string[];
  step(move: Move): string;
  /** What it has done and how that stands, for the user. */
  account(own: readonly Shown[]): string[];
}
