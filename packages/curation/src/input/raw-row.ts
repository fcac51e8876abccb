/** In characters, for a row with all its columns. A longer one is never held whole. */
export const MAX_ROW_LENGTH = 100_000;
export const TOO_LONG = `the row is longer than ${MAX_ROW_LENGTH} characters`;

/** A row as a file has it. One with a `fault` could not be read, and has no text. */
export interface RawRow {
  /** The line on which it starts, or its number in a JSON or Parquet file. From 1. */
  row: number;
  text: string;
  id?: string;
  time?: string;
  place?: string;
  fault?: string;
}

export interface ReadOptions {
  textField?: string;
  /** Tried before the usual names, where `textField` would be tried in place of them. */
  preferredField?: string;
  idField?: string;
  encoding?: string;
}

export function faultyRow(row: number, fault: string): RawRow {
  return { row, text: "", fault };
}
