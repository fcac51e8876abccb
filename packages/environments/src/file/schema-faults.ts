import { isJsonObject, type Json, type JsonObject, referent } from "@detour/core";

const TYPES: Json[] = ["string", "number", "integer", "boolean", "object", "array", "null"];
/** The keywords that hold a schema or a list of them, and those that hold schemas by name. */
export const NESTING = `items prefixItems contains additionalProperties unevaluatedProperties
  unevaluatedItems propertyNames anyOf oneOf allOf not if then else`.split(/\s+/);
export const NAMING = [
  "properties",
  "patternProperties",
  "dependentSchemas",
  "$defs",
  "definitions",
];

/** What is wrong with a JSON Schema, such that a model's host would refuse it or a model misread it. */
export function schemaFaults(root: JsonObject): string[] {
  function faultsAt(schema: Json | undefined, path: string[]): string[] {
    if (Array.isArray(schema))
      return schema.flatMap((one, at) => faultsAt(one, [...path, `${at}`]));
    if (!isJsonObject(schema)) return [];
    const place = path.join(".") || "it";
    const { $ref: reference, type } = schema;
    const faults = [type ?? []]
      .flat()
      .filter((one) => !TYPES.includes(one))
      .map((one) => `${place} has the type ${JSON.stringify(one)}`);
    if (typeof reference === "string" && referent(root, reference) === undefined) {
      faults.push(`${place} refers to ${reference}, which is not in it`);
    }
    const named = NAMING.flatMap((key) =>
      Object.entries(isJsonObject(schema[key]) ? schema[key] : {}).flatMap(([name, one]) =>
        faultsAt(one, [...path, key, name]),
      ),
    );
    return [
      ...faults,
      ...named,
      ...NESTING.flatMap((key) => faultsAt(schema[key], [...path, key])),
    ];
  }
  const { type = "object" } = root;
  return type === "object" ? faultsAt(root, []) : ["its arguments are not an object"];
}
