import {
  isJoint,
  isJsonObject,
  type Json,
  type JsonObject,
  keeps,
  type Limit,
  sum,
} from "@detour/core";

const MAX_FIELDS_TOLD = 3;
const MAX_VALUE_LENGTH = 60;

/** A record of a result. Its id is its first field, which is where tools put one. */
export interface Shown {
  id: string;
  fields: JsonObject;
}

const isPlain = (value: Json | undefined) =>
  value !== undefined &&
  (value === null || typeof value !== "object") &&
  String(value).length <= MAX_VALUE_LENGTH;
const verdictOf = (holds: boolean) => (holds ? "fine" : "fails");
const nameOf = (field: string) => field.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();

export function recordsIn(value: Json | undefined): Shown[] {
  if (Array.isArray(value)) return value.flatMap(recordsIn);
  if (!isJsonObject(value)) return [];
  const parts = Object.values(value);
  const own = isPlain(parts[0]) && parts.length > 1 ? [{ id: `${parts[0]}`, fields: value }] : [];
  return [...own, ...parts.flatMap(recordsIn)];
}

export const isAmong = (ids: readonly string[], { fields }: Shown) =>
  Object.values(fields).some((value) => ids.includes(String(value)));

/** Each limit beside a record's value. With no limit on it, what it shows. */
export function weigh({ id, fields }: Shown, limits: readonly Limit[]): string {
  const clauses = limits
    .filter((limit) => !isJoint(limit) && limit.field in fields)
    .map((limit) => {
      const { field, is, value } = limit;
      return `${field} ${is} ${value}, is ${fields[field]}, ${verdictOf(keeps(limit, [fields[field]]))}`;
    });
  if (clauses.length > 0) return `${id}: ${clauses.join("; ")}.`;
  const told = Object.entries(fields)
    .slice(1)
    .filter(([, value]) => isPlain(value))
    .slice(0, MAX_FIELDS_TOLD)
    .map(([field, value]) => `${nameOf(field)} ${value}`);
  return told.length > 0 ? `${id} shows ${told.join(", ")}.` : "";
}

/** Each limit on some records together, beside their values. */
export function weighJointly(records: readonly Shown[], limits: readonly Limit[]): string[] {
  return limits.filter(isJoint).flatMap((limit) => {
    const values = records.flatMap(({ fields }) =>
      limit.field in fields ? [fields[limit.field]] : [],
    );
    const say = (value: Json | undefined) =>
      [value].flat().join(limit.is === "must lead" ? " to " : " and ");
    const total = typeof limit.value === "number" ? ` makes ${sum(values.map(Number))}` : "";
    const found = `${values.map(say).join(" and ")}${total}, ${verdictOf(keeps(limit, values))}`;
    return values.length > 0
      ? `Together: ${limit.field} ${limit.is} ${say(limit.value)}, is ${found}.`
      : [];
  });
}

/** The fields in which a record differs from when it was last read, those with a limit first. */
export function differences(now: Shown, earlier: readonly Shown[], limits: readonly Limit[]) {
  const isLimited = (field: string) => Number(limits.some((limit) => limit.field === field));
  return Object.entries(now.fields)
    .filter(([field, value]) => {
      const was = earlier.findLast(({ id, fields }) => id === now.id && field in fields);
      return was && isPlain(value) && was.fields[field] !== value;
    })
    .sort(([a], [b]) => isLimited(b) - isLimited(a))
    .map(([field, value]) => `the ${nameOf(field)} of ${now.id} is now ${value}`);
}
