import { CONFLICTS, type Conflict, limitSchema, type Random } from "@detour/core";
import { z } from "zod";
import {
  BLANK_VERBS,
  KEYS,
  NOUNS,
  ROLES,
  SHAPE_FIELDS,
  STATUSES,
  TOOL_WORDS,
  TOWNS,
  TRAITS,
} from "./words.ts";

export const SHAPES = ["reserve", "window", "assign", "chain", "split"] as const;
export type Shape = (typeof SHAPES)[number];

const CHANCE_OF_BLANK_NAMES = 0.2;
const WORDS_OF_A_FIELD = 3;
const word = z.string().regex(/^[A-Za-z]\w{0,30}$/);

const fieldSchema = z.strictObject({
  name: word,
  /** The sort of limit that it can have. */
  is: z.enum(limitSchema.options.map(({ shape }) => shape.is.value)),
  isLimited: z.boolean(),
  /** What a change to it is. With none, it never changes. */
  conflict: z.enum(CONFLICTS).optional(),
  words: z.array(word).max(16).optional(),
  /** Of its numbers, where those of another field must stay below or above them. */
  range: z.tuple([z.number(), z.number()]).optional(),
});
export type Field = z.infer<typeof fieldSchema>;

const worldSchema = z.strictObject({
  noun: word,
  /** What tools call a record's id. */
  key: word,
  /** How many records a request takes. */
  parts: z.union([z.literal(1), z.literal(2)]),
  /** Its numbers run from 1 to 19 times this. */
  scale: z.number().int().min(1).max(1000),
  fields: z.array(fieldSchema).max(32),
  /** A tool for another noun only distracts. */
  tools: z
    .array(z.strictObject({ name: word, role: z.enum(ROLES), noun: word, says: z.string() }))
    .max(64),
});
export type GeneratedWorld = z.infer<typeof worldSchema>;

export const goalSchema = z.strictObject({
  world: worldSchema,
  limits: z.array(limitSchema).max(32),
});
export type Goal = z.infer<typeof goalSchema>;

/** How much a world has beyond the least. */
export interface Size {
  /** Fields beyond three, of which half have a limit. */
  fields: number;
  /** Records that do not fit, and tools that are of no use. Each is the most. */
  decoys: number;
  distractors: number;
  scale: number;
}

function traitOf(conflict: Conflict, isLimited: boolean, random: Random): Field {
  const { names, is, words } = TRAITS[conflict];
  const own = words && random.sample(words, WORDS_OF_A_FIELD);
  return { name: random.pick(names), is, isLimited, conflict, words: own };
}

/** The fields that make a job of its shape, all of which have a limit. */
function fieldsOfShape(shape: Shape, random: Random): Omit<Field, "isLimited">[] {
  const named = (field: keyof typeof SHAPE_FIELDS) => random.pick(SHAPE_FIELDS[field]);
  switch (shape) {
    case "reserve":
      return [];
    case "window":
      return [
        { name: named("opens"), is: "at least", conflict: "T1", range: [1, 9] },
        { name: named("ends"), is: "at most", conflict: "ST3", range: [11, 19] },
      ];
    case "assign":
      return [{ name: named("sort"), is: "must cover", words: random.sample(STATUSES, 2) }];
    case "chain":
      return [{ name: named("route"), is: "must lead", words: random.sample(TOWNS, 4) }];
    case "split":
      return [{ ...traitOf("ST1", true, random), is: "in total at least" }];
  }
}

function drawFields(shape: Shape, conflict: Conflict, size: Size, random: Random): Field[] {
  const own = fieldsOfShape(shape, random).map((field) => ({ ...field, isLimited: true }));
  const isFree = (one: Conflict) => own.every((field) => field.conflict !== one);
  const traits = [conflict, ...random.shuffle(CONFLICTS.filter((one) => one !== conflict))]
    .filter(isFree)
    .slice(0, 3 + size.fields - own.length);
  const limited = Math.max(1, 2 - own.length) + size.fields / 2;
  return random.shuffle([...own, ...traits.map((one, at) => traitOf(one, at < limited, random))]);
}

/** A world for a job of one shape, with a limit that the conflict can break. */
export function drawWorld(
  shape: Shape,
  conflict: Conflict,
  size: Size,
  random: Random,
): GeneratedWorld {
  const [noun = "", ...others] = random.sample(NOUNS, 1 + random.int(1, size.distractors));
  const blanks = random.chance(CHANCE_OF_BLANK_NAMES) ? random.shuffle(BLANK_VERBS) : [];
  const toolFor = (role: (typeof ROLES)[number], noun: string) => ({
    name: `${blanks[ROLES.indexOf(role)] ?? random.pick(TOOL_WORDS[role].verbs)}_${noun}`,
    role,
    noun,
    says: random.pick(TOOL_WORDS[role].says).replace("{noun}", noun),
  });
  const everyday = ROLES.filter((role) => role !== "confirm");
  return {
    noun,
    key: random.pick(KEYS),
    parts: shape === "reserve" || shape === "window" ? 1 : 2,
    scale: size.scale,
    fields: drawFields(shape, conflict, size, random),
    tools: random.shuffle([
      ...(shape === "reserve" ? ROLES : everyday).map((role) => toolFor(role, noun)),
      ...others.map((other) => toolFor(random.pick(everyday), other)),
    ]),
  };
}

/** The name of a world's tool for its own records. Only a job that is confirmed has them all. */
export const toolFor = ({ tools, noun }: GeneratedWorld, role: (typeof ROLES)[number]) =>
  tools.find((tool) => tool.role === role && tool.noun === noun)?.name ?? "";
