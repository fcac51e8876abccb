import { DAY, worldClock } from "../world/local-time.ts";
import { chrono } from "./chrono.ts";

export type DateOrder = "dmy" | "mdy";

const MINUTE_MS = 60_000;
/** Seconds, milliseconds, microseconds or nanoseconds from 1970, told apart by their digits. */
const EPOCH = /^(\d{10})(?:\d{3}){0,3}(?:\.\d+)?$/;
/** A spreadsheet's days from 1900, where a cell has lost its format. */
const SERIAL = /^[3-6]\d{4}(?:\.\d+)?$/;
const SERIAL_OF_1970 = 25_569;
const SLASHED = /^(\d\d?)[/-](\d\d?)[/-]\d\d/;
const DOTTED = /^\d\d?\.\d\d?\.\d\d/;

/** Spellings that the library does not take, and the same in one that it does. */
const RESPELLINGS: [RegExp, string][] = [
  [/^(\d{4})(\d\d)(\d\d)(?:[T ]?(\d\d)(\d\d)(\d\d)?)?(?=Z?$)/, "$1-$2-$3 $4:$5"],
  [/ :$/, ""],
  [/(:\d\d:\d\d)[.,]\d+/, "$1"],
  [/^(\d{4})[年./](\d\d?)[月./](\d\d?)日?/, "$1-$2-$3 "],
  [/(:\d\d[+-]\d\d)$/, "$1:00"],
  [/(\d)Z$/, "$1 UTC"],
];

/** Whether the day and the month of a date such as 3/4/2027 could be swapped. */
export function isAmbiguousDate(text: string): boolean {
  const [, first, second] = SLASHED.exec(text.trim()) ?? [];
  return Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second);
}

const iso = (minute: number) => new Date(minute * MINUTE_MS).toISOString().replace(".000", "");

function fromWallClock(minute: number, zone: string): string | undefined {
  const instant = worldClock().parse(iso(minute).slice(0, 16), zone);
  return instant === undefined ? undefined : iso(instant);
}

/**
 * A log's time as an instant in UTC, to the minute. One with no offset is local to `zone`, and a
 * date with no time is its noon. It gives nothing for one that is unreadable or ambiguous.
 */
export function readTimestamp(written: string, zone: string, order?: DateOrder) {
  const trimmed = written.trim();
  const seconds = EPOCH.exec(trimmed)?.[1];
  if (seconds) return iso(Math.floor(Number(seconds) / 60));
  if (SERIAL.test(trimmed)) {
    return fromWallClock(Math.round((Number(trimmed) - SERIAL_OF_1970) * DAY), zone);
  }
  if (trimmed === "" || (!order && isAmbiguousDate(trimmed))) return undefined;
  const text = RESPELLINGS.reduce((left, [form, plain]) => left.replace(form, plain), trimmed);
  const isDayFirst = DOTTED.test(text) || order === "dmy";
  const [found] = (isDayFirst ? chrono().en.GB : chrono().en.casual).parse(text, new Date(0));
  // A year in the text tells a timestamp from "yesterday", which has no fixed meaning.
  if (!found?.start.isCertain("day") || !/\d{4}|[/.-]\d\d\b/.test(found.text)) return undefined;
  const { start } = found;
  if (!start.isCertain("year") || /\d/.test(text.replace(found.text, ""))) return undefined;
  const [year, month, day, hour, minute] = (
    ["year", "month", "day", "hour", "minute"] as const
  ).map((part) => start.get(part) ?? 0);
  const wall = Date.UTC(year ?? 0, (month ?? 1) - 1, day, hour, minute) / MINUTE_MS;
  if (!start.isCertain("timezoneOffset")) return fromWallClock(wall, zone);
  return iso(wall - (start.get("timezoneOffset") ?? 0));
}
