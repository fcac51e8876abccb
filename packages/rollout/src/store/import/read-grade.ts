import {
  digest,
  InputError,
  isJsonObject,
  type Json,
  type PlacedConversation,
  parseInput,
  sum,
  valueAt,
} from "@detour/core";
import { z } from "zod";

/** How a conversation's fields are read. The names are dotted paths. */
export interface FieldOptions {
  rewardField?: string;
  taskField?: string;
  /** The reward of a pass, where that is not 1. */
  maxReward?: number;
}

/** What a harness says of one conversation. */
export interface Graded {
  taskId: string;
  /** What the task asks. It tells one suite from another. */
  query: string;
  trial?: number;
  /** From 0 to 1, or why there is none. */
  grade: number | { error: string };
}

const NUMBER = /^\s*[-+]?\d*\.?\d+(e[-+]?\d+)?\s*$/i;
const numberSchema = z.preprocess(
  (value) => (typeof value === "string" && NUMBER.test(value) ? Number(value) : value),
  z.number(),
);
const idSchema = z.union([z.string().trim().min(1), z.number().transform(String)], {
  error: "must be a name or a number",
});
const trialSchema = numberSchema.pipe(z.number().int().nonnegative());
const rewardSchema = z.union(
  [
    numberSchema,
    z.boolean().transform(Number),
    z.stringbool({ truthy: ["true", "pass"], falsy: ["false", "fail"] }).transform(Number),
  ],
  { error: "must be a number from 0 to 1, true or false, or pass or fail" },
);

const REWARD_FIELDS = ["reward", "score", "passed", "success"];
const TASK_FIELDS = ["task_id", "taskId"];
const MAX_FIELDS_SHOWN = 30;
/** A sum of weights may be over 1 by so much. */
const ROUNDING = 1e-6;

/** A list or a map of scores counts as its mean, and as none if one of them is missing. */
function gradeOf(value: Json | undefined, place: string, max?: number): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (Array.isArray(value) || isJsonObject(value)) {
    const parts = Object.entries(value).map(([key, part]) => gradeOf(part, `${place}.${key}`, max));
    const known = parts.filter((part) => part !== undefined);
    return known.length > 0 && known.length === parts.length
      ? sum(known) / known.length
      : undefined;
  }
  const reward = parseInput(rewardSchema, value, place);
  if (max === undefined && (reward < 0 || reward > 1 + ROUNDING)) {
    throw new InputError(
      `${place}: ${reward} is not from 0 to 1. Give the reward of a pass with --max-reward, ` +
        "or name another field with --reward-field.",
    );
  }
  return Math.min(1, Math.max(0, reward / (max ?? 1)));
}

/** `isRegraded` says that a world will grade it, so that its own reward is not read. */
export function readGrade(
  { fields, messages, error, format, place }: PlacedConversation & { place: string },
  { rewardField, taskField, maxReward }: FieldOptions,
  isRegraded: boolean,
): Graded {
  function field(named: string | undefined, usual: string[]): [Json | undefined, string] {
    const at = (name: string) => valueAt(fields, [name]) ?? valueAt(fields, name.split("."));
    const name = (named ? [named] : usual).find((candidate) => (at(candidate) ?? "") !== "");
    return [name && at(name), `${place}: ${name}`];
  }
  const optional = <T>(schema: z.ZodType<T>, [value, where]: ReturnType<typeof field>) =>
    value === undefined ? undefined : parseInput(schema, value, where);
  const opening = messages.find(({ role, content }) => role === "user" && content)?.content ?? "";
  const query = format === "tau-bench" ? String(fields.query) : opening;
  const reward =
    error || isRegraded ? undefined : gradeOf(...field(rewardField, REWARD_FIELDS), maxReward);
  const taskId = optional(idSchema, field(taskField, TASK_FIELDS));
  const lacks = (name: string) =>
    `no ${name}. Found ${Object.keys(fields).slice(0, MAX_FIELDS_SHOWN).join(", ")}.`;
  if (taskField && taskId === undefined) throw new InputError(`${place}: ${lacks(taskField)}`);
  const wayOut = "no reward. Name its field with --reward-field, or grade it with --world.";
  return {
    taskId: taskId ?? digest(query),
    query,
    trial: optional(trialSchema, field(undefined, ["trial"])),
    grade: reward ?? { error: error ?? `It has ${rewardField ? lacks(rewardField) : wayOut}` },
  };
}
