import { draw, keyOf, mix } from "./chance.ts";
import type { Conditions } from "./conditions.ts";
import {
  between,
  KM_PER_DEGREE,
  kmBetween,
  lengthOf,
  offsetOf,
  type Point,
  pairsOf,
  RADIANS,
  shifted,
  wrapLon,
} from "./geo.ts";
import { cellOf, massOf, staysOn } from "./land.ts";
import { dayOf, HOUR, minuteOfDay } from "./local-time.ts";
import { stormsAt } from "./weather.ts";

/** Speeds are km/h in town and on the open road. `traffic` is how much of a jam it feels. */
export const MODES = {
  driving: { town: 30, open: 102, maxKm: 7_000, traffic: 1, tollPerKm: 0.06 },
  walking: { town: 4.8, open: 4.8, maxKm: 100, traffic: 0, tollPerKm: 0 },
  bicycling: { town: 15, open: 18, maxKm: 500, traffic: 0, tollPerKm: 0 },
  transit: { town: 20, open: 45, maxKm: 150, traffic: 0.3, tollPerKm: 0 },
  motorcycle: { town: 33, open: 95, maxKm: 7_000, traffic: 0.5, tollPerKm: 0.03 },
  truck: { town: 24, open: 75, maxKm: 7_000, traffic: 1, tollPerKm: 0.16 },
};
export type Mode = keyof typeof MODES;

/** What a preference does to the length, the open-road speed and the tolls. */
const PREFERENCES = {
  prefer_highways: { length: 1.04, speed: 1.08, tolls: 1.15 },
  avoid_highways: { length: 1.06, speed: 0.65, tolls: 0.1 },
  avoid_tolls: { length: 1.08, speed: 0.8, tolls: 0 },
  prefer_main_roads: { length: 1.02, speed: 0.92, tolls: 0.6 },
  "avoid_highways+avoid_tolls": { length: 1.1, speed: 0.62, tolls: 0 },
};
export type Preference = keyof typeof PREFERENCES;
const NO_PREFERENCE = { length: 1, speed: 1, tolls: 1 };

/** Roads have bends that are too small for a route's geometry to show. */
const WINDING = 1.15;
const TOWN_KM = 14;
const TRANSIT_WAIT_MINUTES = 8;
const RUSH_HOURS = [8 * HOUR, 17.5 * HOUR];
const RUSH_WIDTH_MINUTES = 75;

/** A way over land as a road: each long stretch is cut up, and bent where it stays on land. */
export function roadAlong(corners: Point[], variety: string, seed: number): Point[] {
  const stretches = pairsOf(corners).flatMap(([a, b]) => {
    const km = kmBetween(a, b);
    const parts = km < 0.2 ? 1 : Math.max(2, Math.ceil(km / 250));
    const [north, east] = offsetOf(b, a);
    const mass = massOf(cellOf(a));
    const key = mix(mix(seed, keyOf(variety)), cellOf(a) + cellOf(b));
    const straight = Array.from({ length: parts - 1 }, (_, at) => between(a, b, (at + 1) / parts));
    const bent = straight.map((point, at) => {
      const aside = (0.3 * (draw(key, at) - 0.5)) / parts;
      return shifted(point, aside * east, -aside * north);
    });
    const isDry = pairsOf([a, ...bent, b]).every(
      ([from, to]) => massOf(cellOf(from)) === mass && staysOn(mass, from, to),
    );
    return [...(isDry ? bent : straight), b];
  });
  return [...corners.slice(0, 1), ...stretches];
}

export interface Trip {
  km: number;
  /** In euros. */
  toll: number;
  /** The minutes that it takes at a level of congestion, from `congestionAt`. */
  minutes(congestion: number): number;
}

export function tripAlong(road: Point[], mode: Mode, preference?: Preference): Trip {
  const { town, open, traffic, tollPerKm } = MODES[mode];
  const style = preference && tollPerKm > 0 ? PREFERENCES[preference] : NO_PREFERENCE;
  const km = lengthOf(road) * WINDING * style.length;
  const [townKm, openKm] = [Math.min(km, TOWN_KM), Math.max(0, km - TOWN_KM)];
  const waiting = mode === "transit" ? TRANSIT_WAIT_MINUTES : 0;
  return {
    km,
    toll: openKm * tollPerKm * style.tolls,
    minutes(congestion) {
      const hours = (townKm / town) * (1 + traffic * congestion) + openKm / (open * style.speed);
      return Math.max(1, Math.round(waiting + HOUR * hours));
    },
  };
}

/** How much longer driving in town takes: up to 0.8 at a weekday's rush hour, and more in a storm. */
export function congestionAt(point: Point, zone: string, minute: number, conditions: Conditions) {
  const local = conditions.clock.format(minute, zone);
  // Day 0 was a Thursday.
  const isWeekend = [2, 3].includes(dayOf(local) % 7);
  const nearness = (peak: number) =>
    Math.exp(-(((minuteOfDay(local) - peak) / RUSH_WIDTH_MINUTES) ** 2));
  const rush = Math.max(...RUSH_HOURS.map(nearness)) * (isWeekend ? 0.15 : 0.8);
  return rush + (stormsAt(point, conditions)(minute) ? 0.7 : 0);
}

/** Gives where a road comes nearest to a point: how far off it is, and how far along, in km. */
export function rulerFor(road: Point[]): (point: Point) => { off: number; along: number } {
  const stretches = pairsOf(road).map(([a, b]) => ({ a, b, km: kmBetween(a, b) }));
  return (point) => {
    const best = { off: Infinity, along: 0 };
    const width = Math.cos(point.lat * RADIANS);
    let passed = 0;
    for (const { a, b, km } of stretches) {
      const [y, x] = [a.lat - point.lat, wrapLon(a.lon - point.lon) * width];
      const [north, east] = [b.lat - a.lat, wrapLon(b.lon - a.lon) * width];
      const share = Math.min(
        1,
        Math.max(0, -(y * north + x * east) / (north ** 2 + east ** 2 || 1)),
      );
      const off = KM_PER_DEGREE * Math.sqrt((y + share * north) ** 2 + (x + share * east) ** 2);
      if (off < best.off) {
        best.off = off;
        best.along = WINDING * (passed + share * km);
      }
      passed += km;
    }
    return best;
  };
}
