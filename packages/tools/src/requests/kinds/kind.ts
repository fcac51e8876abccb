import type { Asked, JsonObject, Part } from "@detour/core";
import type { z } from "zod";
import type { ToolName } from "../../specs.ts";
import type { Conditions } from "../../world/conditions.ts";

export interface Read {
  tool: ToolName;
  args: JsonObject;
}

/** Work that uses only the tools. It is sent each result, or `undefined` for a refusal. */
export type Reading<T> = Generator<Read, T, unknown>;

export function* read<T>(
  tool: ToolName,
  args: JsonObject,
  schema: z.ZodType<T>,
): Reading<T | undefined> {
  const result = yield { tool, args };
  return result === undefined ? undefined : schema.parse(result);
}

export interface Answer {
  facts: JsonObject;
  /** For the user. */
  says: string;
}

/** The world as it is when a report is made. */
export interface Truth {
  conditions: Conditions;
  /** The minutes, from 1970, at which the agent could have made a call. */
  minutes: number[];
  run<T>(reading: Reading<T>, now?: number): T;
}

/** By the name of each limit, whether an answer keeps it. One that does not apply is `undefined`. */
export type Limits = Record<string, boolean | undefined>;

/** One kind of request. `found` has the facts of the parts before. */
export interface Kind<P extends Part> {
  facts(part: P): Asked[];
  /** It gives nothing where no answer is left. */
  solve(part: P, found: JsonObject): Reading<Answer | undefined>;
  /** It accepts every valid answer, and not only the solver's. */
  check(part: P, facts: JsonObject, truth: Truth): Limits;
}

/** Whether a figure is a value, to the last digit that it is given with, give or take some `slack`. */
export function isAbout(given: unknown, value: number, slack = 0): boolean {
  const decimals = String(given).split(".")[1]?.length ?? 0;
  return (
    typeof given === "number" && Math.abs(given - value) <= 0.5 * 10 ** -decimals + slack + 1e-9
  );
}
