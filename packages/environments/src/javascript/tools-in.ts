import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { Args, CodeTool } from "./code-tool.ts";

const isHolder = (value: unknown): value is Args =>
  (typeof value === "object" && value !== null) || typeof value === "function";
const field = (holder: unknown, key: string) => (isHolder(holder) ? holder[key] : undefined);
/** Calls a method, if there is one. */
function use(holder: unknown, key: string, ...args: unknown[]): unknown {
  const method = field(holder, key);
  return typeof method === "function" ? method.apply(holder, args) : undefined;
}

const isClass = (value: unknown) => typeof value === "function" && /^class\b/.test(String(value));
const schemaIn = (tool: unknown) =>
  field(tool, "inputSchema") ?? field(tool, "parameters") ?? field(tool, "schema");
const isDescribed = (value: unknown) =>
  typeof value === "object" &&
  isHolder(schemaIn(value)) &&
  ["inputSchema", "execute", "invoke"].some((key) => field(value, key));
const isFunction = (value: unknown) => typeof value === "function" && !isClass(value);

/**
 * A module's tools: those of a library, wherever it exports them. Failing that its functions, and
 * failing that the methods of its objects. So neither a helper nor a database's client is offered.
 */
export async function toolsIn(exports: Args, file: string): Promise<Map<string, CodeTool>> {
  const found = Object.entries(exports).flatMap(([key, value]) => {
    if (
      typeof value !== "object" ||
      value === null ||
      isDescribed(value) ||
      field(value, "~standard")
    )
      return [{ key, value, holder: exports }];
    const parent = Object.getPrototypeOf(value);
    const methods = isClass(parent?.constructor) ? Object.getOwnPropertyNames(parent) : [];
    const keys = [...Object.keys(value), ...methods].filter((name) => name !== "constructor");
    return keys.map((name) => ({ key: name, value: field(value, name), holder: value }));
  });
  const kinds = [
    found.filter(({ value }) => isDescribed(value)),
    found.filter(({ value, holder }) => isFunction(value) && holder === exports),
    found.filter(({ value }) => isFunction(value)),
  ];
  const chosen = kinds.find((kind) => kind.length > 0) ?? [];
  const tools = new Map<string, CodeTool>();
  const taken = new Set<unknown>();
  // One that is exported by itself and in a set too goes by its name in the set.
  for (const { key, value, holder } of chosen.toSorted(
    (a, b) => Number(a.holder === exports) - Number(b.holder === exports),
  )) {
    if (key.startsWith("_") || taken.has(value)) continue;
    taken.add(value);
    const own = (isDescribed(value) || /^(?:\d+|default)$/.test(key)) && field(value, "name");
    const name = typeof own === "string" && own ? own : key;
    const run = (...args: unknown[]) => use({ run: use(value, "bind", holder) }, "run", ...args);
    const { plainTool } = schemaIn(value) ? {} : await import("./plain-tool.ts");
    tools.set(name, plainTool?.(String(value), name, file, run) ?? libraryTool(value, file, run));
  }
  return tools;
}

/** A tool of the AI SDK, LangChain or the OpenAI Agents SDK, or a function with an `inputSchema`. */
function libraryTool(
  tool: unknown,
  file: string,
  asFunction: (args: unknown) => unknown,
): CodeTool {
  const written = schemaIn(tool);
  const schema =
    typeof written === "function" && !field(written, "~standard") ? written() : written;
  const canRun = [tool, field(tool, "execute"), field(tool, "invoke")].some(
    (it) => typeof it === "function",
  );
  return {
    async describe() {
      if (!canRun) return { leftOut: "it has no execute function" };
      const hints = field(tool, "annotations") ?? field(tool, "metadata");
      const annotations = { readOnlyHint: field(hints, "readOnlyHint") === true };
      return jsonSchemaOf(schema, file).then(
        (inputSchema) => ({ description: field(tool, "description"), inputSchema, annotations }),
        (error) => ({ leftOut: `its schema cannot be written as JSON Schema (${error})` }),
      );
    },
    async run(args) {
      if (!field(tool, "execute") && field(tool, "invoke")) {
        const isOpenAi = field(tool, "type") === "function";
        return isOpenAi ? use(tool, "invoke", {}, JSON.stringify(args)) : use(tool, "invoke", args);
      }
      const input = await checked(schema, args);
      if (typeof tool === "function") return asFunction(input);
      const result = await use(tool, "execute", input, { toolCallId: randomUUID(), messages: [] });
      return isStream(result) ? lastOf(result) : result;
    },
  };
}

async function jsonSchemaOf(schema: unknown, file: string): Promise<unknown> {
  const standard = field(schema, "~standard");
  if (!standard) return field(schema, "jsonSchema") ?? schema;
  const options = { target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } };
  const own = use(field(standard, "jsonSchema"), "input", options);
  if (own) return own;
  // Zod before 4.2 cannot say it itself, and the library that the tool was written for can.
  const require = createRequire(resolve(file));
  try {
    return field(require("ai").asSchema(schema), "jsonSchema");
  } catch {
    return require("@langchain/core/utils/json_schema").toJsonSchema(schema);
  }
}

/** Arguments as the tool's own library would pass them, with their defaults. */
async function checked(schema: unknown, args: Args): Promise<unknown> {
  const outcome = await use(field(schema, "~standard") ?? schema, "validate", args);
  const fault = field(outcome, "issues") ?? field(outcome, "error");
  if (!fault) return field(outcome, "value") ?? args;
  const issues = [field(fault, "issues") ?? fault].flat().map((issue) => {
    const path = [field(issue, "path") ?? []].flat().map((step) => field(step, "key") ?? step);
    return [path.join("."), field(issue, "message")].filter(Boolean).join(": ");
  });
  throw new Error(`Bad arguments. ${issues.join("; ")}.`);
}

const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  isHolder(value) && Symbol.asyncIterator in value;

/** The AI SDK takes the last of a tool's results, and the others for reports of progress. */
async function lastOf(results: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown;
  for await (last of results);
  return last;
}
