import {
  InputError,
  isJsonObject,
  type Json,
  type JsonObject,
  jsonObjectSchema,
  parseInput,
  readYaml,
  referent,
} from "@detour/core";
import { z } from "zod";
import type { ServedTool } from "./system.ts";

const METHODS = ["get", "post", "put", "patch", "delete"];
/** References within references. Past this, a schema takes anything. */
const MAX_REFERENCES = 6;

const parameterSchema = z.object({
  name: z.string(),
  in: z.enum(["path", "query", "header", "cookie"]),
  required: z.boolean().default(false),
  description: z.string().optional(),
  schema: jsonObjectSchema.default({}),
});

const operationSchema = z.object({
  operationId: z.string().optional(),
  summary: z.string().optional(),
  description: z.string().optional(),
  parameters: z.array(parameterSchema).default([]),
  requestBody: z
    .object({ content: z.record(z.string(), z.object({ schema: jsonObjectSchema.default({}) })) })
    .optional(),
});

export interface Operation extends ServedTool {
  method: string;
  path: string;
  parameters: z.infer<typeof parameterSchema>[];
  /** The media type of its body, if it takes one. */
  media?: string;
}

/** The operations of an OpenAPI 3 file, as tools. Those whose body is no JSON or form are left out. */
export async function readOperations(file: string): Promise<Operation[]> {
  const spec = await readYaml(file, jsonObjectSchema, "detect");
  if (!String(spec.openapi).startsWith("3") || !isJsonObject(spec.paths)) {
    throw new InputError(
      `${file}: is no OpenAPI 3 file with paths. Convert a Swagger 2 file first.`,
    );
  }

  function inline(value: Json | undefined, trail: string[]): Json {
    if (Array.isArray(value)) return value.map((item) => inline(item, trail));
    if (!isJsonObject(value)) return value ?? null;
    const { $ref: reference } = value;
    if (typeof reference !== "string") {
      return Object.fromEntries(Object.entries(value).map(([key, v]) => [key, inline(v, trail)]));
    }
    if (trail.includes(reference) || trail.length >= MAX_REFERENCES) return {};
    const target = referent(spec, reference);
    if (target !== undefined) return inline(target, [...trail, reference]);
    throw new InputError(`${file}: has nothing at ${reference}. Bundle the spec into one file.`);
  }

  return Object.entries(spec.paths).flatMap(([path, item]) =>
    METHODS.flatMap((method) => {
      const written = isJsonObject(item) && item[method];
      if (!isJsonObject(item) || !isJsonObject(written)) return [];
      const parameters = [item.parameters ?? [], written.parameters ?? []].flat();
      const whole = inline({ ...written, parameters, responses: null, callbacks: null }, []);
      const place = `${file}: ${method} ${path}`;
      return operationOf(method, path, parseInput(operationSchema, whole, place)) ?? [];
    }),
  );
}

function operationOf(
  method: string,
  path: string,
  written: z.infer<typeof operationSchema>,
): Operation | undefined {
  const { operationId, summary, description, requestBody } = written;
  const bodies = Object.entries(requestBody?.content ?? {});
  const [media, body] =
    bodies.find(([type]) => /json$/.test(type)) ??
    bodies.find(([type]) => /urlencoded$/.test(type)) ??
    [];
  if (bodies.length > 0 && !body) return undefined;
  // An operation's own parameter takes the place of its path's.
  const parameters = [...new Map(written.parameters.map((one) => [one.name, one])).values()].filter(
    (parameter) => parameter.in !== "cookie",
  );
  const properties: JsonObject = {};
  for (const { name, schema, description } of parameters) {
    properties[name] = description ? { description, ...schema } : schema;
  }
  const required = parameters.filter((one) => one.required || one.in === "path").map((p) => p.name);
  if (body) properties.body = body.schema;
  return {
    name: operationId ?? [method, ...(path.match(/\w+/g) ?? [])].join("_"),
    description: [summary, description].filter(Boolean).join("\n") || `${method} ${path}`,
    schema: { type: "object", properties, required: body ? [...required, "body"] : required },
    isRead: method === "get",
    method,
    path,
    parameters,
    media,
  };
}
