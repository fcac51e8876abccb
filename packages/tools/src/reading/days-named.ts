import type { ParsedResult } from "chrono-node";
import { dateOf, dayOf } from "../world/local-time.ts";
import { chrono } from "./chrono.ts";
import { MARK } from "./vocabulary.ts";

/** When a request is for. */
export interface When {
  /** Each day that it may mean. */
  dates: string[];
  /** It names one day, in a way that has one reading. */
  isSure: boolean;
  /** It names a time, or a part of the day. */
  hasTimeOfDay: boolean;
  hasClock: boolean;
}

const WEEK = 7;
/** "The 9th" and "9th of this month", which the library reads only with a month's name. */
const ORDINAL =
  /\b(?:the )?(\d\d?)(?:st|nd|rd|th)(?: of (this|next) month)?\b(?! (?:of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|st\b|street|ave))(?<!(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.? (?:the )?\w+)/gi;
const PART_OF_DAY = /morning|noon|evening|night|[上中下]午|[早晚]/i;
const STRETCH = /week(?!day)|next \w+ days|month|year|周末|个月/i;
const NOT_A_DAY =
  /^(?:sun|sat|may|march|for .*|(?:the|a|an|one) (?:day|night|second|minute|hour))$/i;

/** 1970 began on a Thursday. Sunday is 0. */
const weekdayOf = (day: number) => (day + 4) % WEEK;

function withMonthNames(text: string, today: string): string {
  return text
    .replace(/\b(?:the )?day after tomorrow\b/gi, "in 2 days")
    .replace(ORDINAL, (_, date, which) => {
      const isNext = which ? which === "next" : Number(date) < Number(today.slice(8));
      const first = dateOf(dayOf(`${today.slice(0, 8)}01`) + (isNext ? 31 : 0));
      return `${first.slice(0, 8)}${date.padStart(2, "0")}`;
    });
}

/** People do not agree on "next Friday", or on "Friday" when it is said on one. */
function weekdayReadings(phrase: string, weekday: number, today: number): number[] {
  const coming = today + ((weekday - weekdayOf(today) + WEEK) % WEEK);
  const monday = today - ((weekdayOf(today) + 6) % WEEK);
  const inWeek = monday + ((weekday + 6) % WEEK);
  if (/next week|下/i.test(phrase)) return [inWeek + WEEK];
  if (/this week|[这本]/i.test(phrase)) return [inWeek];
  if (/next/i.test(phrase)) return [coming === today ? today + WEEK : coming, inWeek + WEEK];
  return coming === today ? [today, today + WEEK] : [coming];
}

function readingsOf({ start, end, text }: ParsedResult, today: number): number[] {
  const dayIn = (parts: typeof start) =>
    Date.UTC(parts.get("year") ?? 0, (parts.get("month") ?? 1) - 1, parts.get("day") ?? 1) / 864e5;
  const isWeekday = start.isCertain("weekday") && !/weekend|\d(?:st|nd|rd|th)|last/i.test(text);
  if (isWeekday && !end) return weekdayReadings(text, start.get("weekday") ?? 0, today);
  const first = dayIn(start);
  const around = (from: number, count: number) =>
    Array.from({ length: count }, (_, at) => from + at);
  if (end) return around(first, Math.max(1, Math.min(31, dayIn(end) - first + 1)));
  if (/weekend|周末/i.test(text)) return around(first - 1, 3);
  return STRETCH.test(text) && !/^in /i.test(text)
    ? around(first - WEEK + 1, 2 * WEEK - 1)
    : [first];
}

/** The days that a text names, and the text without them. `now` is as `2027-03-04 14:30`. */
export function daysNamed(written: string, now: string): { when?: When; rest: string } {
  const text = withMonthNames(written, now.slice(0, 10));
  // The library counts in the machine's zone, so it is given the user's clock as if it were that.
  const reference = new Date(now.replace(" ", "T"));
  const parser = /\p{sc=Han}/u.test(text) ? chrono().zh.hans.casual : chrono().en.casual;
  const found = parser
    .parse(text, reference, { forwardDate: true })
    .filter(
      (one) => !NOT_A_DAY.test(one.text) && !/^[\d.-]+分?$(?<!\d{4}-\d\d-\d\d)/.test(one.text),
    );
  if (found.length === 0) return { rest: text };
  const isClock = ({ start, text }: ParsedResult) =>
    !start.isCertain("day") &&
    !start.isCertain("weekday") &&
    (start.isCertain("hour") || PART_OF_DAY.test(text));
  const days = found.every(isClock) ? found : found.filter((one) => !isClock(one));
  const dates = [...new Set(days.flatMap((one) => readingsOf(one, dayOf(now))))].map(dateOf);
  const isMonth = days.some(({ start }) => start.isCertain("month") && !start.isCertain("day"));
  const hasClock = found.some(
    ({ start, text }) =>
      start.isCertain("hour") && /\d|noon|点/.test(text) && !/afternoon/.test(text),
  );
  const hasTimeOfDay = hasClock || found.some(({ text }) => PART_OF_DAY.test(text));
  const rest = found.reduce((left, one) => left.replace(one.text, MARK), text);
  return { when: { dates, isSure: dates.length === 1 && !isMonth, hasTimeOfDay, hasClock }, rest };
}
