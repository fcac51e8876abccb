import { type ChatTool, isJsonObject, type Json, type JsonObject, referent } from "@detour/core";
import { objectOf, objectsIn, textOf } from "./api.ts";

/** The part of JSON Schema that Gemini's own API takes, which is the narrowest of the hosts. */
const TAKEN = new Set([
  ...["type", "title", "description", "default", "enum", "required"],
  ...["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"],
]);
/** These tell a model nothing. */
const UNSAID = /^(\$\w+|definitions|propertyNames|additionalItems)$/;
/** A definition may name itself. */
const MAX_REFERENCES = 3;

const CLASSES: Record<string, string> = { "\\d": "0-9", "\\w": "A-Za-z0-9_" };

/**
 * A pattern as llama.cpp can make a grammar of it, if it can. That has no shorthand such as `\d`,
 * and on meeting one the server drops the grammar of every tool without a word.
 */
function grammarOf(pattern: string): string | undefined {
  let isInClass = false;
  const plain = pattern.replace(/\\.|[[\]]/g, (token) => {
    if (token.length === 1) isInClass = token === "[";
    const members = CLASSES[token];
    return members === undefined ? token : isInClass ? members : `[${members}]`;
  });
  return /^\^.*\$$/.test(plain) && !/\\[^.^$*+?()[\]{}|]|\(\?/.test(plain) ? plain : undefined;
}

/** Says the same with other keywords, where that can be done. */
function reworded(schema: JsonObject): JsonObject {
  const { const: only, oneOf, type, prefixItems, ...rest } = schema;
  const next: JsonObject = { type, ...rest };
  if (only !== undefined) next.enum = [only];
  if (oneOf) next.anyOf = oneOf;
  if (Array.isArray(type))
    Object.assign(next, { type: undefined, anyOf: type.map((one) => ({ ...rest, type: one })) });
  const places = prefixItems ?? (Array.isArray(rest.items) ? rest.items : undefined);
  if (places) next.items = { anyOf: places };
  if (type === "array" && !isJsonObject(next.items)) next.items = {};
  for (const [open, closed, step, word] of [
    ["exclusiveMinimum", "minimum", 1, "above"],
    ["exclusiveMaximum", "maximum", -1, "below"],
  ] as const) {
    const bound = next[open];
    if (typeof bound !== "number") continue;
    const isWhole = type === "integer" && Number.isInteger(bound);
    next[closed] = isWhole ? bound + step : bound;
    delete next[open];
    if (!isWhole) next.description = `${textOf(next.description)} ${word} ${bound}`.trim();
  }
  return next;
}

function portable(given: Json | undefined, root: JsonObject, references = 0): JsonObject {
  const { $ref, ...schema } = objectOf(given);
  if (typeof $ref === "string" && references < MAX_REFERENCES) {
    const named = objectOf(referent(root, $ref));
    return portable({ ...named, ...schema }, root, references + 1);
  }
  const within = (inner: Json | undefined) => portable(inner, root, references);
  const kept: JsonObject = {};
  const told: JsonObject = {};
  for (const [name, value] of Object.entries(reworded(schema))) {
    if (value === undefined || UNSAID.test(name)) continue;
    if (name === "properties") {
      const entries = Object.entries(objectOf(value));
      kept[name] = Object.fromEntries(entries.map(([key, inner]) => [key, within(inner)]));
    } else if (name === "items") kept[name] = within(value);
    else if (name === "anyOf") kept[name] = objectsIn(value).map(within);
    else if (name === "enum" && ![value].flat().every((it) => typeof it === "string"))
      told[name] = value;
    else if (name === "pattern" && grammarOf(textOf(value))) kept[name] = grammarOf(textOf(value));
    else if (TAKEN.has(name)) kept[name] = value;
    else if (name !== "additionalProperties" || Object.keys(objectOf(value)).length > 0)
      told[name] = value;
  }
  if (Object.keys(told).length === 0) return kept;
  return { ...kept, description: `${textOf(kept.description)} ${JSON.stringify(told)}`.trim() };
}

// An episode offers the same list in every turn.
const known = new WeakMap<readonly ChatTool[], ChatTool[]>();

/**
 * Tools with schemas that every host takes. A rule that has no such form moves into the
 * description, and a call is still checked against the whole schema.
 */
export function portableTools(tools: readonly ChatTool[]): ChatTool[] {
  const made =
    known.get(tools) ??
    tools.map((tool) => {
      const { parameters: root } = tool.function;
      const { anyOf, ...top } = portable(root, root);
      // OpenAI and Anthropic want one object at the top.
      if (anyOf) top.description = `${textOf(top.description)} ${JSON.stringify({ anyOf })}`.trim();
      const parameters = { type: "object", properties: {}, ...top };
      return { ...tool, function: { ...tool.function, parameters } };
    });
  known.set(tools, made);
  return made;
}
