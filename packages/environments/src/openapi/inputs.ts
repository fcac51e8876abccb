import { InputError, isJsonObject, type Json, type JsonObject, parseOwn } from "@detour/core";
import { z } from "zod";
import type { Spec } from "./spec.ts";
import type { Style } from "./styles.ts";

/** Anthropic's rule for the name of an argument, which is the strictest. */
const MAX_KEY_LENGTH = 64;
const SIGNS: Record<string, string> = { "<": "_lt", ">": "_gt", "[]": "", "]": "", $: "" };

export const NO_BODY = "a GET or HEAD request cannot have a body";

/** A spec's schemas are large and are only passed on, so they are not parsed. */
const schema = z.custom<Json>().optional();
const style = {
  style: z
    .enum(
      "form simple label matrix deepObject spaceDelimited pipeDelimited tabDelimited".split(" "),
    )
    .optional(),
  explode: z.boolean().optional(),
};
const encoding = z.record(z.string(), z.object({ ...style, contentType: z.string().optional() }));
const described = {
  required: z.boolean().default(false),
  description: z.coerce.string().optional(),
  content: z
    .record(z.string(), z.object({ schema, encoding: encoding.optional() }).nullable())
    .default({}),
};
const parameterSchema = z.object({
  name: z.coerce.string(),
  in: z.enum(["path", "query", "header", "cookie"]),
  allowReserved: z.boolean().optional(),
  schema,
  ...style,
  ...described,
});

interface Input {
  /** The argument that fills it. */
  key: string;
  required: boolean;
  schema: JsonObject;
}

export interface Parameter extends Input, Style {
  name: string;
  in: z.infer<typeof parameterSchema>["in"];
  allowReserved?: boolean;
  isJson?: boolean;
  /** What is always sent, where the agent has no say. */
  fixed?: Json;
}

export interface Body extends Input {
  kind: "json" | "form" | "multipart" | "text";
  media: string;
  encoding: z.infer<typeof encoding>;
}

const withWords = (written: Json | undefined, description?: string): JsonObject => ({
  ...(description && { description }),
  ...(isJsonObject(written) && written),
});

/** Media types by preference, and what is sent for those that are only a pattern. */
const MEDIA: [RegExp, Body["kind"], string?][] = [
  [/^application\/json\s*(?:;|$)/i, "json"],
  [/^[^*;]*[/+]json\s*(?:;|$)/i, "json"],
  [/^application\/\*\+json/i, "json", "application/json"],
  [/^application\/x-www-form-urlencoded/i, "form"],
  [/^multipart\/form-data/i, "multipart"],
  [/^(?:\*|application)\/\*/, "json", "application/json"],
  [/^text\/\*/, "text", "text/plain"],
  [/^(?!multipart)[^*]*$/, "text"],
];

/** An operation's body, in the best of the media types that it takes. */
export async function bodyOf(method: string, written: JsonObject, spec: Spec) {
  const { required, description, content } = parseOwn(z.object(described), written, "its body");
  const types = Object.keys(content);
  if (types.length === 0) return undefined;
  if (method === "get" || method === "head") {
    if (required) throw new InputError(NO_BODY);
    return undefined;
  }
  for (const [pattern, usual, sent] of MEDIA) {
    for (const type of types.filter((one) => pattern.test(one))) {
      const { schema, encoding = {} } = content[type] ?? {};
      const shape = await spec.follow(schema);
      const isText =
        Object.keys(shape).length === 0 || ["string", "file"].includes(`${shape.type}`);
      if (usual === "text" && !isText) continue;
      const isFile = type.includes("*") && shape.format === "binary";
      const [kind, media] = isFile
        ? ["text" as const, "application/octet-stream"]
        : [usual, sent ?? type];
      const words = withWords(kind === "text" ? { type: "string", ...shape } : schema, description);
      return { key: "body", required, schema: words, kind, media, encoding } satisfies Body;
    }
  }
  throw new InputError(`its body is ${types.join(" or ")}, and not JSON, a form or a text`);
}

interface Context {
  path: string;
  /** What the world sends by itself. */
  given: { in: string; name: string }[];
  body?: Body;
  spec: Spec;
}

/** An operation's parameters, each with an argument's name that is its own and that hosts take. */
export async function parametersOf(
  written: Json | undefined,
  { path, given, body, spec }: Context,
) {
  const listed = parseOwn(z.array(parameterSchema), written, "its parameters");
  const inPath = [...path.matchAll(/\{(.+?)\}/g)].map(([, name]) => name);
  const unlisted = inPath
    .filter((name) => !listed.some((one) => one.in === "path" && one.name === name))
    .map((name) => parameterSchema.parse({ name, in: "path", schema: { type: "string" } }));
  const idOf = (one: { in: string; name: string }) => `${one.in} ${one.name}`.toLowerCase();
  const sent = [...given.map(idOf), "header content-type"];
  const all = [...listed, ...unlisted].filter(
    (one) => !sent.includes(idOf(one)) && (one.in !== "path" || inPath.includes(one.name)),
  );

  const keys = new Map<object, string>(body ? [[body, body.key]] : []);
  // What is in the path has the first claim to a name, and then a name that is fit as it is.
  const claim = (one: (typeof all)[number]) =>
    one.in === "path" ? 0 : fit(one.name) === one.name ? 1 : 2;
  for (const one of all.toSorted((a, b) => claim(a) - claim(b))) {
    const taken = [...keys.values()];
    const stem = fit(one.name).slice(0, MAX_KEY_LENGTH - 10);
    const choices = [fit(one.name), `${stem}_${one.in}`];
    keys.set(one, choices.find((key) => !taken.includes(key)) ?? `${stem}_${keys.size}`);
  }
  const parameters: Parameter[] = [];
  for (const one of all) {
    const { content, description, ...rest } = one;
    const [media = "", whole] = Object.entries(content)[0] ?? [];
    const schema = withWords(one.schema ?? whole?.schema, description);
    // The standard ignores this one, but some APIs choose their version by its default.
    const fixed = idOf(one) === "header accept" ? (await spec.follow(schema)).default : undefined;
    const required = one.required || one.in === "path";
    const key = keys.get(one) ?? one.name;
    parameters.push({ ...rest, key, schema, required, isJson: /json/.test(media), fixed });
  }
  return parameters;
}

const fit = (name: string) =>
  name.replace(/\[\]|[^\w.-]/g, (sign) => SIGNS[sign] ?? "_").slice(0, MAX_KEY_LENGTH) || "_";
