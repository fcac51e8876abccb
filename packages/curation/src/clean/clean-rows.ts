import type { RawRow } from "../input/raw-row.ts";
import type { Row } from "../parts/row.ts";
import type { PartWriter } from "../parts/write-part.ts";
import { isJunk } from "./is-junk.ts";
import { normalise } from "./normalise.ts";
import { redact } from "./redact.ts";

/** In characters. Anything longer is a pasted document. */
export const MAX_QUERY_LENGTH = 2000;
const EXCERPT_LENGTH = 200;

export interface CleanJob {
  kind: "clean";
  rows: (RawRow & { file: number })[];
  /** How many rows of the run come before these. */
  before: number;
}

export function cleanText(text: string): string {
  return redact(normalise(text));
}

export function cleanRows({ rows, before }: CleanJob, writer: PartWriter): void {
  rows.forEach((raw, at) => {
    const text = cleanText(raw.text.slice(0, 4 * MAX_QUERY_LENGTH));
    const id = raw.id ?? `q${before + at + 1}`;
    const row: Row = { id, text, file: raw.file, row: raw.row, count: 1 };
    if (raw.time) row.time = raw.time;
    if (raw.place) row.place = cleanText(raw.place);
    if (raw.fault) writer.drop(row, "unreadable", { detail: raw.fault });
    else if (text.length > MAX_QUERY_LENGTH || raw.text.length > 4 * MAX_QUERY_LENGTH) {
      writer.drop({ ...row, text: text.slice(0, EXCERPT_LENGTH) }, "too-long");
    } else if (text === "") writer.drop(row, "empty");
    else if (isJunk(text)) writer.drop(row, "junk");
    else writer.keep(row);
  });
}
