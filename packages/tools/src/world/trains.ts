import { fewBest, leastBy } from "./best.ts";
import { type City, citiesWithin } from "./cities.ts";
import { between, kmBetween, lengthOf } from "./geo.ts";
import type { Line, Network } from "./journeys.ts";
import { landPath } from "./land-path.ts";

export const MAX_RAIL_KM = 3_000;
/** Any two towns this close have a stopping train. Further, only main stations are joined. */
const REGIONAL_KM = 200;
const MAX_DIRECT_KM = 1_500;
const MAIN_STATION_POPULATION = 200_000;
const TRACK_WINDING = 1.15;
const HIGH_SPEED = new Set("BE CN DE ES FR GB IT JP KR NL TW".split(" "));
const NO_RAILWAY = new Set("AD BH BT CY IS KW LY MT MV OM PG SO YE".split(" "));

export const hasRailway = (city: City) => !NO_RAILWAY.has(city.country);
const isMain = (city: City) => city.population >= MAIN_STATION_POPULATION && hasRailway(city);

function lineBetween(from: City, to: City): Line | undefined {
  const areMain = isMain(from) && isMain(to);
  const path = landPath(from, to, areMain ? MAX_DIRECT_KM : REGIONAL_KM);
  if (!path || !hasRailway(from) || !hasRailway(to)) return undefined;
  const km = TRACK_WINDING * lengthOf(path);
  const isFast = areMain && HIGH_SPEED.has(from.country) && HIGH_SPEED.has(to.country);
  return {
    perDay: km < 700 ? 8 : 4,
    minutes: Math.round(15 + (60 * km) / (isFast ? 220 : areMain ? 105 : 80)),
    fare: 3 + km * (isFast ? 0.11 : 0.07),
    numberOf: (key) => `${isFast ? "HS" : areMain ? "IC" : "RE"}${100 + (key % 9_900)}`,
  };
}

/** The railways, for one call. Trains run through storms. */
export function railNetwork(): Network<City> {
  const lines = new Map<string, Line | undefined>();
  return {
    changeMinutes: 15,
    blockAt: () => undefined,
    lineOf(from, to) {
      const key = `${from.key} ${to.key}`;
      if (!lines.has(key)) lines.set(key, lineBetween(from, to));
      return lines.get(key);
    },
  };
}

/** A chain of stations from one city to another through main stations, if there is one. */
export function railRoutes(from: City, to: City, network: Network<City>): City[][] {
  const joins = (a: City, b: City) => a === b || network.lineOf(a, b) !== undefined;
  const gateway = (city: City, far: City) => {
    if (isMain(city)) return city;
    const near = citiesWithin(city, REGIONAL_KM).filter(isMain);
    const best = fewBest(near, 3, (main) => 2 * kmBetween(city, main) + kmBetween(main, far));
    return best.find((main) => joins(city, main));
  };
  const [out, into] = [gateway(from, to), gateway(to, from)];
  if (!out || !into) return [];
  const longerHalf = (city: City) => Math.max(kmBetween(out, city), kmBetween(city, into));
  const middle = joins(out, into)
    ? out
    : leastBy(citiesWithin(between(out, into, 0.5), 400).filter(isMain), longerHalf);
  const stops = middle ? [...new Set([from, out, middle, into, to])] : [];
  return stops.length > 2 && stops.at(-1) === to ? [stops] : [];
}
