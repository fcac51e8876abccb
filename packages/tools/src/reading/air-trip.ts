import type { Random } from "@detour/core";
import { type Airport, airportsWithin } from "../world/airports.ts";
import { fewBest } from "../world/best.ts";
import { cities } from "../world/cities.ts";
import { airportsFor } from "../world/flights.ts";
import { kmBetween } from "../world/geo.ts";
import { cityMeant, cityOf, type Spot, spotsNamed } from "../world/locate.ts";

/** In km. Nobody flies less, and an end that was left unsaid is drawn within the other. */
const FLIGHT = { least: 250, usual: 2_500 };
const LARGE_CITIES = 400;
/** In km. A hub is no airport of either end. */
const HUB_CLEARANCE = 120;

/** The airports of a journey by air. */
export interface AirTrip {
  from: { city: string; airport: Airport };
  to: { city: string; airports: Airport[] };
  /** The two large airports that are least out of the way. */
  hubs: Airport[];
  /** Another city's airport, near the destination. */
  faraway: Airport;
}

const spotOf = (name: string) => cityMeant(name) ?? spotsNamed(name, { seed: 0 })[0];

/** The city that a place is in, with no full stop that could be taken for a sentence's end. */
export function cityNameOf(spot: Spot): string | undefined {
  return cityOf(spot)?.name.replaceAll(".", "");
}

function drawEnd(random: Random, other?: Spot): Spot | undefined {
  const large = cities()
    .slice(0, LARGE_CITIES)
    .filter((city) => airportsFor(city).some(({ large }) => large));
  const near = large.filter((city) => {
    const km = other ? kmBetween(city, other) : FLIGHT.usual;
    return km > 2 * FLIGHT.least && km <= FLIGHT.usual;
  });
  return random.pick(near.length > 0 ? near : large);
}

/** A trip between two named places, where either may be left to chance. Nothing, if none can be flown. */
export function airTrip(
  named: { from?: string; to?: string },
  random: Random,
): AirTrip | undefined {
  const given = named.to === undefined ? undefined : spotOf(named.to);
  const start = named.from === undefined ? drawEnd(random, given) : spotOf(named.from);
  const end = named.to === undefined ? drawEnd(random, start) : given;
  if (!start || !end || kmBetween(start, end) < FLIGHT.least) return undefined;
  const [[airport], airports] = [airportsFor(start), airportsFor(end).slice(0, 2)];
  const [from, to] = [cityNameOf(start), cityNameOf(end)];
  if (!airport || airports.length === 0 || !from || !to || from === to) return undefined;
  const others = airportsWithin(end, kmBetween(start, end) + FLIGHT.usual).filter(
    (one) =>
      Math.min(kmBetween(one, start), kmBetween(one, end)) > HUB_CLEARANCE &&
      ![airport, ...airports].includes(one),
  );
  const isApart = ({ cityName }: Airport) => cityName !== from && cityName !== to;
  const detour = (hub: Airport) =>
    hub.large ? kmBetween(start, hub) + kmBetween(hub, end) : Infinity;
  const hubs = fewBest(others, 5, detour).filter(isApart).slice(0, 2);
  const faraway = fewBest(others, 5, (one) => kmBetween(one, end)).find(
    (one) => isApart(one) && !hubs.includes(one),
  );
  if (hubs.length < 2 || !faraway) return undefined;
  return { from: { city: from, airport }, to: { city: to, airports }, hubs, faraway };
}
