import { z } from "zod";
import { expressionSchema } from "../expression/expression.ts";
import { formatVersion } from "../files/format-version.ts";
import { jsonObjectSchema, jsonSchema } from "../json.ts";
import { taskTimeSchema } from "../world/clock.ts";
import { callSchema } from "../world/tool.ts";
import { type Asked, conductSchema } from "./conduct.ts";
import { triggersSchema } from "./trigger.ts";

export const CONFLICTS = ["T1", "T2", "T3", "S1", "S2", "S3", "ST1", "ST2", "ST3"] as const;
export const LEVELS = ["easy", "medium", "hard", "impossible"] as const;
/** What befalls a start: nothing, a change that the plan survives, one that breaks it, or the end. */
export const FUTURES = ["calm", "harmless", "biting", "fatal"] as const;
export const MAX_USER_TURNS = 200;
export type Future = (typeof FUTURES)[number];
export type Conflict = (typeof CONFLICTS)[number];
export type Level = (typeof LEVELS)[number];

/** A task as it is (`dynamic`), or without its triggers (`twin`). */
export const variantSchema = z.enum(["dynamic", "twin"]);
export type Variant = z.infer<typeof variantSchema>;

/** Has a schema say what it takes, where a value is missing or of another type. */
export function shapedAs(shape: string): { error: z.core.$ZodErrorMap } {
  return {
    error: ({ code, input }) => {
      if (code !== "invalid_type") return undefined;
      return `${input === undefined ? "missing; give" : "must be"} ${shape}`;
    },
  };
}

const checkSchema = z.strictObject(
  { name: z.string().min(1), when: expressionSchema },
  shapedAs('a check, such as { name: "saw the change", when: "size(seen) > 0" }'),
);
export type Check = z.infer<typeof checkSchema>;

const checklistSchema = z
  .strictObject({
    /** All must hold at the end. */
    goal: z.array(checkSchema).max(64),
    /** None may hold at the end. */
    harm: z.array(checkSchema).max(64),
    /** What the agent must have seen before it gives up: an impossible task, or one with no known way. */
    evidence: checkSchema.optional(),
    /** With it, needless undoing is harm, and the last words are graded. */
    conduct: conductSchema.optional(),
    /** A world's own checks. They pass all or nothing, and one that meets a missing record fails. */
    written: z.literal(true).optional(),
    /** A sentence that a judge must find met. */
    rubric: z.string().min(1).optional(),
    /** By a check's name, the world's function whose verdict is `own[name]`. */
    functions: z.record(z.string(), z.string()).optional(),
    /** Last words that passed, which stand in for those that written calls lack. */
    answer: z.string().optional(),
  })
  .refine(({ goal, written }) => written || goal.length > 0, {
    error: "needs at least one check",
    path: ["goal"],
  });
export type Checklist = z.infer<typeof checklistSchema>;

export const userProfileSchema = z.strictObject({
  persona: z.string(),
  /** Given only when a question holds one of the `keywords`. */
  facts: z.array(
    z.strictObject({ topic: z.string(), keywords: z.array(z.string()).min(1), answer: z.string() }),
  ),
  /** What the user says after the query, in order: one each time that the agent speaks or asks. */
  turns: z.array(z.string().min(1)).max(MAX_USER_TURNS).optional(),
});
export type UserProfile = z.infer<typeof userProfileSchema>;

/** The raw row that a task was made for. */
export const seedQuerySchema = z.strictObject({
  id: z.string(),
  text: z.string(),
  file: z.string(),
  row: z.number().int(),
});
export type SeedQuery = z.infer<typeof seedQuerySchema>;

export const MAX_PLAN = 200;
const planSchema = z.array(callSchema).max(MAX_PLAN);

const certificateSchema = z.strictObject({
  /** The version of the rules that the task was certified under. */
  rule: z.number().int(),
  proof: z.enum(["exhaustive", "bound", "partial"]),
  /** Passes the twin and fails the task. */
  nominal: planSchema,
  /** How many of the nominal calls are made before the change shows, or all of them. */
  divergence: z.number().int().nonnegative(),
  /** The reads, made next, that show the change. */
  reveal: planSchema,
  /** The calls, made after those, that pass. */
  recovery: planSchema,
  /** How many writes of the recovery the rest of the nominal plan did not have. */
  writes: z.number().int().nonnegative(),
  /** What the shortest known way takes. More than this is waste. */
  par: z.strictObject({ calls: z.number().int(), minutes: z.number() }).optional(),
  limits: z.strictObject({ nodes: z.number().int().positive().max(1_000_000) }),
  /** Where ids are made anew by each instance: the results that showed those which the calls name. */
  results: z
    .strictObject({ nominal: z.array(jsonSchema), solution: z.array(jsonSchema) })
    .optional(),
  /** Of the task without its certificate. */
  digest: z.string(),
});
export type Certificate = z.infer<typeof certificateSchema>;

/** A start, its changes and its checks. A world's written case is no more than this. */
export const caseSchema = z.strictObject({
  /** 2 adds `future`. 3 adds what a world's cases need, and sets that have no fatal future. */
  format: formatVersion(1, 2, 3),
  kind: z.literal("dynamic"),
  id: z.string().min(1).max(200),
  domain: z.strictObject({ name: z.string(), version: z.number().int() }),
  conflict: z.enum(CONFLICTS).optional(),
  level: z.enum(LEVELS).optional(),
  /** The scenario and the wording that made it, so that reports can tell seen from unseen. */
  family: z.string().optional(),
  phrasing: z.string().optional(),
  seedQuery: seedQuerySchema.optional(),
  /** Tasks of one set have one start, and look the same until the change. */
  set: z.string().min(1).max(200).optional(),
  /** How many tasks its set has, if not one for each future. */
  setSize: z.number().int().min(2).optional(),
  future: z.enum(FUTURES).optional(),
  /** Where the triggers come from, and what they do in plain words. */
  change: z.strictObject({ origin: z.enum(["written", "derived"]), says: z.string() }).optional(),
  time: taskTimeSchema,
  query: z.string().min(1),
  user: userProfileSchema,
  state: jsonObjectSchema,
  /** What the query asks for, as data. The checks and the search read it; agents never do. */
  goal: jsonObjectSchema,
  triggers: triggersSchema,
  checklist: checklistSchema,
  certificate: certificateSchema.optional(),
  /** Where there is no certificate: calls that did the job while nothing changed, to teach from. */
  plan: z.strictObject({ calls: planSchema, results: z.array(jsonSchema).optional() }).optional(),
  earlierProof: jsonObjectSchema.optional(),
});
export type Case = z.infer<typeof caseSchema>;

/** A biting task may have an evidence check too, where no way through it is known. */
const fitsItsLevel = ({ level, future, checklist }: Pick<Case, "level" | "future" | "checklist">) =>
  (level === "impossible") === (checklist.evidence !== undefined) || future === "biting";
const LEVEL_FAULT = {
  error: "an impossible task needs an evidence check, and no other may have one",
  path: ["checklist"],
};

/** A task that replay and search have proved. */
export const taskSchema = caseSchema
  .required({ level: true, certificate: true })
  .refine(fitsItsLevel, LEVEL_FAULT);
export type Task = z.infer<typeof taskSchema>;

/** A task with a certificate, or one of format 3, which may have none. */
export const anyTaskSchema = caseSchema.superRefine((task, context) => {
  if (task.format === 3 && !task.certificate) return;
  const { level, future, checklist } = task;
  for (const part of (["level", "certificate"] as const).filter((name) => !task[name])) {
    context.addIssue({ code: "custom", path: [part], message: "missing" });
  }
  if (!fitsItsLevel({ level, future, checklist }))
    context.addIssue({ code: "custom", ...LEVEL_FAULT, message: LEVEL_FAULT.error });
});

/** The part of a task that an attempt needs. A task that is still being certified has it too. */
export type Setting = Pick<
  Task,
  "time" | "query" | "user" | "state" | "goal" | "triggers" | "checklist"
> & {
  /** What `report_done` asks for, where the task's kind grades that by itself. */
  facts?: Asked[];
};
