import { secretHider, withoutSecrets } from "@detour/core";
import { MAX_ROW_LENGTH, type RawRow } from "../input/raw-row.ts";
import type { Row } from "../parts/row.ts";
import type { PartWriter } from "../parts/write-part.ts";
import { isJunk } from "./is-junk.ts";
import { isSafeId } from "./is-safe-id.ts";
import { normalise } from "./normalise.ts";
import { redact } from "./redact.ts";

/** In characters. Anything longer is a pasted document. */
export const MAX_QUERY_LENGTH = 2000;
/** For a query that is too long, a time and a place. */
const EXCERPT_LENGTH = 200;
/** A date in digits, or an epoch number, which may look like a phone or a card. */
const PLAIN_TIME =
  /^(?:(?:\d{4}|\d\d?)[-./]\d\d?[-./][\dTZ :.+-]{1,32}|[12]\d{9}(?:\d{2,9})?(?:\.\d+)?)$/;

/** Rows go to a thread column by column, since lists are copied far quicker than objects. */
type Columns = { [Key in keyof Required<RawRow>]: RawRow[Key][] } & { file: number[] };

export function emptyColumns(): Columns {
  return { file: [], row: [], text: [], id: [], time: [], place: [], context: [], fault: [] };
}

export function addRow(columns: Columns, file: number, raw: RawRow, id: string): void {
  columns.file.push(file);
  columns.row.push(raw.row);
  columns.text.push(raw.text);
  columns.id.push(id);
  columns.time.push(raw.time);
  columns.place.push(raw.place);
  columns.context.push(raw.context);
  columns.fault.push(raw.fault);
}

export interface CleanJob {
  kind: "clean";
  rows: Columns;
  /** How many rows of the run come before these. */
  before: number;
}

/** Cut a text only after this, since half of a secret matches no pattern. */
export function cleanText(text: string, hide = withoutSecrets): string {
  return redact(normalise(text.slice(0, MAX_ROW_LENGTH)), hide);
}

export function cleanRows({ rows, before }: CleanJob, writer: PartWriter): void {
  const hide = secretHider();
  const clean = (text: string, most?: number) => cleanText(text, hide).slice(0, most);
  rows.text.forEach((raw, at) => {
    const [text, id = ""] = [clean(raw), rows.id[at]];
    const [time, place, fault] = [rows.time[at], rows.place[at], rows.fault[at]];
    const row: Row = {
      // A stand-in is the row's number and no hash, which anyone could match to a list of phones.
      id: isSafeId(id, hide) ? id : `redacted-${before + at + 1}`,
      text,
      file: rows.file[at] ?? 0,
      row: rows.row[at] ?? 0,
      count: 1,
      time: time && (PLAIN_TIME.test(time) ? time : clean(time, EXCERPT_LENGTH)),
      place: place && clean(place, EXCERPT_LENGTH),
      context: rows.context[at]?.map((turn) => clean(turn, MAX_QUERY_LENGTH)),
    };
    if (fault) writer.drop(row, "unreadable", { detail: fault });
    else if (text.length > MAX_QUERY_LENGTH || raw.length > 4 * MAX_QUERY_LENGTH) {
      writer.drop({ ...row, text: text.slice(0, EXCERPT_LENGTH) }, "too-long");
    } else if (text === "") writer.drop(row, "empty");
    else if (isJunk(text)) writer.drop(row, "junk");
    else writer.keep(row);
  });
}
