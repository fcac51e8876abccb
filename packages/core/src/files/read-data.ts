import { isAlias, isCollection, isNode, isPair, isScalar, parseDocument } from "yaml";
import type { z } from "zod";
import { InputError, messageOf } from "../errors.ts";
import { parseInput, parseOwn } from "../parse-input.ts";
import { readLines, readText } from "./read-lines.ts";

const MAX_YAML_LENGTH = 1_000_000;
/** In characters, once aliases are written out. Each value counts `NODE_LENGTH` besides its text. */
const MAX_EXPANDED_LENGTH = 50_000_000;
const NODE_LENGTH = 10;
/** Near the longest string that Node can hold. */
const MAX_OWN_LENGTH = 500_000_000;

/** `JSON.parse`, with an `InputError` that starts with `place`. */
export function parseJson(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${place}: not valid JSON (${messageOf(error).replace(/\s+/g, " ")}).`);
  }
}

/** Reads a file that Detour wrote. For one of the user's, pass `detect` as the encoding. */
export async function readJson<T>(
  path: string,
  schema: z.ZodType<T>,
  encoding = "utf-8",
): Promise<T> {
  return parseInput(schema, parseJson(await readText(path, undefined, encoding), path), path);
}

/**
 * Streams the rows of a JSONL file. Blank lines are skipped, and a bad row names its line.
 * `skipTorn` passes over a last line with no line break, as a log that is being written has.
 * `skip` passes over a line without parsing it. `encoding` is as in `readJson`.
 * `own` lifts the limits on length and nesting, which what Detour stored must never fail.
 */
export async function* readJsonl<T>(
  path: string,
  schema: z.ZodType<T>,
  {
    skipTorn = false,
    skip,
    own = false,
    encoding = "utf-8",
  }: { skipTorn?: boolean; skip?(line: string): boolean; own?: boolean; encoding?: string } = {},
): AsyncGenerator<T> {
  for await (const { text, number, ended } of readLines(
    path,
    encoding,
    own ? MAX_OWN_LENGTH : undefined,
  )) {
    if (text.trim() === "" || (skipTorn && !ended) || skip?.(text)) continue;
    const place = `${path}:${number}`;
    yield (own ? parseOwn : parseInput)(schema, parseJson(text, place), place);
  }
}

/** Reads a YAML or JSON config. An empty file is an empty mapping. */
export async function readYaml<T>(
  path: string,
  schema: z.ZodType<T>,
  encoding?: string,
): Promise<T> {
  return parseYaml(await readText(path, MAX_YAML_LENGTH, encoding), schema, path);
}

/** As `readYaml`, for a text from `path`. */
export function parseYaml<T>(text: string, schema: z.ZodType<T>, path: string): T {
  try {
    return parseInput(schema, yamlValue(text, path) ?? {}, path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError([error.message, ...pastingFaults(text)].join(" "));
  }
}

function yamlValue(text: string, path: string): unknown {
  try {
    const document = parseDocument(text, { merge: true, logLevel: "error" });
    if (document.errors[0]) throw document.errors[0];
    inlineAliases(document.contents, path);
    return document.toJS();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const reason = messageOf(error).split("\n")[0]?.replace(/:$/, "");
    throw new InputError(`${path}: not valid YAML (${reason}).`);
  }
}

/**
 * Puts each anchor's node in the place of its aliases, and refuses a file that grows too much by it.
 * The library's own guard counts aliases, however small, and it searches the file for each one.
 */
function inlineAliases(root: unknown, path: string): void {
  const anchors = new Map<string, { node: unknown; length?: number }>();
  let length = 0;
  function inlined(node: unknown): unknown {
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (anchor?.length === undefined) {
        const fault = anchor ? "is inside its own anchor" : "has no anchor before it";
        throw new InputError(`${path}: not valid YAML (the alias *${node.source} ${fault}).`);
      }
      length += anchor.length;
      if (length <= MAX_EXPANDED_LENGTH) return anchor.node;
      throw new InputError(
        `${path}: its aliases expand to more than ${MAX_EXPANDED_LENGTH} characters, ` +
          `at *${node.source}. Repeat less through them.`,
      );
    }
    const start = length;
    const anchor: { node: unknown; length?: number } = { node };
    if (isNode(node) && node.anchor) anchors.set(node.anchor, anchor);
    if (isPair(node)) [node.key, node.value] = [inlined(node.key), inlined(node.value)];
    else length += NODE_LENGTH + (isScalar(node) ? (node.source?.length ?? 0) : 0);
    if (isCollection(node)) node.items = node.items.map(inlined);
    anchor.length = length - start;
    return node;
  }
  inlined(root);
}

/** What comes along when YAML is copied from a web page, and a parser's error does not name. */
function pastingFaults(text: string): string[] {
  const lines = text.split("\n");
  const faults = [
    [/^\s*\u00a0|[:,-]\u00a0/, "has a no-break space, which YAML takes for a letter. Retype it."],
    [/^```/, "is a Markdown fence. Remove it."],
  ] as const;
  return faults.flatMap(([sign, advice]) => {
    const at = lines.findIndex((line) => sign.test(line));
    return at < 0 ? [] : `Line ${at + 1} ${advice}`;
  });
}

/** Gathers a stream into an array. */
export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
