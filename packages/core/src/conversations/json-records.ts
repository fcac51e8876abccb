import { InputError } from "../errors.ts";
import { splitLines } from "../files/split-lines.ts";
import { isJsonObject, parsedOrAsItIs } from "../json.ts";

/** In characters, for one conversation with its tool results, or one batch of spans. */
export const MAX_RECORD_LENGTH = 256_000_000;

/** Where a document keeps its records. */
export const LIST_KEYS = (
  "data rows queries items records results examples conversations samples simulations runs " +
  "resourceSpans resource_spans resourceLogs resource_logs batches spans"
).split(" ");
const LIST_KEY = new RegExp(`"(${LIST_KEYS.join("|")})"\\s*:\\s*$`, "i");
/** An object with one of these lists is a record itself. */
const RECORD_KEY = /"(messages|traj|observations|nodes|traces)"\s*:\s*$/;
/** So is one whose list opens with a message, as ShareGPT's `conversations` does. */
const MESSAGE_FIRST = /^\[\s*\{\s*"(from|value)"/;
const KEY_CONTEXT = 200;

/** The text of one record. */
export interface JsonRecord {
  /** Missing if it is over the limit. */
  text: string | undefined;
  /** Its line, or its number in a document. From 1. */
  number: number;
  /** It is an object that stands in no list of a document. */
  isBare?: boolean;
}

/**
 * Cuts the records out of one JSON document, or of several in a row: the items of a list, which is
 * the whole document or under one of `LIST_KEYS`, or else the document. Streaming parsers build each
 * item before handing it over, so they cannot let an overlong one go by, or go on after a broken one.
 */
class RecordScanner {
  depth = 0;
  count = 0;
  /** The depth of the items, or 0 outside a list of them. */
  private listDepth = 0;
  private document: "unknown" | "record" | "wrapper" = "unknown";
  private inString = false;
  private escaped = false;
  /** The current record so far. It is missing once it is too long. */
  private held: string | undefined = "";
  /** The end of the last chunk, in which a key may begin. */
  private tail = "";

  constructor(private readonly limit: number) {}

  *scan(chunk: string): Generator<JsonRecord> {
    let from = 0;
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk[at];
      if (this.inString) {
        this.inString = this.escaped || char !== '"';
        this.escaped = !this.escaped && char === "\\";
      } else if (char === '"') this.inString = true;
      else if (char === "{" || char === "[") {
        if (++this.depth === 1) [this.document, this.held, from] = ["unknown", "", at];
        if (char === "{" || this.listDepth > 0 || this.depth > 2) continue;
        const before =
          (at < KEY_CONTEXT ? this.tail : "") + chunk.slice(Math.max(0, at - KEY_CONTEXT), at);
        const isOwn =
          RECORD_KEY.test(before) ||
          (/"conversations"\W*$/.test(before) &&
            MESSAGE_FIRST.test(chunk.slice(at, at + KEY_CONTEXT)));
        if (this.document === "unknown" && isOwn) this.document = "record";
        if (this.depth === 2 && (this.document === "record" || !LIST_KEY.test(before))) continue;
        [this.listDepth, this.document, this.held, from] = [this.depth, "wrapper", "", at + 1];
      } else if (char === "," || char === "}" || char === "]") {
        if (this.listDepth > 0 && this.depth === this.listDepth) {
          yield* this.hold(chunk.slice(from, at));
          if (this.held?.trim()) yield { text: this.held, number: ++this.count };
          [this.held, from] = ["", at + 1];
          if (char !== ",") this.listDepth = 0;
        }
        if (char === "," || --this.depth !== 0 || this.document === "wrapper") continue;
        yield* this.hold(chunk.slice(from, at + 1));
        yield { text: this.held, number: ++this.count, isBare: true };
      }
    }
    yield* this.hold(chunk.slice(from));
    this.tail = (this.tail + chunk.slice(-KEY_CONTEXT)).slice(-KEY_CONTEXT);
  }

  /** An item that is too long is given as soon as that shows. */
  private *hold(piece: string): Generator<JsonRecord> {
    if (this.held === undefined) return;
    this.held = this.held.length + piece.length > this.limit ? undefined : this.held + piece;
    if (this.held === undefined && this.listDepth > 0)
      yield { text: undefined, number: ++this.count };
  }
}

export type JsonForm = "lines" | "document";

/** Streams batches of the records of JSON text. */
export async function* jsonRecords(
  chunks: AsyncIterable<string>,
  form: JsonForm,
  name: string,
  limit: number,
): AsyncGenerator<JsonRecord[]> {
  if (form === "lines") {
    for await (const lines of splitLines(chunks, limit)) {
      const records: JsonRecord[] = [];
      for (const { text: line, number } of lines) {
        const text = line?.trim();
        // A line cut from a JSON list still has its comma.
        if (text !== "")
          records.push({ text: text?.endsWith(",") ? text.slice(0, -1) : text, number });
      }
      yield records;
    }
    return;
  }
  const scanner = new RecordScanner(limit);
  for await (const chunk of chunks) yield [...scanner.scan(chunk)];
  if (scanner.depth === 0) return;
  throw new InputError(
    `${name}: the JSON is cut off or has an unclosed quote or bracket, after ${scanner.count} rows. Export it again.`,
  );
}

/**
 * Whether a file with these first lines is JSON, and of which kind. Its content counts for more than
 * its name. `isRow` says whether a file's only line is a record, by its keys.
 */
export function jsonFormOf(
  [first, second]: string[],
  name: string,
  isRow: (keys: string[]) => boolean,
): JsonForm | undefined {
  if (first === undefined) return undefined;
  const namedLines = /\.(jsonl|ndjson)(\.gz)?$/i.test(name);
  if (/^\[\s*([{"]|\]?$)/.test(first))
    return /^[{[]/.test(second ?? "") && first.endsWith("]") ? "lines" : "document";
  if (first === "{") return "document";
  if (namedLines) return "lines";
  if (!/\.json(\.gz)?$/i.test(name) && !/^\{\s*"/.test(first)) return undefined;
  const [one, two] = [first, second ?? ""].map(parsedOrAsItIs);
  if (!isJsonObject(one)) return isJsonObject(two) ? "lines" : "document";
  const isOnlyRow = isRow(Object.keys(one)) && !/"(queries|conversations)"\s*:\s*\[/i.test(first);
  return second !== undefined || isOnlyRow ? "lines" : "document";
}
