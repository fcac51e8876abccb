import { z } from "zod";

const TYPES = ["string", "number", "integer", "boolean", "array", "object"] as const;
type Type = (typeof TYPES)[number];

/** The part of JSON Schema that a domain may use. A `pattern` could hang the host. */
export interface Field {
  type: Type | [Type, "null"];
  description?: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  items?: Field;
  properties?: Record<string, Field>;
  required?: string[];
  additionalProperties?: Field | false;
}

const typeSchema = z.enum(TYPES);

export const fieldSchema: z.ZodType<Field> = z.lazy(() =>
  z
    .strictObject({
      type: z.union([typeSchema, z.tuple([typeSchema, z.literal("null")])], {
        error: `must be one of ${TYPES.join(", ")}, or a pair such as ["string", "null"]`,
      }),
      description: z.string().optional(),
      enum: z.array(z.string()).min(1).optional(),
      minimum: z.number().optional(),
      maximum: z.number().optional(),
      items: fieldSchema.optional(),
      properties: z.record(z.string(), fieldSchema).optional(),
      required: z.array(z.string()).optional(),
      additionalProperties: z.union([z.literal(false), fieldSchema]).optional(),
    })
    .refine((field) => typeOf(field) !== "array" || field.items, "an array needs `items`")
    .refine((field) => typeOf(field) === "string" || !field.enum, "only a string may have `enum`")
    .refine(
      ({ properties, additionalProperties }) => !(properties && additionalProperties),
      "an object has `properties` or a schema in `additionalProperties`, not both",
    )
    .refine(
      ({ required = [], properties = {} }) => required.every((key) => key in properties),
      "`required` names a key that `properties` lacks",
    ),
);

export const objectFieldSchema = fieldSchema.refine(
  ({ type }) => type === "object",
  'must have the type "object"',
);

function typeOf({ type }: Pick<Field, "type">): Type {
  return Array.isArray(type) ? type[0] : type;
}

/** The zod schema of a field. An object takes no keys but its own. */
export function toZod(field: Field): z.ZodType {
  const schema = Array.isArray(field.type) ? bare(field).nullable() : bare(field);
  return field.description ? schema.describe(field.description) : schema;
}

function bare(field: Field): z.ZodType {
  const { minimum, maximum, properties = {}, required = [], additionalProperties } = field;
  switch (typeOf(field)) {
    case "string":
      return field.enum ? z.enum(field.enum) : z.string();
    case "boolean":
      return z.boolean();
    case "array":
      return z.array(field.items ? toZod(field.items) : z.never());
    case "object": {
      if (additionalProperties) return z.record(z.string(), toZod(additionalProperties));
      const shape = Object.entries(properties).map(([key, part]) => [
        key,
        required.includes(key) ? toZod(part) : toZod(part).optional(),
      ]);
      return z.strictObject(Object.fromEntries(shape));
    }
    default: {
      const number = typeOf(field) === "integer" ? z.number().int() : z.number();
      const floored = minimum === undefined ? number : number.min(minimum);
      return maximum === undefined ? floored : floored.max(maximum);
    }
  }
}
