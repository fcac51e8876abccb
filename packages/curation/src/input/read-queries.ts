import { createReadStream } from "node:fs";
import {
  bufferAll,
  evalSamples,
  explainFileError,
  isEvalArchive,
  jsonFormOf,
  jsonRecords,
  MAX_RECORD_LENGTH,
  openBytes,
  peek,
  refuseForeign,
  splitLines,
  textOf,
} from "@detour/core";
import { findColumns } from "./columns.ts";
import { conversationRows } from "./conversation-rows.ts";
import { jsonRows } from "./json-rows.ts";
import { isStream, STDIN } from "./list-files.ts";
import {
  faultyRow,
  type LoggedRow,
  MAX_ROW_LENGTH,
  type RawRow,
  type ReadOptions,
  tooLong,
} from "./raw-row.ts";
import { findHeader, fitsLines, missingHeader, readTable } from "./read-table.ts";
import { userRows } from "./user-rows.ts";

const ZIP = "504b0304";
/** A file that starts with one of these may have far longer rows than a query. */
const HOLDS_CONVERSATIONS =
  /"(resource_?(Spans|Logs)|gen_ai\.[\w.]+|span_?id|run_type|observations|sessionId|traceId)"|"(messages|conversations|traj|nodes|completion|simulations|eval)\\*"\s*:\s*[[{]/i;

/** Streams batches of the users' rows from a file in any of the forms that curation takes. */
export function readQueries(path: string, options: ReadOptions): AsyncGenerator<RawRow[]> {
  return userRows(conversationRows(readLog(path, options), options.reading), options.reading);
}

async function* readLog(path: string, options: ReadOptions): AsyncGenerator<LoggedRow[]> {
  const name = path === STDIN ? "stdin" : path;
  const source = path === STDIN ? process.stdin : createReadStream(path);
  try {
    const bytes = await openBytes(source);
    const { head, gzipped } = bytes;
    const isReadOnce = gzipped || (await isStream(path));
    if (head.toString("utf8", 0, 4) === "PAR1") {
      const { readParquet } = await import("./read-parquet.ts");
      yield* readParquet(name, isReadOnce ? bytes.all : undefined, options);
    } else if (isEvalArchive(head)) {
      const what = `${name}: a gzipped or piped log`;
      const whole = isReadOnce
        ? await bufferAll(bytes.all, what, "Pass the plain file.")
        : undefined;
      yield* jsonRows(evalSamples(name, whole), name, options, MAX_RECORD_LENGTH);
    } else if (head.toString("hex", 0, 4) === ZIP) {
      const { readWorkbook } = await import("./read-workbook.ts");
      const whole = await bufferAll(bytes.all, `${name}: a workbook`, "Save the sheet as CSV.");
      yield* readWorkbook(whole, name, options);
    } else {
      refuseForeign(head, name);
      const note = (encoding: string) => Object.assign(options.reading ?? {}, { encoding });
      yield* readText(textOf(bytes.all, name, options.encoding, note), name, options);
    }
  } catch (error) {
    throw explainFileError(error, name);
  } finally {
    source.destroy();
  }
}

async function* readText(
  chunks: AsyncIterable<string>,
  name: string,
  options: ReadOptions,
): AsyncGenerator<LoggedRow[]> {
  const { head, all } = await peek(chunks, 2 * MAX_ROW_LENGTH);
  const lines = head.join("").split(/\r\n?|\n/, 200);
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  const extension = /\.(\w+)(\.gz)?$/i.exec(name)?.[1]?.toLowerCase() ?? "";
  const form = jsonFormOf(filled, name, (keys) => findColumns(keys, options) !== undefined);
  if (form) {
    const limit = HOLDS_CONVERSATIONS.test(head.join("")) ? MAX_RECORD_LENGTH : MAX_ROW_LENGTH;
    return yield* jsonRows(jsonRecords(all, form, name, limit), name, options, limit);
  }
  const header = findHeader(lines, options);
  const tabular = ["csv", "tsv"].includes(extension) || options.textField !== undefined;
  // In plain text, "question" on a later line is a query and not a header.
  const opensFile = header && lines[header.line - 1]?.trim() === filled[0];
  const isWide = header !== undefined && header.names.filter(Boolean).length > 1;
  const hasKnownPair = header?.columns.id ?? header?.columns.time;
  if (header && (tabular || (isWide ? hasKnownPair || fitsLines(header, lines) : opensFile))) {
    return yield* readTable(splitLines(all, MAX_ROW_LENGTH), header, options);
  }
  const tabbed = filled.every((line) => line.includes("\t"));
  if (filled.length > 0 && (tabular || tabbed)) throw missingHeader(lines, name, options);
  for await (const batch of splitLines(all, MAX_ROW_LENGTH)) {
    const rows: LoggedRow[] = [];
    for (const { text, number: row } of batch) {
      if (text === undefined) rows.push(faultyRow(row, tooLong()));
      else if (text.trim() !== "") rows.push({ row, text: text.trim() });
    }
    yield rows;
  }
}
