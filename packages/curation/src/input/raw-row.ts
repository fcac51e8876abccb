import type { Json } from "@detour/core";

/** In characters, for a row with all its columns. A longer one is never held whole. */
export const MAX_ROW_LENGTH = 100_000;
/** How many earlier turns of the user's are kept beside each one. */
export const MAX_CONTEXT_TURNS = 6;
export const tooLong = (limit = MAX_ROW_LENGTH) => `the row is longer than ${limit} characters`;

/** A row as a file has it. One with a `fault` could not be read, and has no text. */
export interface RawRow {
  /** The line on which it starts, or its number in a JSON or Parquet file. From 1. */
  row: number;
  text: string;
  id?: string;
  time?: string;
  place?: string;
  /** What the user said before, in the same conversation. The latest comes last. */
  context?: string[];
  fault?: string;
}

/** A row with the columns that say whose words it holds. */
export interface LoggedRow extends RawRow {
  role?: string;
  conversation?: string;
  /** In Alpaca's form, where `text` is the input. */
  instruction?: string;
  /** A record of a trace or a harness, whose turns are still to be read. */
  record?: Json;
}

/** How a file was read. The readers fill it in as they find out. */
export interface Reading {
  column?: string;
  /** In place of a column, for a file of traces. */
  format?: string;
  /** What was left out of those, and how often. */
  notes?: Record<string, number>;
  encoding?: string;
  /** Rows of other speakers than the user. */
  skipped?: number;
}

export interface ReadOptions {
  textField?: string;
  /** Tried before the usual names, where `textField` would be tried in place of them. */
  preferredField?: string;
  idField?: string;
  encoding?: string;
  reading?: Reading;
}

export function faultyRow(row: number, fault: string): RawRow {
  return { row, text: "", fault };
}
