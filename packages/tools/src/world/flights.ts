import { type Airport, airports, airportsWithin } from "./airports.ts";
import { fewBest } from "./best.ts";
import { draw, mix } from "./chance.ts";
import type { Conditions } from "./conditions.ts";
import { lazily } from "./data-files.ts";
import { flightMinutes } from "./flight-time.ts";
import { kmBetween } from "./geo.ts";
import type { Network } from "./journeys.ts";
import { cityOf, type Spot } from "./locate.ts";
import { stormsAt } from "./weather.ts";

const MIN_FLIGHT_KM = 150;
/** How far a traveller goes to an airport, where their own city has none. */
const CATCHMENT_KM = 250;
const AIRLINE_LETTERS = "JKQVWXYZ";

const populationOf = (airport: Airport) => airport.city?.population ?? 0;

/** The large airports of large cities and capitals. Every connection is made at one. */
const hubs = lazily(() => {
  const isHub = (airport: Airport) =>
    airport.large && populationOf(airport) >= (airport.city?.capital ? 300_000 : 600_000);
  return new Set([...airports().values()].filter(isHub));
});

const feeders = new WeakMap<Airport, Airport[]>();

/** The hubs to which an airport always has flights, so that none is cut off. */
function hubsNear(airport: Airport): Airport[] {
  const near =
    feeders.get(airport) ??
    fewBest(hubs(), 2, (hub) => {
      const km = kmBetween(airport, hub);
      return km < MIN_FLIGHT_KM ? Infinity : km * (hub.country === airport.country ? 1 : 2);
    });
  feeders.set(airport, near);
  return near;
}

/** Flights a day between two airports: the same both ways, and more where both are large. */
function flightsPerDay(a: Airport, b: Airport, seed: number): number {
  const km = kmBetween(a, b);
  if (km < MIN_FLIGHT_KM) return 0;
  const luck = draw(mix(seed, a.key ^ b.key), 0);
  const [hubA, hubB] = [hubs().has(a), hubs().has(b)];
  if (hubA && hubB) {
    if (km <= 6_500) return km < 1_500 ? 4 : 2;
    const isTrunk = Math.sqrt(populationOf(a) * populationOf(b)) >= 2_000_000;
    return km <= 14_000 && (isTrunk || luck < 0.3) ? 1 : 0;
  }
  if (a.large && b.large && (hubA || hubB ? km <= 3_000 : km <= 1_500 && luck < 0.5)) return 2;
  const isLongHaul = km <= 7_500 && Math.max(populationOf(a), populationOf(b)) >= 8_000_000;
  if (a.large && b.large && isLongHaul) return 1;
  return (hubB && hubsNear(a).includes(b)) || (hubA && hubsNear(b).includes(a)) ? 3 : 0;
}

const reaches = new WeakMap<Airport, { seed: number; km: Float32Array }>();

/** How far each hub is by a direct flight, in the hubs' order. With no such flight, infinitely. */
function kmToHubs(airport: Airport, seed: number): Float32Array {
  const known = reaches.get(airport);
  if (known?.seed === seed) return known.km;
  const km = Float32Array.from(hubs(), (hub) =>
    flightsPerDay(airport, hub, seed) > 0 ? kmBetween(airport, hub) : Infinity,
  );
  reaches.set(airport, { seed, km });
  return km;
}

export function airNetwork(conditions: Conditions): Network<Airport> {
  const skies = new Map<Airport, (minute: number) => boolean>();
  return {
    changeMinutes: 60,
    lineOf(from, to) {
      const perDay = flightsPerDay(from, to, conditions.seed);
      if (perDay === 0) return undefined;
      const letter = (bits: number) => AIRLINE_LETTERS.charAt(bits % AIRLINE_LETTERS.length);
      return {
        perDay,
        minutes: flightMinutes(from, to),
        fare: 35 + 0.5 * kmBetween(from, to) ** 0.78,
        numberOf: (key) => `${letter(key)}${letter(key >>> 3)}${100 + ((key >>> 6) % 9_900)}`,
      };
    },
    blockAt(airport, minute) {
      if (conditions.closedAirports.has(airport.code)) return `${airport.code} is closed`;
      // An airport shares its city's weather, so the city's forecast shows what grounds a flight.
      const isStormy = skies.get(airport) ?? stormsAt(airport.city ?? airport, conditions);
      skies.set(airport, isStormy);
      return isStormy(minute) ? `storm at ${airport.code}` : undefined;
    },
  };
}

/** The airports that serve a spot, large ones first, or else the nearest. */
export function airportsFor(spot: Spot): Airport[] {
  if (spot.type === "airport") return [spot];
  const city = cityOf(spot);
  const own = city ? airportsWithin(city, 80).filter((airport) => airport.city === city) : [];
  const rank = (airport: Airport) => kmBetween(spot, airport) + (airport.large ? 0 : 60);
  return own.length > 0
    ? fewBest(own, 3, rank)
    : fewBest(airportsWithin(spot, CATCHMENT_KM), 1, rank);
}

/** Chains of airports from one to another through hubs, with the fewest stops that will do. */
export function airRoutes(from: Airport, to: Airport, conditions: Conditions): Airport[][] {
  const flies = (a: Airport, b: Airport) => flightsPerDay(a, b, conditions.seed) > 0;
  const isOpen = (hub: Airport) => !conditions.closedAirports.has(hub.code);
  const via = (a: Airport, b: Airport, count: number) => {
    const [out, into] = [kmToHubs(a, conditions.seed), kmToHubs(b, conditions.seed)];
    const isBarred = (hub: Airport) => conditions.closedAirports.size > 0 && !isOpen(hub);
    let at = -1;
    return fewBest(hubs(), count, (hub) => {
      at += 1;
      return isBarred(hub) ? Infinity : (out[at] ?? 0) + (into[at] ?? 0);
    });
  };
  const oneStop = via(from, to, 2);
  if (oneStop.length > 0) return oneStop.map((hub) => [from, hub, to]);
  const gateway = (airport: Airport) =>
    hubs().has(airport) ? airport : (hubsNear(airport).find(isOpen) ?? airport);
  const [out, into] = [gateway(from), gateway(to)];
  const middles = flies(out, into) ? [[]] : via(out, into, 1).map((hub) => [hub]);
  return middles
    .map((middle) => [...new Set([from, out, ...middle, into, to])])
    .filter((stops) => stops.length > 2);
}
