import { isJsonObject, type Json, type JsonObject, referent } from "@detour/core";
import { NAMING, NESTING } from "../file/schema-faults.ts";
import type { Spec } from "./spec.ts";

/** References within references that are written out. Deeper ones go under `$defs`. */
const MAX_INLINED = 5;
/** What only OpenAPI knows, or only means something in its file. */
const FOREIGN =
  /^(?:x-.*|\$.*|definitions|xml|externalDocs|discriminator|example|nullable|(?:read|write)Only|collectionFormat|allowEmptyValue)$/;

const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
const fieldsOf = (value: Json | undefined) => (isJsonObject(value) ? Object.entries(value) : []);
const partsOf = (schema: JsonObject) => [
  ...NESTING.flatMap((key) => [schema[key] ?? []].flat()),
  ...NAMING.flatMap((key) => fieldsOf(schema[key]).map(([, part]) => part)),
];

/**
 * Schemas of a spec as one JSON Schema that stands alone, for a request. An object that is used
 * twice, or within itself, goes under `$defs`, so the whole is never larger than its parts.
 */
export async function toolSchema(root: JsonObject, spec: Spec): Promise<JsonObject> {
  const uses = new Map<string, number>();
  const names = new Map<string, string>();
  const $defs: JsonObject = {};

  async function count(schema: Json | undefined): Promise<void> {
    if (!isJsonObject(schema)) return;
    const { $ref: reference } = schema;
    if (typeof reference === "string") {
      uses.set(reference, (uses.get(reference) ?? 0) + 1);
      if (uses.get(reference) === 1) await count(await spec.at(reference));
    }
    for (const part of partsOf(schema)) await count(part);
  }

  /** The fields that only the server sets. */
  async function readOnlyIn(schema: JsonObject, seen = new Set<Json>()): Promise<string[]> {
    const found: string[] = [];
    for (const [name, part] of fieldsOf(schema.properties))
      if ((await spec.follow(part)).readOnly === true) found.push(name);
    for (const part of listOf(schema.allOf)) {
      if (seen.has(part)) continue;
      found.push(...(await readOnlyIn(await spec.follow(part), seen.add(part))));
    }
    return found;
  }

  async function defined(reference: string, target: JsonObject): Promise<string> {
    const known = names.get(reference);
    if (known) return known;
    const last = reference.replace(/.*[/#]/s, "").replace(/\W/g, "_");
    const name = last in $defs ? `${last}_${names.size}` : last;
    names.set(reference, name);
    $defs[name] = {};
    $defs[name] = await convert(target, 0);
    return name;
  }

  async function convert(
    schema: Json | undefined,
    depth: number,
    unsent: string[] = [],
  ): Promise<Json> {
    if (!isJsonObject(schema)) return schema ?? {};
    const { $ref: reference, ...beside } = schema;
    if (typeof reference === "string") {
      const target = await spec.follow({ $ref: reference });
      const isShared = (uses.get(reference) ?? 0) > 1 || depth >= MAX_INLINED;
      if (isShared && partsOf(target).length > 0) {
        const $ref = `#/$defs/${await defined(reference, target)}`;
        return convert(beside, depth).then((rest) => ({ ...(isJsonObject(rest) && rest), $ref }));
      }
      const isBoth = partsOf(beside).length > 0 || Array.isArray(beside.required);
      return convert(
        isBoth ? { allOf: [target, beside] } : { ...target, ...beside },
        depth + 1,
        unsent,
      );
    }
    const skipped = [...unsent, ...(schema === root ? [] : await readOnlyIn(schema))];
    const made: JsonObject = {};
    for (const [key, value] of Object.entries(schema)) {
      if (FOREIGN.test(key) || value === undefined) continue;
      if (NAMING.includes(key)) {
        const fields: [string, Json][] = [];
        for (const [name, part] of fieldsOf(value))
          if (!skipped.includes(name)) fields.push([name, await convert(part, depth)]);
        made[key] = Object.fromEntries(fields);
      } else if (NESTING.includes(key)) {
        const parts: Json[] = [];
        for (const part of [value].flat())
          parts.push(await convert(part, depth, key === "allOf" ? skipped : []));
        made[key] = Array.isArray(value) ? parts : parts[0];
      } else made[key] = value;
    }
    return inModernWords(made, schema, skipped);
  }

  await count(root);
  const whole = await convert(root, 0);
  return { ...(isJsonObject(whole) && whole), ...(names.size > 0 && { $defs }) };
}

/** OpenAPI 3.0 and Swagger 2 say some things otherwise than JSON Schema does. */
function inModernWords(made: JsonObject, written: JsonObject, unsent: string[]): JsonObject {
  if (made.type === "file") Object.assign(made, { type: "string", format: "binary" });
  // Hosts refuse a list that does not say what it holds.
  if (made.type === "array") made.items ??= {};
  if (Array.isArray(made.required))
    made.required = made.required.filter((name) => !unsent.includes(String(name)));
  else delete made.required;
  if (written.example !== undefined) made.examples = [written.example];
  if (!Array.isArray(made.examples)) delete made.examples;
  for (const [open, closed] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (made[open] === false || (made[open] === true && !(closed in made))) delete made[open];
    if (made[open] !== true) continue;
    made[open] = made[closed];
    delete made[closed];
  }
  if ((written.nullable ?? written["x-nullable"]) !== true) return made;
  if (typeof made.type !== "string") return made.allOf ? { anyOf: [made, { type: "null" }] } : made;
  const choices = Array.isArray(made.enum) && { enum: [...new Set([...made.enum, null])] };
  return { ...made, type: [made.type, "null"], ...choices };
}

/** Every schema that a value must or may meet where these stand: references and branches, opened. */
export function branchesOf(schemas: (Json | undefined)[], root: JsonObject): JsonObject[] {
  const found = new Set(schemas.filter(isJsonObject));
  for (const { $ref: reference, allOf, anyOf, oneOf } of found) {
    const target = typeof reference === "string" ? referent(root, reference) : undefined;
    for (const part of [target, allOf, anyOf, oneOf].flat())
      if (isJsonObject(part)) found.add(part);
  }
  return [...found];
}

/** The schemas of one field of an object, or of a list's items. */
export function branchesAt(key: string | number, schemas: JsonObject[], root: JsonObject) {
  const parts = schemas.map(({ items, prefixItems, properties, additionalProperties }) =>
    typeof key === "number"
      ? (listOf(prefixItems)[key] ?? items)
      : ((isJsonObject(properties) ? properties[key] : undefined) ?? additionalProperties),
  );
  return branchesOf(parts, root);
}
