import {
  type Call,
  canonicalJson,
  isJsonObject,
  type Json,
  type JsonObject,
  referent,
} from "@detour/core";

/** So many ways of filling one schema are kept. */
const BEAM = 40;
const MAX_DEPTH = 5;
const MAX_NAME_LENGTH = 80;
const NAMES_A_RECORD = /ids?$|name|path|source|key|^from$|^to$/i;
const FRESH: Record<string, Json> = { string: "changed", number: 0, integer: 0 };

/** How far a value lies from the agent's work. The nearest are tried first. */
const COST = {
  inFocus: 0,
  inPlan: 0.75,
  besidePlan: 1.25,
  elsewhere: 2.5,
  likeName: 0.5,
  otherName: 3,
  optional: 0.25,
  next: 0.6,
  fresh: 1.5,
  described: 1.75,
  freshName: 3,
};

interface Option {
  value: Json;
  cost: number;
}

/** A value that was met, and the name that it stood under. */
export interface Sample extends Option {
  key: string;
  /** Its key, with that of what holds it: `people.name`. */
  column: string;
}

type Visit = (sample: Omit<Sample, "cost">, holder: JsonObject) => void;

function walk(holder: JsonObject, visit: Visit, parent: string): void {
  const descend = (key: string, value: Json | undefined): void => {
    if (value === undefined) return;
    visit({ key, column: `${parent}.${key}`, value }, holder);
    if (Array.isArray(value)) for (const item of value) descend(key, item);
    else if (isJsonObject(value)) walk(value, visit, key);
  };
  const isMapOfRecords = parent !== "" && Object.values(holder).every(isJsonObject);
  for (const [key, value] of Object.entries(holder)) {
    if (!isMapOfRecords || !isJsonObject(value)) descend(key, value);
    else {
      visit({ key: parent, column: parent, value: key }, value);
      walk(value, visit, parent);
    }
  }
}

/** The values that some calls used, those of `focus` first, and the values of the state. */
export function samplesOf(
  focus: Pick<Call, "args">,
  plan: readonly Call[],
  states: readonly JsonObject[],
): Sample[] {
  const samples: Sample[] = [];
  for (const { args } of [focus, ...plan]) {
    const cost = args === focus.args ? COST.inFocus : COST.inPlan;
    walk(args, (sample) => samples.push({ ...sample, cost }), "");
  }
  const used = new Set<Json>(
    samples.map(({ value }) => value).filter((one) => typeof one !== "boolean"),
  );
  const note: Visit = (sample, holder) => {
    if (typeof sample.value === "object") return;
    const isBeside = [sample.value, ...Object.values(holder)].some((one) => used.has(one ?? null));
    samples.push({ ...sample, cost: isBeside ? COST.besidePlan : COST.elsewhere });
  };
  for (const state of states) walk(state, note, "");
  return samples;
}

/** The texts, numbers and flags in a value, each with the name that it stands under. */
export function scalarsOf(result: Json): Omit<Sample, "cost">[] {
  const samples: Omit<Sample, "cost">[] = [];
  walk({ result }, (sample) => samples.push(sample), "");
  return samples.filter(({ value }) => typeof value !== "object");
}

const stemsOf = (key: string) =>
  (key.match(/(?:[A-Z]?[a-z]+|[A-Z]+)\d*/g) ?? []).map((word) =>
    word.toLowerCase().replace(/ies$/, "y").replace(/s$/, ""),
  );

export function isLike(one: string, other: string): boolean {
  const [ours, theirs] = [stemsOf(one), stemsOf(other)];
  const shared = ours.filter((stem) => theirs.includes(stem));
  return shared.some((stem) => stem !== "id" || ours.length === 1 || theirs.length === 1);
}

function cheapest(options: Option[]): Option[] {
  const kept = new Map<string, Option>();
  for (const option of options.toSorted((a, b) => a.cost - b.cost)) {
    const key = canonicalJson(option.value);
    if (kept.size < BEAM && !kept.has(key)) kept.set(key, option);
  }
  return [...kept.values()];
}

/** The words that a description quotes or lists, as in "sms, email or none". */
function choicesIn(description: string): string[] {
  const lists =
    description.match(/(?:[\w-]+(?:, | ?\| ?))*[\w-]+,? (?:or|\|) [\w-]+|['"`][\w-]+['"`]/g) ?? [];
  return lists.flatMap((list) => list.match(/[\w-]+/g) ?? []).filter((word) => word !== "or");
}

/** Calls of a tool that fit its schema, the likeliest to touch the agent's work first. */
export function likelyCalls(tool: string, root: JsonObject, samples: readonly Sample[]): Call[] {
  const described = choicesIn(String(root.description ?? ""));

  function scalars(type: string, key: string, about = ""): Option[] {
    const fits = samples.filter(({ value }) =>
      type === "integer" ? Number.isInteger(value) : typeof value === type,
    );
    // Where the plan's `owner` is some record's `name`, any other `name` could be an owner.
    const own = new Set(fits.filter((one) => one.key === key).map(({ value }) => value));
    const kin = new Set(fits.filter(({ value }) => own.has(value)).map((one) => one.column));
    const met = fits.flatMap(({ key: other, column, value, cost }) => {
      if (other === key) return { value, cost };
      if (
        kin.has(column) ||
        isLike(other, key) ||
        (!NAMES_A_RECORD.test(key) && isLike(other, tool))
      )
        return { value, cost: cost + COST.likeName };
      const isName = cost <= COST.inPlan && String(value).length <= MAX_NAME_LENGTH;
      return isName ? { value, cost: cost + COST.otherName } : [];
    });
    const cost = NAMES_A_RECORD.test(key) ? COST.freshName : COST.fresh;
    // The next number is another amount, and the next page.
    const [near = 1] = own;
    const next = typeof near === "number" && type !== "string" && !NAMES_A_RECORD.test(key);
    const more = next ? [{ value: near + 1, cost: COST.next }] : [];
    const choices = type === "string" ? [...choicesIn(about), ...described] : [];
    return [
      ...met,
      ...more,
      ...choices.map((value) => ({ value, cost: COST.described })),
      { value: FRESH[type] ?? null, cost },
    ];
  }

  function objects({ properties, required }: JsonObject, depth: number): Option[] {
    const fields = isJsonObject(properties) ? properties : {};
    const needed = Array.isArray(required) ? required.map(String) : [];
    const withField = (partial: Option[], field: string, extra = 0) => {
      const fillings = options(fields[field], field, depth + 1);
      return cheapest(
        partial.flatMap(({ value, cost }) =>
          fillings.map((one) => ({
            value: { ...(isJsonObject(value) && value), [field]: one.value },
            cost: cost + one.cost + extra,
          })),
        ),
      );
    };
    const least = needed.reduce<Option[]>(
      (all, field) => withField(all, field),
      [{ value: {}, cost: 0 }],
    );
    const optional = Object.keys(fields).filter((field) => !needed.includes(field));
    return [...least, ...optional.flatMap((field) => withField(least, field, COST.optional))];
  }

  function options(schema: Json | undefined, key: string, depth: number): Option[] {
    if (depth > MAX_DEPTH) return [];
    const shape = isJsonObject(schema) ? schema : {};
    const { $ref: reference, items, properties } = shape;
    if (typeof reference === "string") {
      return options(referent(root, reference), key, depth + 1);
    }
    const branches = shape.anyOf ?? shape.oneOf ?? shape.allOf;
    if (Array.isArray(branches)) {
      return cheapest(branches.flatMap((branch) => options(branch, key, depth + 1)));
    }
    const [type = properties ? "object" : "string"] = [shape.type ?? []].flat().map(String);
    const listed = shape.enum ?? (type === "boolean" ? [false, true] : undefined);
    if (Array.isArray(listed)) return listed.map((value) => ({ value, cost: 0 }));
    if (type !== "array" && type !== "object")
      return cheapest(scalars(type, key, String(shape.description ?? "")));
    // Another tool may take something else under the same name.
    const isWhole = (value: Json) =>
      type === "array"
        ? Array.isArray(value)
        : isJsonObject(value) &&
          Object.keys(value).every((field) => !isJsonObject(properties) || field in properties);
    const whole = samples.filter((one) => one.key === key && isWhole(one.value));
    if (type === "object") return cheapest([...whole, ...objects(shape, depth)]);
    const singles = options(items, key, depth + 1).map(({ value, cost }) => ({
      value: [value],
      cost,
    }));
    return cheapest([...whole, ...singles]);
  }

  return options({ type: "object", ...root }, "", 0).flatMap(({ value }) =>
    isJsonObject(value) ? { tool, args: value } : [],
  );
}
