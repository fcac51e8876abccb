import { isObject } from "./outcome.ts";

export type Scalar = string | number | boolean | null;

export interface ToolUse {
  tool: string;
  args: unknown;
}

export const MAX_DEPTH = 32;
/** A longer text is content, and names nothing. */
const MAX_NAME_LENGTH = 300;
export const ID_FIELD = /^(id|uu?id|number)$|(Id|_id|_uu?id|ID|_number)s?$/;

export const isScalar = (value: unknown): value is Scalar =>
  value === null || ["string", "number", "boolean"].includes(typeof value);

export const wordsIn = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);

const FILLER = /^(ids?|uu?id|numbers?|data|results?|rows|records|items|nodes?|edges|list|\d+)$/;

/** The kind of thing that a tool or a field is about: `list_bookings` and `bookingId` give "booking". */
export function kindIn(name: string): string | undefined {
  const words = wordsIn(name);
  const end = words.findIndex((word, at) => at > 0 && /^(by|for|of|in|to)$/.test(word));
  const noun = words.slice(0, end < 0 ? undefined : end).findLast((word) => !FILLER.test(word));
  return noun?.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, "");
}

/** What a value names. A number names a thing only with its kind, so booking 2 is not payment 2. */
export function nameOf(field: string, value: Scalar, kind: string): string | undefined {
  if (typeof value === "string" && !/^\d*$/.test(value))
    return value.length > MAX_NAME_LENGTH ? undefined : value;
  if (typeof value === "boolean" || value === null || value === "") return undefined;
  return ID_FIELD.test(field) ? `${kindIn(field) ?? kind} ${value}` : undefined;
}

/** Every scalar in a value, with the name of the field that holds it. */
export function scalarsIn(value: unknown, field = "id", depth = 0): [string, Scalar][] {
  if (isScalar(value)) return [[field, value]];
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((part) => scalarsIn(part, field, depth + 1));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, part]) => scalarsIn(part, key, depth + 1));
}

/** All that a call's arguments name. */
export const namesIn = ({ tool, args }: ToolUse): string[] =>
  scalarsIn(args).flatMap(([field, value]) => nameOf(field, value, kindIn(tool) ?? tool) ?? []);
