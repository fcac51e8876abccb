import { bufferAll, DetourError, InputError, messageOf } from "@detour/core";
import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { findColumns, missingColumn, pickRows } from "./columns.ts";
import { faultyRow, type LoggedRow, MAX_ROW_LENGTH, type ReadOptions, tooLong } from "./raw-row.ts";

/** Streams a Parquet file by row group: from `bytes` if given, and otherwise from the path. */
export async function* readParquet(
  name: string,
  bytes: AsyncIterable<Buffer> | undefined,
  options: ReadOptions,
): AsyncGenerator<LoggedRow[]> {
  const whole =
    bytes && (await bufferAll(bytes, `${name}: gzipped or piped Parquet`, "Pass the plain file."));
  const file = whole ? new Uint8Array(whole).buffer : await asyncBufferFromFile(name);
  try {
    const metadata = await parquetMetadataAsync(file);
    const header = parquetSchema(metadata).children.map(({ element }) => element.name);
    const found = findColumns(header, options);
    if (!found) throw missingColumn(name, header, options);
    const columns = header.filter((column) => Object.values(found).flat().includes(column));
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      const records = await parquetReadObjects({
        file,
        metadata,
        columns,
        rowStart,
        rowEnd,
        compressors,
      });
      yield records
        .flatMap((record, at) =>
          pickRows(rowStart + at + 1, found, (column) => record[column], options),
        )
        .map((row) => (row.text.length > MAX_ROW_LENGTH ? faultyRow(row.row, tooLong()) : row));
      rowStart = rowEnd;
    }
  } catch (error) {
    if (error instanceof DetourError) throw error;
    throw new InputError(`${name}: the Parquet file is damaged or cut off (${messageOf(error)}).`);
  }
}
