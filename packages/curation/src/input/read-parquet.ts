import { DetourError, InputError, messageOf } from "@detour/core";
import {
  type AsyncBuffer,
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { findColumns, missingColumn, pickRow } from "./columns.ts";
import { faultyRow, MAX_ROW_LENGTH, type RawRow, type ReadOptions, TOO_LONG } from "./raw-row.ts";

const MAX_BUFFERED_MIB = 256;

/** Parquet has its index at the end, so a stream of it must be held whole. */
async function bufferAll(bytes: AsyncIterable<Buffer>, name: string): Promise<AsyncBuffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= MAX_BUFFERED_MIB * 2 ** 20) continue;
    throw new InputError(
      `${name}: gzipped or piped Parquet may have ${MAX_BUFFERED_MIB} MiB at most. Pass the plain file.`,
    );
  }
  return new Uint8Array(Buffer.concat(chunks)).buffer;
}

/** Streams a Parquet file by row group: from `bytes` if given, and otherwise from the path. */
export async function* readParquet(
  name: string,
  bytes: AsyncIterable<Buffer> | undefined,
  options: ReadOptions,
): AsyncGenerator<RawRow[]> {
  const file = await (bytes ? bufferAll(bytes, name) : asyncBufferFromFile(name));
  try {
    const metadata = await parquetMetadataAsync(file);
    const header = parquetSchema(metadata).children.map(({ element }) => element.name);
    const found = findColumns(header, options);
    if (!found) throw missingColumn(name, header, options);
    const columns = header.filter((column) => Object.values(found).includes(column));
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
      yield records.map((record, at) => {
        const row = pickRow(rowStart + at + 1, found, (column) => record[column]);
        return row.text.length > MAX_ROW_LENGTH ? faultyRow(row.row, TOO_LONG) : row;
      });
      rowStart = rowEnd;
    }
  } catch (error) {
    if (error instanceof DetourError) throw error;
    throw new InputError(`${name}: the Parquet file is damaged or cut off (${messageOf(error)}).`);
  }
}
