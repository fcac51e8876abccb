import {
  InputError,
  isJsonObject,
  type Json,
  type JsonObject,
  type JsonRecord,
  LIST_KEYS,
  messagesIn,
  parseLoosely,
  wrapperKeyOf,
} from "@detour/core";
import { type Columns, findColumns, missingColumn, pickRows } from "./columns.ts";
import { faultyRow, type LoggedRow, type ReadOptions, tooLong } from "./raw-row.ts";

/** A file whose first records all lack a text column has none. */
const RECORDS_TRIED = 100;
const MAX_SHAPES_KEPT = 1000;
const MAX_WRAPPERS = 4;
const REQUEST = /\.messages$/;

/** Turns the JSON records of one file into rows. Records may differ in their keys. */
export async function* jsonRows(
  batches: AsyncIterable<JsonRecord[]>,
  name: string,
  options: ReadOptions,
  limit: number,
): AsyncGenerator<LoggedRow[]> {
  const shapes = new Map<string, Columns | undefined>();
  const nested = [options.textField, options.idField].some((field) => field?.includes("."));
  const misses: Error[] = [];
  let found = false;

  function fromObject(record: JsonObject, row: number, depth = 0): LoggedRow[] {
    const keys = Object.keys(record);
    const shape = keys.join("\n");
    if (shapes.size > MAX_SHAPES_KEPT) shapes.clear();
    if (!shapes.has(shape)) shapes.set(shape, findColumns(keys, options));
    const columns = shapes.get(shape);
    // A `body` that is an object is a request, with its text somewhere inside.
    const isRequest = columns?.text === "body" && isJsonObject(record.body);
    found ||= columns !== undefined && !isRequest;
    if (columns && !isRequest)
      return pickRows(row, columns, (column) => record[column], options, record);
    const key = depth < MAX_WRAPPERS ? wrapperKeyOf(record) : undefined;
    const inside = key === undefined ? [] : [record[key]].flat().filter(isJsonObject);
    if (options.textField === undefined) {
      // A gateway or a batch file keeps the messages inside the request.
      const inner = Object.entries(flatten(record)).find(([path]) => REQUEST.test(path));
      if (inner && !("messages" in record))
        return fromObject({ ...record, messages: inner[1] }, row, depth);
    }
    if (inside.length > 0) return inside.flatMap((one) => fromObject(one, row, depth + 1));
    if (!found && misses.push(missingColumn(`${name}:${row}`, keys, options)) >= RECORDS_TRIED)
      throw misses[0];
    return [faultyRow(row, "a column that other rows have is missing")];
  }

  function parse({ text, number: row, isBare }: JsonRecord): LoggedRow[] {
    if (text === undefined) return [faultyRow(row, tooLong(limit))];
    let value: Json;
    try {
      value = parseLoosely(text);
    } catch {
      // The parser's own message quotes the row, which has not been redacted.
      return [faultyRow(row, "not valid JSON")];
    }
    if (typeof value === "string") return [{ row, text: value }];
    if (Array.isArray(value) && messagesIn(value)) return fromObject({ messages: value }, row);
    if (!isJsonObject(value)) return [faultyRow(row, "not an object or a string")];
    // Its rows may be under a key that is not known, with a title beside them that is no query.
    if (isBare && !isWhole(value)) {
      throw new InputError(
        `${name}: no list of rows. Make the document a list, or put the list under one of these keys: ${LIST_KEYS.join(", ")}.`,
      );
    }
    return fromObject(nested ? flatten(value) : value, row);
  }

  function isWhole(document: JsonObject): boolean {
    const columns = findColumns(Object.keys(document), options);
    return !!(columns?.record ?? wrapperKeyOf(document) ?? messagesIn(document));
  }

  for await (const batch of batches) {
    const rows: LoggedRow[] = [];
    for (const record of batch) for (const row of parse(record)) rows.push(row);
    yield rows;
  }
  if (!found && misses[0]) throw misses[0];
}

/** Adds a key such as `request.text` for each field of an object's objects, four levels down. */
function flatten(record: JsonObject, levels = 4): JsonObject {
  const inner = Object.entries(record).flatMap(([key, value]) =>
    isJsonObject(value) && levels > 0
      ? Object.entries(flatten(value, levels - 1)).map(([path, leaf]) => [`${key}.${path}`, leaf])
      : [],
  );
  return { ...record, ...Object.fromEntries(inner) };
}
