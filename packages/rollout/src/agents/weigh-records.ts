import {
  isJoint,
  isJsonObject,
  type Json,
  type JsonObject,
  keeps,
  type Limit,
  sum,
} from "@detour/core";

const MIN_INNER_FIELDS = 5;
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
  String(value).length <= MAX_VALUE_LENGTH &&
  !String(value).includes("\n");
const verdictOf = (holds: boolean) => (holds ? "fine" : "fails");
const nameOf = (field: string) => field.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();

/** A small object within a record, such as an address, is a part of that record. */
export function recordsIn(value: Json | undefined, least = 2): Shown[] {
  if (Array.isArray(value)) return value.flatMap((item) => recordsIn(item));
  if (!isJsonObject(value)) return [];
  const [[key = "", id] = [], ...rest] = Object.entries(value);
  const isId = isPlain(id) && (typeof id === "string" || /id$|number$/i.test(key));
  const own = isId && rest.length + 1 >= least ? [{ id: `${id}`, fields: value }] : [];
  return [...own, ...Object.values(value).flatMap((part) => recordsIn(part, MIN_INNER_FIELDS))];
}

export const isAmong = (ids: readonly string[], { fields }: Shown) =>
  Object.values(fields).some((value) => ids.includes(String(value)));

/** Each value beside its limit. The value comes first, as in the result, which a small model finds far easier. With no limit on it, what it shows. */
export function weigh({ id, fields }: Shown, limits: readonly Limit[], isChosen?: boolean): string {
  const clauses = limits
    .filter((limit) => !isJoint(limit) && limit.field in fields)
    .map((limit) => {
      const { field, is, value } = limit;
      return `${field} ${fields[field]}, ${is} ${value}, ${verdictOf(keeps(limit, [fields[field]]))}`;
    });
  // A record that keeps every limit of its own may still add nothing to the others.
  if (isChosen !== undefined && clauses.every((clause) => clause.endsWith(verdictOf(true)))) {
    const use = isChosen ? "needed" : "no use";
    for (const { field } of limits.filter((limit) => isJoint(limit) && limit.field in fields))
      clauses.push(`${field} ${[fields[field]].flat().join(" to ")}, ${use}`);
  }
  if (clauses.length > 0) return `${id}: ${clauses.join("; ")}.`;
  const told = Object.entries(fields)
    .slice(1)
    .filter(([, value]) => isPlain(value) && value !== "")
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
    const found = `${values.map(say).join(" and ")}${total}`;
    return values.length > 0
      ? `Together: ${limit.field} ${found}, ${limit.is} ${say(limit.value)}, ${verdictOf(keeps(limit, values))}.`
      : [];
  });
}

/** What a result shows that another does not: of the records `about` first, and then what breaks a limit. */
export function newsIn(
  result: Json | undefined,
  other: Json,
  about: string[],
  limits: readonly Limit[],
) {
  const [now, was] = [recordsIn(result), recordsIn(other)];
  const news = now.flatMap((record) => {
    const { id, fields } = record;
    const same = was.filter((it) => it.id === id);
    if (same.length === 0) return { says: `${id} is new`, rank: 0 };
    const isNew = ([field, value]: [string, Json | undefined]) =>
      typeof value !== "object" && same.every((it) => it.fields[field] !== value);
    return Object.entries(fields)
      .filter(isNew)
      .map(([field, value]) => ({
        says: `${id} now shows ${isPlain(value) ? `${nameOf(field)} ${value}` : `another ${nameOf(field)}`}`,
        rank:
          1 +
          2 * Number(isAmong(about, record)) +
          Number(limits.some((it) => it.field === field && !keeps(it, [value]))),
      }));
  });
  const gone = was.filter(({ id }) => now.every((it) => it.id !== id));
  news.push(
    ...gone.map((it) => ({
      says: `${it.id} is no longer listed`,
      rank: 3 * Number(isAmong(about, it)),
    })),
  );
  return news.sort((a, b) => b.rank - a.rank)[0]?.says;
}
