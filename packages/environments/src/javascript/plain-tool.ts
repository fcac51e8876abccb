import { readFileSync } from "node:fs";
import { type Pattern, parseExpressionAt } from "acorn";
import type { CodeTool } from "./code-tool.ts";

const TYPES = ["string", "number", "integer", "boolean", "object", "null"];

interface Field {
  name: string;
  /** What stands in for it. Without this, it is required. */
  fallback?: { value: unknown };
}

/** The parameters in the source of a function, or of a method. */
function parametersIn(source: string): Pattern[] | undefined {
  for (const code of [`(${source})`, `({${source}})`]) {
    try {
      const whole = parseExpressionAt(code, 0, {
        ecmaVersion: "latest",
        allowImportExportEverywhere: true,
        allowSuperOutsideMethod: true,
        checkPrivateFields: false,
      });
      const [method] = whole.type === "ObjectExpression" ? whole.properties : [];
      const node = method?.type === "Property" ? method.value : whole;
      if ("params" in node) return node.params;
    } catch {
      // It is the other kind, or it is bound and has no source.
    }
  }
  return undefined;
}

function fieldOf(pattern: Pattern, name?: string): Field | undefined {
  const [inner, right] =
    pattern.type === "AssignmentPattern" ? [pattern.left, pattern.right] : [pattern];
  const fallback = right && { value: right.type === "Literal" ? right.value : undefined };
  const known = name ?? (inner.type === "Identifier" ? inner.name : undefined);
  return known === undefined ? undefined : { name: known, fallback };
}

function schemaOf(type: string): object {
  const [, item] = /^(.+)\[\]$/.exec(type) ?? /^Array\.?<(.+)>$/.exec(type) ?? [];
  if (item) return { type: "array", items: schemaOf(item) };
  const choices = type.split("|").map((one) => one.trim());
  if (choices.every((one) => /^["']/.test(one)))
    return { enum: choices.map((one) => one.slice(1, -1)) };
  return TYPES.includes(type.toLowerCase()) ? { type: type.toLowerCase() } : {};
}

/** The JSDoc before a name's definition: its words, and its parameters by their whole names. */
function docOf(name: string, file: string) {
  const start = String.raw`\s*(?:(?:export|default|async|function|const|let)\s+)*(?:exports\.)?`;
  const pattern = String.raw`/\*\*((?:(?!\*/)[^])*)\*/${start}${name.replace(/\W/g, "\\$&")}\b`;
  const text = new RegExp(pattern).exec(readFileSync(file, "utf8"))?.[1] ?? "";
  const [words = "", ...tags] = text.replace(/^\s*\* ?/gm, "").split(/(?:^|\s)@(?=\w)/);
  const params = tags.flatMap((tag) => {
    const [, type = "", optional, name, words = ""] =
      /^param\s+(?:\{(.*?)\}\s+)?(\[)?([\w$.]+)\S*\s*(?:- )?(.*)/s.exec(tag) ?? [];
    return name ? { name, type, isOptional: Boolean(optional), words: words.trim() } : [];
  });
  return { words: words.trim(), params };
}

/**
 * A plain function as a tool. Its arguments are its parameters, or the fields of its one object.
 * Their types come from its JSDoc and their defaults.
 */
export function plainTool(
  source: string,
  name: string,
  file: string,
  run: (...args: unknown[]) => unknown,
): CodeTool {
  const parameters = parametersIn(source);
  const { words, params } = docOf(name, file);
  const [first] = parameters ?? [];
  const object = first?.type === "AssignmentPattern" ? first.left : first;
  const dotted = params.flatMap((one) => /^[^.]+\.([^.]+)$/.exec(one.name)?.[1] ?? []);
  const takesObject =
    object?.type === "ObjectPattern" || (parameters?.length === 1 && dotted.length > 0);
  const written: (Field | undefined)[] | undefined =
    object?.type === "ObjectPattern"
      ? object.properties.flatMap((one) =>
          one.type === "Property" && one.key.type === "Identifier"
            ? fieldOf(one.value, one.key.name)
            : [],
        )
      : takesObject
        ? dotted.map((name) => ({ name }))
        : parameters?.map((one, at) =>
            fieldOf(
              one,
              at > 0 && !fieldOf(one) && one.type !== "RestElement" ? "options" : undefined,
            ),
          );
  const fields = written?.filter((one) => one !== undefined) ?? [];
  if (fields.length !== written?.length) {
    const leftOut = "its parameters have no names. Give the function an inputSchema";
    return { describe: async () => ({ leftOut }) };
  }

  const described = fields.map(({ name, fallback }) => {
    const doc = params.find((one) => one.name.replace(/^[^.]+\./, "") === name);
    const type = doc?.type || (fallback?.value == null ? "" : typeof fallback.value);
    const schema = { ...schemaOf(type), description: doc?.words || undefined };
    return { name, schema, isRequired: !fallback && !doc?.isOptional };
  });
  const inputSchema = {
    type: "object",
    properties: Object.fromEntries(described.map(({ name, schema }) => [name, schema])),
    required: described.filter(({ isRequired }) => isRequired).map(({ name }) => name),
  };
  return {
    describe: async () => ({ description: words, inputSchema }),
    run: async (args) => (takesObject ? run(args) : run(...fields.map(({ name }) => args[name]))),
  };
}
