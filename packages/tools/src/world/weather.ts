import { draw, mix } from "./chance.ts";
import type { Conditions, Storm } from "./conditions.ts";
import { kmBetween, type Point, RADIANS } from "./geo.ts";
import { DAY, HOUR } from "./local-time.ts";

const YEAR_DAYS = 365.2425;
/** The day of the year on which the north is warmest. */
const MIDSUMMER = 200;
const DEGREES_PER_METRE = 0.005;
const WAVES = 5;
const [RAIN_AT, STORM_AT] = [0.85, 2.15];

/** The weather of one hour. */
export interface Weather {
  celsius: number;
  windKmh: number;
  /** Millimetres in the hour. */
  precipitation: number;
  humidity: number;
  condition: "clear" | "partly cloudy" | "overcast" | "rain" | "snow" | "storm";
}

/**
 * A smooth field over the globe and over time, with mean 0 and deviation 1: the sum of a few plane
 * waves through the Earth, thousands of km and days long. It has no seam at the date line.
 */
function fieldAt({ lat, lon }: Point, key: number): (minute: number) => number {
  const flat = Math.cos(lat * RADIANS);
  const [x, y] = [flat * Math.cos(lon * RADIANS), flat * Math.sin(lon * RADIANS)];
  const z = Math.sin(lat * RADIANS);
  const waves: { phase: number; rate: number }[] = [];
  for (let wave = 0; wave < WAVES; wave++) {
    const own = mix(key, wave);
    const along = x * (draw(own, 0) - 0.5) + y * (draw(own, 1) - 0.5) + z * (draw(own, 2) - 0.5);
    const rate = (2 * Math.PI) / (DAY * (2 + 6 * draw(own, 3)));
    waves.push({ phase: 30 * along + 2 * Math.PI * draw(own, 4), rate });
  }
  return (minute) => {
    let sum = 0;
    for (const { phase, rate } of waves) sum += Math.sin(phase + rate * minute);
    return sum * Math.sqrt(2 / WAVES);
  };
}

const stormsOver = (point: Point, storms: readonly Storm[]) =>
  storms.filter((storm) => kmBetween(point, storm) <= storm.radiusKm);

/** How unsettled a point is. It changes on the hour, so that a storm is the same to every tool. */
function unrestAt(point: Point, { seed, storms }: Conditions): (minute: number) => number {
  const field = fieldAt(point, mix(seed, 1));
  const forced = stormsOver(point, storms);
  return (minute) => {
    const hour = HOUR * Math.floor(minute / HOUR);
    const isForced = forced.some(({ from, until }) => from < hour + HOUR && hour < until);
    return isForced ? STORM_AT + 0.3 : field(hour);
  };
}

/** Gives whether a storm is over a point at a minute. */
export function stormsAt(point: Point, conditions: Conditions): (minute: number) => boolean {
  const unrest = unrestAt(point, conditions);
  return (minute) => unrest(minute) >= STORM_AT;
}

/** The usual temperature at a minute: by latitude, season, elevation and the sun's hour. */
function usualCelsius({ lat, lon }: Point, elevation: number, minute: number): number {
  const away = Math.abs(lat);
  const mean = 27 - 0.55 * Math.max(0, away - 18);
  // The south has more sea, which evens out its seasons.
  const swing = lat * (lat > 0 ? 0.24 : 0.16);
  const season = Math.cos((2 * Math.PI * (minute / DAY - MIDSUMMER)) / YEAR_DAYS);
  const afternoon = Math.cos(2 * Math.PI * (minute / DAY + lon / 360 - 15 / 24));
  return mean + swing * season + 4 * afternoon - DEGREES_PER_METRE * elevation;
}

function conditionOf(unrest: number, celsius: number): Weather["condition"] {
  if (unrest >= STORM_AT) return "storm";
  if (unrest >= RAIN_AT) return celsius < 1 ? "snow" : "rain";
  if (unrest >= 0.35) return "overcast";
  return unrest >= -0.3 ? "partly cloudy" : "clear";
}

/** The weather of a point, by the minute. */
export function weatherAt(point: Point, elevation: number, conditions: Conditions) {
  const unrest = unrestAt(point, conditions);
  const warmth = fieldAt(point, mix(conditions.seed, 2));
  return (minute: number): Weather => {
    const level = unrest(minute);
    const celsius = usualCelsius(point, elevation, minute) + 2 * warmth(minute);
    const wet = Math.max(0, level - RAIN_AT);
    return {
      celsius,
      windKmh: 13 + 3.5 * level + 30 * wet ** 2,
      precipitation: level < RAIN_AT ? 0 : 0.1 + 1.5 * wet ** 2,
      humidity: Math.min(100, 64 + 13 * level),
      condition: conditionOf(level, celsius),
    };
  };
}
