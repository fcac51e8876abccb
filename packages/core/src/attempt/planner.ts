import type { z } from "zod";
import type { JsonObject } from "../json.ts";

/** What a planner can do while it thinks: look and ask, like every agent. */
export interface Senses {
  query: string;
  /** The local time on the latest tool result, as `2027-03-04 14:30`. */
  time(): string;
  /** The refusals and notices met so far, oldest first. */
  setbacks(): readonly string[];
  read<T>(tool: string, args: JsonObject, schema: z.ZodType<T>): Promise<T>;
  ask(question: string): Promise<string>;
}

/** Makes one call of a plan and gives its result. A refusal ends the plan. */
export type Perform = (tool: string, args: JsonObject) => Promise<JsonObject>;

/** The last words, and the `facts` for `report_done` if the domain has any. */
export interface Done {
  done: string;
  facts?: JsonObject;
}

export type Plan =
  /** The goal is met, as just read. */
  | Done
  /** No way is left, and nothing remains to tidy up. `blockedBy` defaults to what was seen to change. */
  | { infeasible: string; blockedBy?: string[] }
  /**
   * All the calls from here to the goal, or those that tidy up before giving up. Call `checkpoint`
   * before one that cannot be taken back: if `replanner` has acted since it looked, it plans again.
   * They may give the `Done` that holds if nothing changed, for agents that never look again.
   */
  | { steps(perform: Perform, checkpoint: () => void): Promise<unknown> };

/**
 * A domain's know-how, from observations alone. It reads the query, asks what it must, and gives
 * a function that looks at the world afresh and plans. `replanner` calls that function until it
 * is done; `stale` calls it once.
 */
export type Planner = (senses: Senses) => Promise<() => Promise<Plan>>;
