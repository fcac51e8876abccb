import type { ParsedResult } from "chrono-node";
import { dateOf, dayOf } from "../world/local-time.ts";
import { chrono } from "./chrono.ts";
import { numberOf } from "./limits.ts";
import { MARK } from "./vocabulary.ts";

/** When a request is for. */
export interface When {
  /** Each day that it may mean. */
  dates: string[];
  /** It names one day, in a way that has one reading. */
  isSure: boolean;
  /** It names several days in a row, as "this weekend" does. */
  isStretch: boolean;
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
const SEVERAL_DAYS =
  /\b(?:(?:this |the |a )?(?:coming |next )?weekend|(?:this|next|the coming) week|the rest of the week|(?:the )?(?:next|coming) (?:\w+|couple of) days)\b|(?:[这本下]个?)?周末|(?:未来|接下来|这)[\d两三四五六七几]天|(?:未来|接下来)一周|[这本下]周/i;
const WEEKDAY = /(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:周|星期|礼拜)[一二三四五六日天]/i;
/** The library is slow, and finds nothing in one with none of these. */
const MAY_BE_DATED =
  /\d|day|night|morning|noon|evening|week|month|year|hour|minute|\b(?:now|tom|tmr|mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|[天日周期拜早晚午月号点夜]|现在/i;
/** The library takes a bare length of time, such as "4 hours", for the moment when it is over. */
const NOT_A_DAY =
  /^(?:sun|sat|may|march|night|for .*|(?:the|a|an|one) (?:day|night|second|minute|hour)|(?!in |next ).*\b(?:\d+ ?)?(?:hour|hr|min|minute|year)s?|.*(?:小时|分钟))$/i;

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

const run = (from: number, count: number) => Array.from({ length: count }, (_, at) => from + at);

/** The days of a weekend, a week or the next few days, which the library takes for one day. */
function stretchOf(phrase: string, today: number): number[] {
  const sunday = today + ((WEEK - weekdayOf(today)) % WEEK);
  const isNext = /next|下/i.test(phrase);
  if (/days|天/i.test(phrase)) {
    const count = /few|几/i.test(phrase)
      ? "3"
      : /couple/i.test(phrase)
        ? "2"
        : /(\w+|.)(?: days|天)/i.exec(phrase)?.[1];
    return run(today + Number(!phrase.startsWith("这")), numberOf(count ?? ""));
  }
  const length = /weekend|末/i.test(phrase) ? 2 : WEEK;
  if (/coming week$|一周/i.test(phrase)) return run(today + 1, WEEK);
  return run(sunday + (isNext ? WEEK : 0) - length + 1, length).filter((day) => day >= today);
}

function readingsOf({ start, end, text }: ParsedResult, today: number): number[] {
  const dayIn = (parts: typeof start) =>
    Date.UTC(parts.get("year") ?? 0, (parts.get("month") ?? 1) - 1, parts.get("day") ?? 1) / 864e5;
  const isWeekday = start.isCertain("weekday") && !/weekend|\d(?:st|nd|rd|th)|last/i.test(text);
  if (isWeekday && !end) return weekdayReadings(text, start.get("weekday") ?? 0, today);
  const first = dayIn(start);
  if (end) return run(first, Math.max(1, Math.min(31, dayIn(end) - first + 1)));
  if (/weekend|周末/i.test(text)) return run(first - 1, 3);
  return STRETCH.test(text) && !/^in /i.test(text) ? run(first - WEEK + 1, 2 * WEEK - 1) : [first];
}

/** The days that a text names, and the text without them. `now` is as `2027-03-04 14:30`. */
export function daysNamed(written: string, now: string): { when?: When; rest: string } {
  const text = withMonthNames(written, now.slice(0, 10));
  const [stretch] = (!WEEKDAY.test(text) && SEVERAL_DAYS.exec(text)) || [];
  if (stretch) {
    const dates = stretchOf(stretch, dayOf(now)).map(dateOf);
    const { when: other, rest } = daysNamed(text.replace(stretch, MARK), now);
    // On a weekday, "next weekend" may be the one that is coming.
    const isVague = /next weekend/i.test(stretch) && weekdayOf(dayOf(now)) % 6 !== 0;
    const isStretch = dates.length > 1 && !other && !isVague;
    return {
      when: { dates, isSure: false, isStretch, hasTimeOfDay: false, hasClock: false },
      rest,
    };
  }
  if (!MAY_BE_DATED.test(text)) return { rest: text };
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
    /^(?:[早晚]上|[上中下]午|傍晚|早晨)/.test(text) ||
    (!start.isCertain("day") &&
      !start.isCertain("weekday") &&
      (start.isCertain("hour") || PART_OF_DAY.test(text)));
  const days = found.every(isClock) ? found : found.filter((one) => !isClock(one));
  const dates = [...new Set(days.flatMap((one) => readingsOf(one, dayOf(now))))].map(dateOf);
  const isMonth = days.some(({ start }) => start.isCertain("month") && !start.isCertain("day"));
  const hasClock = found.some(
    ({ start, text }) =>
      start.isCertain("hour") && /\d|noon|点/.test(text) && !/afternoon/.test(text),
  );
  const hasTimeOfDay = hasClock || found.some(({ text }) => PART_OF_DAY.test(text));
  const rest = found.reduce((left, one) => left.replace(one.text, MARK), text);
  const isSure = dates.length === 1 && !isMonth;
  const isInRow = dates.every((date, at) => dayOf(date) === dayOf(dates[0] ?? "") + at);
  const isStretch = dates.length > 1 && isInRow && !days.some(({ text }) => STRETCH.test(text));
  return { when: { dates, isSure, isStretch, hasTimeOfDay, hasClock }, rest };
}
