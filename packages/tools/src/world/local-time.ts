import { type Clock, createClock, refuse } from "@detour/core";

export const HOUR = 60;
export const DAY = 24 * HOUR;
const MINUTE_MS = 60_000;

/** A clock whose minutes count from 1970. It remembers what it formats, so make one for each call. */
export function worldClock(): Clock {
  return createClock({ start: "1970-01-01T00:00:00Z", zone: "UTC" });
}

/** The number of a date such as `2027-03-04`, in days from 1970. */
export function dayOf(date: string): number {
  return Date.parse(`${date.slice(0, 10)}T00:00:00Z`) / MINUTE_MS / DAY;
}

export function dateOf(day: number): string {
  return new Date(day * DAY * MINUTE_MS).toISOString().slice(0, 10);
}

/** The time of day, as `14:30`, of any number of minutes after a midnight. */
export function timeOfDay(minutes: number): string {
  const inDay = ((Math.round(minutes) % DAY) + DAY) % DAY;
  return `${String(Math.floor(inDay / HOUR)).padStart(2, "0")}:${String(inDay % HOUR).padStart(2, "0")}`;
}

/** The minutes after midnight of a local time such as `2027-03-04 14:30`. */
export function minuteOfDay(local: string): number {
  return Number(local.slice(11, 13)) * HOUR + Number(local.slice(14, 16));
}

/** Noon of a local day. Clocks change at night, so the day's waking hours count from it. */
export function noonOf(day: number, zone: string, clock: Clock): number {
  return clock.parse(`${dateOf(day)} 12:00`, zone) ?? day * DAY + 12 * HOUR;
}

/** A time that an agent wrote: local, with a date or for today, or ISO 8601 with an offset. */
export function readTime(text: string, zone: string, at: { now: number; clock: Clock }): number {
  const now = at.clock.format(at.now, zone);
  const minute = /T.*(Z|[+-]\d\d:\d\d)$/.test(text)
    ? Math.floor(Date.parse(text) / MINUTE_MS)
    : at.clock.parse(/^\d\d?:\d\d$/.test(text) ? `${now.slice(0, 10)} ${text}` : text, zone);
  if (minute !== undefined && !Number.isNaN(minute)) return minute;
  return refuse(`There is no time ${JSON.stringify(text)} in ${zone}. Write it like ${now}.`);
}
