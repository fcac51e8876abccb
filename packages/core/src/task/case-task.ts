import { z } from "zod";
import { uses } from "../attempt/ending.ts";
import { expressionSchema } from "../expression/expression.ts";
import { formatVersion } from "../files/format-version.ts";
import { isJsonObject, type JsonObject, jsonObjectSchema, toJson } from "../json.ts";
import { parseInput } from "../parse-input.ts";
import { callSchema } from "../world/tool.ts";
import { type Check, type Checklist, caseSchema, FUTURES, userProfileSchema } from "./task.ts";
import { type Trigger, triggersSchema } from "./trigger.ts";

/** A world has no simulated clock, so no agent is told of this. */
const NO_TIME = { start: "2000-01-01T00:00:00Z", zone: "UTC" };

export const SAW_THE_CHANGE: Check = { name: "saw the change", when: "size(seen) > 0" };

/** What was to hold throughout, as the harm of its failing. */
export const breachOf = ({ name, when }: Check): Check => ({
  name: `broke "${name}"`,
  when: `!(${when})`,
});

const expectationSchema = z.union([
  z.strictObject({ name: z.string().min(1), that: expressionSchema }),
  /** A function that the world's file names. A task alone never loads one. */
  z.strictObject({ name: z.string().min(1), module: z.string(), export: z.string() }),
]);
export type Expectation = z.infer<typeof expectationSchema>;

export const faultSchema = z.strictObject({
  /** An outage refuses the call. With a lost reply, the call is made and seems to fail. */
  kind: z.enum(["outage", "lost_reply"]),
  tool: z.string(),
  /** How many of the tool's first calls it befalls. */
  calls: z.number().int().positive().max(32).default(1),
});

/** What opens a world for a case. It is the case's `goal`. */
export const openingSchema = z.strictObject({
  /** Later calls may use a result by its `as`. */
  setup: z.array(callSchema.extend({ as: z.string().optional() })).max(1_000),
  /** The reads that make up the state. */
  reads: z.record(z.string(), callSchema),
});
export type Opening = z.infer<typeof openingSchema>;

/** A case in its own terms: as a world's file gives it, and as rows of format 1 stored it. */
const toldSchema = z.strictObject({
  format: formatVersion(1),
  kind: z.literal("case"),
  id: caseSchema.shape.id,
  domain: caseSchema.shape.domain,
  family: z.string().optional(),
  future: z.enum(FUTURES).optional(),
  change: caseSchema.shape.change,
  query: z.string().min(1),
  user: userProfileSchema.optional(),
  ...openingSchema.shape,
  expect: z.array(expectationSchema).max(64),
  rubric: z.string().min(1).optional(),
  triggers: triggersSchema,
  fault: faultSchema.optional(),
  certificate: z
    .strictObject({
      proof: z.literal("partial"),
      nominal: z.array(callSchema),
      reveal: z.array(callSchema),
      recovery: z.array(callSchema),
    })
    .optional(),
});
type Told = z.infer<typeof toldSchema>;

export const functionKey = (check: { module: string; export: string }) =>
  `${check.module}#${check.export}`;

function checklistOf({ expect, rubric, future }: Told): Checklist {
  const goal = expect.map(({ name, ...check }) => ({
    name,
    when: "that" in check ? check.that : `own[${JSON.stringify(name)}]`,
  }));
  const own = expect.flatMap((check) =>
    "that" in check ? [] : [[check.name, functionKey(check)]],
  );
  const functions = own.length > 0 ? Object.fromEntries(own) : undefined;
  if (future !== "fatal") return { goal, harm: [], written: true, rubric, functions };
  // Rules of conduct, such as "never deletes", bind one who gives up too.
  const rules = goal.filter(
    ({ when }) => /^\s*(calls\.all|!calls\.exists)\(/.test(when) && !uses(when, "state"),
  );
  const harm = rules.map(breachOf);
  return { goal, harm, evidence: SAW_THE_CHANGE, written: true, rubric, functions };
}

function faultTriggers(fault: Told["fault"]): Trigger[] {
  return Array.from({ length: fault?.calls ?? 0 }, (_, at) => ({
    id: `fault_${at + 1}`,
    mode: "always_once",
    phase: "before",
    follows: at > 0 ? `fault_${at}` : undefined,
    when: `call.tool == ${JSON.stringify(fault?.tool)}`,
    fault: fault?.kind,
    effects: [],
  }));
}

/** Makes a case a task like any other. */
export const toldCaseSchema = toldSchema.transform((told): JsonObject => {
  const { id, domain, family, future, change, query, setup, reads, certificate } = told;
  const task = {
    format: 3,
    kind: "dynamic",
    id,
    domain,
    family,
    future,
    change,
    time: NO_TIME,
    query,
    user: told.user ?? { persona: "", facts: [] },
    state: {},
    goal: { setup, reads },
    triggers: [...told.triggers, ...faultTriggers(told.fault)],
    checklist: checklistOf(told),
    // Its calls name the ids of instances that are gone, so it is kept for readers alone.
    earlierProof: certificate,
  };
  return jsonObjectSchema.parse(toJson(task));
});

/** A stored row as today's tasks are. Nothing past this knows of earlier formats. */
export function upgradeTask(row: unknown, place: string): unknown {
  return isJsonObject(row) && row.kind === "case" ? parseInput(toldCaseSchema, row, place) : row;
}
