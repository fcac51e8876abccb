import type { Random } from "../seeds.ts";
import type { Call } from "../world/tool.ts";
import type { Conflict, Level, Setting } from "./task.ts";

/** A task before it is certified. It is meant to be impossible if its checklist has `evidence`. */
export interface Blueprint extends Omit<Setting, "user" | "goal"> {
  user?: Setting["user"];
  goal?: Setting["goal"];
  /** Names the wording of the query, so that training can leave out the suite's. */
  phrasing?: string;
  /** The calls that would do the job if nothing changed. */
  nominal: Call[];
  /** Reads that show the change, made as soon as the nominal plan meets it, or at its end. */
  reveal: Call[];
  /**
   * The calls after `reveal` that pass, or that tidy up before giving up. Without them the
   * certifier searches; with them it searches only for a shorter way.
   */
  recovery?: Call[];
}

/** `suite` families and phrasings are kept for the benchmark, and `train` ones for training. */
export type Split = "suite" | "train";

/** One family of tasks: a situation and the conflict that breaks it. */
export interface Scenario {
  family: string;
  conflict: Conflict;
  levels: readonly Level[];
  /** The default is both. */
  split?: Split;
  /** One random blueprint. If it certifies at another level, or not at all, it is drawn again. */
  build(draw: { random: Random; level: Level; split: Split }): Blueprint;
}
