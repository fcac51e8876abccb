import { createReadStream } from "node:fs";
import { explainFileError, InputError, messageOf } from "../errors.ts";
import { bufferAll } from "../files/buffer-all.ts";
import { openBytes } from "../files/open-bytes.ts";
import { peek } from "../files/peek.ts";
import { textOf } from "../files/text-of.ts";
import type { ConversationReader, PlacedConversation } from "./conversation-reader.ts";
import { evalSamples, isEvalArchive } from "./eval-archive.ts";
import { type JsonRecord, jsonFormOf, jsonRecords, MAX_RECORD_LENGTH } from "./json-records.ts";
import { parseLoosely } from "./loose-json.ts";

const HEAD_LENGTH = 200_000;

/** Files that are no text, by their first bytes. */
const FOREIGN = Object.entries({
  "28b52ffd": "compressed with zstd. Unpack it, or use gzip",
  fd377a58: "compressed with xz. Unpack it, or use gzip",
  "425a6839": "compressed with bzip2. Unpack it, or use gzip",
  d0cf11e0: "an old or a locked Excel workbook. Save the sheet as CSV or .xlsx",
  "25504446": "a PDF. Save its text as CSV, JSON or plain text",
  "504b0304":
    "a zip archive or a workbook, and no log of Inspect's. Unpack it, or save it as JSONL",
  "50415231": "a Parquet file. Save its rows as JSONL",
});

/** Throws for a file that is known by its first bytes to be no text. */
export function refuseForeign(head: Buffer, name: string): void {
  const [, what] = FOREIGN.find(([start]) => head.toString("hex", 0, 4) === start) ?? [];
  if (what) throw new InputError(`${name}: is ${what}.`);
  // Each batch of OTLP starts with field 1, and names the service before long.
  if (head.subarray(0, 5).includes(0x0a) && head.includes("\x0a\x0cservice.name\x12")) {
    throw new InputError(
      `${name}: is OTLP in protobuf. Export it as JSON, as the Collector's file exporter does by default.`,
    );
  }
}

/** The records of a file, and how a record's number is written after the file's name. */
async function openRecords(path: string, source: AsyncIterable<Buffer>) {
  const { head: start, all: bytes, gzipped } = await openBytes(source);
  if (isEvalArchive(start)) {
    const whole = gzipped
      ? await bufferAll(bytes, `${path}: a gzipped log`, "Unpack it.")
      : undefined;
    return { batches: evalSamples(path, whole), before: ": sample " };
  }
  refuseForeign(start, path);
  const { head, all } = await peek(textOf(bytes, path), HEAD_LENGTH);
  const lines = head
    .join("")
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter(Boolean);
  const form = lines.length === 0 ? "lines" : jsonFormOf(lines, path, () => true);
  if (!form) throw new InputError(`${path}: is not JSON. Export the traces as JSON or JSONL.`);
  const batches = jsonRecords(all, form, path, MAX_RECORD_LENGTH);
  return { batches, before: form === "lines" ? ":" : ": record " };
}

function conversationsIn({ text, number }: JsonRecord, reader: ConversationReader, place: string) {
  try {
    if (text !== undefined) return reader.add(parseLoosely(text), number);
    throw new InputError(`longer than ${MAX_RECORD_LENGTH} characters. Export smaller batches`);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${place}: ${error.message}.`);
    if (!(error instanceof SyntaxError)) throw error;
    const cause = messageOf(error).replace(/\s+/g, " ");
    throw new InputError(`${place}: not valid JSON (${cause}). Mend or remove this record.`);
  }
}

/** Streams the conversations of a file. The first record that cannot be read ends it. */
export async function* readConversations(
  path: string,
  reader: ConversationReader,
): AsyncGenerator<PlacedConversation & { place: string }> {
  const source = createReadStream(path);
  try {
    const { batches, before } = await openRecords(path, source);
    const placed = (one: PlacedConversation) => ({ ...one, place: path + before + one.row });
    for await (const batch of batches) {
      for (const record of batch)
        yield* conversationsIn(record, reader, path + before + record.number).map(placed);
    }
    for (const one of reader.end()) yield placed(one);
  } catch (error) {
    throw explainFileError(error, path);
  } finally {
    source.destroy();
  }
}
