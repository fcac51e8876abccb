import {
  type Call,
  type Domain,
  isJsonObject,
  type Json,
  type JsonObject,
  jsonObjectSchema,
  type Observation,
  type Setting,
  type Variant,
} from "@detour/core";
import { type Attempt, startAttempt } from "@detour/injector";
import { z } from "zod";

const MAX_CALLS = 30;

/** Calls as a model writes them. An argument may be `{ "$ref": "2.id" }`, a part of a result. */
export const callsSchema = z
  .array(z.object({ tool: z.string(), args: jsonObjectSchema.default({}) }))
  .max(MAX_CALLS);

export interface Step {
  /** With its references filled in. */
  call: Call;
  observation: Observation;
  /** The state and the minute after it. */
  state: JsonObject;
  now: number;
}

export type Played = ReturnType<Attempt["finish"]> & { steps: Step[] };

/** Plays lists of calls one after another in one attempt. References count within their list. */
export async function playCalls(
  setting: Setting,
  domain: Domain,
  lists: readonly (readonly Call[])[],
  variant: Variant = "dynamic",
): Promise<Played> {
  const attempt = await startAttempt(setting, domain, { variant, limits: { turns: Infinity } });
  const steps: Step[] = [];
  try {
    for (const calls of lists) {
      const results: Json[] = [];
      for (const { tool, args: written } of calls) {
        if (attempt.stopReason) break;
        const args = mapValues(written, (value) => resolve(value, results));
        const observation = await attempt.call(tool, args);
        results.push(observation.result ?? null);
        const { state, now } = attempt.environment;
        steps.push({ call: { tool, args }, observation, state, now });
      }
    }
  } finally {
    await attempt.close();
  }
  return { ...attempt.finish(), steps };
}

function mapValues(fields: JsonObject, change: (value: Json) => Json): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value = null]) => [key, change(value)]),
  );
}

/** A reference that leads nowhere stays as it is, and the tool refuses it. */
function resolve(value: Json, results: Json[]): Json {
  if (Array.isArray(value)) return value.map((item) => resolve(item, results));
  if (!isJsonObject(value)) return value;
  if (typeof value.$ref !== "string") return mapValues(value, (part) => resolve(part, results));
  const [number, ...path] = value.$ref.split(/[.[\]]+/).filter(Boolean);
  const child = (holder: Json | undefined, key: string) =>
    Object.entries(holder ?? {}).find(([name]) => name === key)?.[1];
  return path.reduce(child, results[Number(number) - 1]) ?? value;
}

/** One line for each step: the call, and what it gave. */
export function describeSteps(steps: readonly Step[], maxLength = Infinity): string {
  const lines = steps.map(({ call, observation: { result, error, notices = [] } }, at) => {
    const gave = error === undefined ? `gave ${JSON.stringify(result)}` : `was refused: ${error}`;
    const told = notices.map((notice) => ` Notice: ${notice}`).join("");
    return `${at + 1}. ${call.tool} ${JSON.stringify(call.args)} ${gave.slice(0, maxLength)}${told}`;
  });
  return lines.join("\n");
}

const RESULT_LENGTH_IN_FAULTS = 160;

/** A run in short, for a rejection. */
export const outline = (steps: readonly Step[]) => describeSteps(steps, RESULT_LENGTH_IN_FAULTS);

/** The steps up to the first that was refused, if one was. */
export function untilRefusal(steps: readonly Step[]): Step[] | undefined {
  const at = steps.findIndex(({ observation }) => observation.error !== undefined);
  return at < 0 ? undefined : steps.slice(0, at + 1);
}

/** The checks that kept a run from passing. */
export function failedChecks({ checks }: Played): string {
  const failed = checks.filter(({ kind, holds }) => holds === (kind === "harm"));
  return failed
    .map(({ kind, name }) => `the ${kind} check "${name}" ${kind === "harm" ? "holds" : "fails"}`)
    .join(", ");
}

/** An agent's slips: the same call with each of its text arguments wrong in turn. */
export function slipsOf({ tool, args }: Call): Call[] {
  return Object.entries(args).flatMap(([name, value]) => {
    const wrong = typeof value === "string" ? "unknown" : Array.isArray(value) && ["unknown"];
    return wrong ? [{ tool, args: { ...args, [name]: wrong } }] : [];
  });
}
