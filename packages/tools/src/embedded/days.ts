import { refuse } from "@detour/core";
import { MAX_DAYS_AHEAD } from "../specs.ts";
import type { Conditions } from "../world/conditions.ts";
import { dateOf, dayOf } from "../world/local-time.ts";

/** `count` local days from a date on. Days that are past or too far ahead are refused. */
export function daysFrom(date: string, count: number, zone: string, { now, clock }: Conditions) {
  const [first, today] = [dayOf(date), dayOf(clock.format(now, zone))];
  const last = today + MAX_DAYS_AHEAD;
  const range = `${dateOf(today)} (today there) to ${dateOf(last)}`;
  if (first < today || first > last) refuse(`date: ${date} is not from ${range}.`);
  if (first + count - 1 > last) refuse(`days: only ${range} can be listed. Ask for fewer.`);
  return Array.from({ length: count }, (_, at) => first + at);
}
