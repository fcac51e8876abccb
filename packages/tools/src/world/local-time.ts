import { type Clock, createClock, refuse } from "@detour/core";

export const HOUR = 60;
export const DAY = 24 * HOUR;
const MINUTE_MS = 60_000;

/** A clock whose minutes count from 1970. It remembers what it formats, so make one for each call. */
export function worldClock(): Clock {
  return createClock({ start: "1970-01-01T00:00:00Z", zone: "UTC" });
}

const twoDigits = (value: number) => (value < 10 ? `0${value}` : value);

/** The number of a date such as `2027-03-04`, in days from 1970. */
export function dayOf(date: string): number {
  const part = (from: number, to: number) => Number(date.slice(from, to));
  return Date.UTC(part(0, 4), part(5, 7) - 1, part(8, 10)) / MINUTE_MS / DAY;
}

export function dateOf(day: number): string {
  const at = new Date(day * DAY * MINUTE_MS);
  return `${at.getUTCFullYear()}-${twoDigits(at.getUTCMonth() + 1)}-${twoDigits(at.getUTCDate())}`;
}

/** The time of day, as `14:30`, of any number of minutes after a midnight. */
export function timeOfDay(minutes: number): string {
  const inDay = ((Math.round(minutes) % DAY) + DAY) % DAY;
  return `${twoDigits(Math.floor(inDay / HOUR))}:${twoDigits(inDay % HOUR)}`;
}

/** The minutes after midnight of a local time such as `2027-03-04 14:30`. */
export function minuteOfDay(local: string): number {
  return Number(local.slice(11, 13)) * HOUR + Number(local.slice(14, 16));
}

/** A local time as minutes from 1970, as if it were UTC. */
export function wallMinute(local: string): number {
  return dayOf(local) * DAY + minuteOfDay(local);
}

/** Noon of a local day. Clocks change at night, so the day's waking hours count from it. */
export function noonOf(day: number, zone: string, clock: Clock): number {
  const wall = day * DAY + 12 * HOUR;
  const offsetAt = (minute: number) => wallMinute(clock.format(minute, zone)) - minute;
  return wall - offsetAt(wall - offsetAt(wall));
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
