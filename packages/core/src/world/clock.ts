import { tzOffset } from "@date-fns/tz";
import { LRUCache } from "lru-cache";
import { z } from "zod";

const MINUTE_MS = 60_000;
const DAY_MINUTES = 1_440;
const LOCAL_TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d?):(\d\d)(?::00)?$/;

/** An instant as data tools write it, read as UTC, so that one instant has one spelling. */
const instantSchema = z
  .string()
  .transform((text) => text.replace(" ", "T").replace(/([+-]\d\d)(\d\d)$/, "$1:$2"))
  .pipe(z.iso.datetime({ offset: true, error: "not a time such as 2027-03-04T09:00:00+01:00" }))
  .transform((text) => new Date(text).toISOString().replace(".000", ""));

/** When and where a task starts. Every other time in it counts minutes from `start`. */
export const taskTimeSchema = z.strictObject({
  start: instantSchema,
  zone: z.string().refine((zone) => !Number.isNaN(tzOffset(zone, new Date(0))), {
    error: "not an IANA time zone, such as Europe/Paris",
  }),
});
export type TaskTime = z.infer<typeof taskTimeSchema>;

/** Converts between a task's minutes and local times. It never reads the wall clock. */
export interface Clock {
  /** As `2027-03-04 14:30`, in the task's zone unless another is given. */
  format(minute: number, zone?: string): string;
  /** The minute of a local time in that form, or `undefined` if there is no such time. */
  parse(text: string, zone?: string): number | undefined;
}

// Asking Intl costs more than a tool call does, so it is asked by the day, and the answers kept.
const midnightOffsets = new LRUCache<string, Map<number, number>>({ max: 1_000 });
const MAX_DAYS_KEPT = 2_000;

function offsetAtMidnight(zone: string, day: number): number {
  let days = midnightOffsets.get(zone);
  const known = days?.get(day);
  if (known !== undefined) return known;
  if (!days || days.size >= MAX_DAYS_KEPT) days = new Map();
  const offset = tzOffset(zone, new Date(day * DAY_MINUTES * MINUTE_MS));
  midnightOffsets.set(zone, days.set(day, offset));
  return offset;
}

function offsetAt(zone: string, epochMinute: number): number {
  const day = Math.floor(epochMinute / DAY_MINUTES);
  const offset = offsetAtMidnight(zone, day);
  const steady = offset === offsetAtMidnight(zone, day + 1);
  return steady ? offset : tzOffset(zone, new Date(epochMinute * MINUTE_MS));
}

const twoDigits = (value: number) => (value < 10 ? `0${value}` : value);

function textOf(localMinute: number): string {
  const at = new Date(localMinute * MINUTE_MS);
  const date = `${at.getUTCFullYear()}-${twoDigits(at.getUTCMonth() + 1)}-${twoDigits(at.getUTCDate())}`;
  return `${date} ${twoDigits(at.getUTCHours())}:${twoDigits(at.getUTCMinutes())}`;
}

export function createClock(time: TaskTime): Clock {
  const start = Date.parse(time.start) / MINUTE_MS;
  const formatted = new Map<number, string>();

  function format(minute: number, zone = time.zone): string {
    const local = start + minute + offsetAt(zone, start + minute);
    const text = formatted.get(local) ?? textOf(local);
    formatted.set(local, text);
    return text;
  }

  function parse(text: string, zone = time.zone): number | undefined {
    const [, date, hours = "", minutes] = LOCAL_TIME.exec(text.trim()) ?? [];
    const written = `${date} ${hours.padStart(2, "0")}:${minutes}`;
    const local = Date.parse(`${written.replace(" ", "T")}Z`) / MINUTE_MS;
    if (Number.isNaN(local)) return undefined;
    return [-DAY_MINUTES, DAY_MINUTES]
      .map((shift) => local - offsetAt(zone, local + shift) - start)
      .find((minute) => format(minute, zone) === written);
  }

  return { format, parse };
}
