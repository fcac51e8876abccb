import { draw, mix } from "./chance.ts";
import type { Conditions } from "./conditions.ts";
import { pairsOf } from "./geo.ts";
import { DAY, dateOf, dayOf, HOUR, noonOf } from "./local-time.ts";

/** An airport or a station. */
export interface Stop {
  key: number;
  zone: string;
}

/** The service from one stop to another, which is the same every day. */
export interface Line {
  perDay: number;
  minutes: number;
  /** In euros, when bought well ahead. */
  fare: number;
  /** The number of the departure with this key. */
  numberOf(key: number): string;
}

/** Flights or trains: what runs, and what stops it. */
export interface Network<S extends Stop> {
  lineOf(from: S, to: S): Line | undefined;
  /** The least time to change. */
  changeMinutes: number;
  /** Why nothing can leave or reach a stop at a minute, if that is so. */
  blockAt(stop: S, minute: number): string | undefined;
}

export interface Leg<S> {
  number: string;
  from: S;
  to: S;
  departs: number;
  arrives: number;
  price: number;
  seats: number;
  /** Why it is cancelled, if it is. */
  cancelled?: string;
}

/** Departures are from 06:00 to 22:00, local time. */
const [FIRST_BEFORE_NOON, SERVICE_MINUTES] = [6 * HOUR, 16 * HOUR];
const MAX_CHANGE_MINUTES = DAY;

/** The departures from one stop to another on a local day, in order. */
export function legsOn<S extends Stop>(
  network: Network<S>,
  [from, to]: [S, S],
  day: number,
  { seed, now, clock, cancelled }: Conditions,
): Leg<S>[] {
  const line = network.lineOf(from, to);
  if (!line) return [];
  const first = noonOf(day, from.zone, clock) - FIRST_BEFORE_NOON;
  const lastMinuteMarkup = 1 + 0.6 / Math.max(1, 1 + day - Math.floor(now / DAY));
  return [...Array(line.perDay).keys()].map((slot) => {
    const key = mix(mix(mix(seed, from.key), to.key), slot);
    const departs =
      first + 5 * Math.floor(((slot + draw(key, 0)) * SERVICE_MINUTES) / line.perDay / 5);
    const arrives = departs + line.minutes;
    const number = line.numberOf(key);
    const isCalledOff =
      cancelled.size > 0 && (cancelled.has(number) || cancelled.has(`${number} ${dateOf(day)}`));
    return {
      number,
      from,
      to,
      departs,
      arrives,
      price: Math.round(line.fare * lastMinuteMarkup * (0.75 + 0.5 * draw(mix(key, day), 0))),
      seats: 1 + (mix(mix(key, day), 1) % 40),
      cancelled: isCalledOff
        ? "by the operator"
        : (network.blockAt(from, departs) ?? network.blockAt(to, arrives)),
    };
  });
}

/** The ways along some stops that start on a local day, each with its earliest onward legs. */
export function connections<S extends Stop>(
  network: Network<S>,
  stops: S[],
  day: number,
  conditions: Conditions,
): Leg<S>[][] {
  const [first, ...onward] = pairsOf(stops);
  if (!first) return [];
  const running = (hop: [S, S], on: number) =>
    legsOn(network, hop, on, conditions).filter(
      (leg) => !leg.cancelled && leg.departs > conditions.now,
    );
  let journeys = running(first, day).map((leg) => [leg]);
  for (const hop of onward) {
    const timetable = new Map<number, Leg<S>[]>();
    journeys = journeys.flatMap((legs) => {
      const arrived = legs.at(-1)?.arrives ?? 0;
      const today = dayOf(conditions.clock.format(arrived, hop[0].zone));
      for (const on of [today, today + 1]) {
        const offered = timetable.get(on) ?? running(hop, on);
        timetable.set(on, offered);
        const next = offered.find(({ departs }) => departs >= arrived + network.changeMinutes);
        if (next) return next.departs - arrived <= MAX_CHANGE_MINUTES ? [[...legs, next]] : [];
      }
      return [];
    });
  }
  // Of the journeys that end on the same leg, only the one that starts last is worth listing.
  const byEnd = new Map(journeys.map((legs) => [legs.at(-1), legs]));
  return [...byEnd.values()];
}

export function minutesOf<S>(legs: Leg<S>[]): number {
  return (legs.at(-1)?.arrives ?? 0) - (legs[0]?.departs ?? 0);
}
