import { type Clock, refuse } from "@detour/core";
import type { Handler } from "../backend.ts";
import type { Input } from "../specs.ts";
import type { Airport } from "../world/airports.ts";
import { fewBest } from "../world/best.ts";
import { cycle } from "../world/chance.ts";
import type { City } from "../world/cities.ts";
import type { Conditions } from "../world/conditions.ts";
import { airNetwork, airportsFor, airRoutes } from "../world/flights.ts";
import { kmBetween } from "../world/geo.ts";
import {
  connections,
  type Leg,
  legsOn,
  minutesOf,
  type Network,
  type Stop,
} from "../world/journeys.ts";
import { landPath } from "../world/land-path.ts";
import { cityOf, describeSpot, locate, nameOf, type Spot, zoneOf } from "../world/locate.ts";
import { hasRailway, MAX_RAIL_KM, railNetwork, railRoutes } from "../world/trains.ts";
import { daysFrom } from "./days.ts";

/** With fewer direct services running on a day, connections are listed too. */
const ENOUGH_DIRECT = 2;
const MAX_CONNECTIONS = 4;
/** Two cities with three airports each have too many flights to list. */
const MAX_PAIRS = 3;

interface Search<S extends Stop> {
  network: Network<S>;
  pairs: [S, S][];
  /** The chains of stops for connections. */
  routes(): S[][];
  label(stop: S): string;
}

function describeJourney<S extends Stop>(legs: Leg<S>[], label: (stop: S) => string, clock: Clock) {
  const shown = legs.map((leg) => ({
    number: leg.number,
    from: label(leg.from),
    to: label(leg.to),
    departure: clock.format(leg.departs, leg.from.zone),
    arrival: clock.format(leg.arrives, leg.to.zone),
    duration_min: leg.arrives - leg.departs,
  }));
  const [first, last] = [shown[0], shown.at(-1)];
  const cancelled = legs[0]?.cancelled;
  return {
    number: shown.map(({ number }) => number).join("+"),
    from: first?.from,
    to: last?.to,
    departure: first?.departure,
    arrival: last?.arrival,
    duration_min: minutesOf(legs),
    stops: legs.length - 1,
    price: cancelled ? undefined : legs.reduce((total, { price }) => total + price, 0),
    seats: cancelled ? 0 : Math.min(...legs.map(({ seats }) => seats)),
    status: cancelled ? `cancelled: ${cancelled}` : "scheduled",
    legs: legs.length > 1 ? shown : undefined,
  };
}

function listJourneys<S extends Stop>(search: Search<S>, days: number[], conditions: Conditions) {
  const { network, pairs, label } = search;
  const served = pairs.filter((pair) => network.lineOf(...pair)).slice(0, MAX_PAIRS);
  let routes: S[][] | undefined;
  const journeys = days.flatMap((day) => {
    const direct = served
      .flatMap((pair) => legsOn(network, pair, day, conditions))
      .filter(({ departs }) => departs > conditions.now);
    const alone = direct.map((leg) => [leg]);
    if (direct.filter(({ cancelled }) => !cancelled).length >= ENOUGH_DIRECT) return alone;
    routes ??= search.routes();
    const chained = routes.flatMap((stops) => connections(network, stops, day, conditions));
    return [...alone, ...fewBest(chained, MAX_CONNECTIONS, minutesOf)];
  });
  return journeys
    .sort((a, b) => (a[0]?.departs ?? 0) - (b[0]?.departs ?? 0))
    .map((legs) => describeJourney(legs, label, conditions.clock));
}

function endsOf(input: Input<"travel_search_flights">, conditions: Conditions) {
  const origin = locate(input.origin, "origin", conditions);
  const destination = locate(input.destination, "destination", conditions);
  const heading = {
    origin: describeSpot(origin),
    destination: describeSpot(destination),
    distance_km: Math.round(kmBetween(origin, destination)),
    currency: "EUR",
  };
  const days = daysFrom(input.date, 1 + input.days, zoneOf(origin), conditions);
  return { origin, destination, heading, days };
}

const NONE = "Nothing runs then. Try another day, or another way to travel.";

export const searchFlights: Handler<"travel_search_flights"> = (input, conditions) => {
  const { origin, destination, heading, days } = endsOf(input, conditions);
  const isClosed = ({ code }: Airport) => conditions.closedAirports.has(code);
  const [from = [], to = []] = [origin, destination].map((spot) => {
    const near = airportsFor(spot);
    return near.length > 0 ? near : refuse(`No airport is near ${nameOf(spot)}.`);
  });
  if (from.some((airport) => to.includes(airport))) {
    refuse("The origin and the destination share an airport. Look for a train or a route.");
  }
  // Each airport comes up once before any comes up twice, so that a closed one hides no other.
  const pairs = to.flatMap((_, turn) =>
    from.map((out, at): [Airport, Airport] => [out, cycle(to, at + turn)]),
  );
  const open = pairs.find((ends) => !ends.some(isClosed));
  const routes = () => (open ? airRoutes(...open, conditions) : []);
  const search = {
    network: airNetwork(conditions),
    pairs,
    routes,
    label: ({ code }: Airport) => code,
  };
  const flights = listJourneys(search, days, conditions);
  const airports = [...from, ...to].map(
    (airport) => nameOf(airport) + (isClosed(airport) ? ": closed" : ""),
  );
  return { ...heading, airports, flights, note: flights.length === 0 ? NONE : undefined };
};

function stationFor(spot: Spot): City {
  const city = cityOf(spot);
  return city && hasRailway(city) ? city : refuse(`No railway serves ${nameOf(spot)}.`);
}

export const searchTrains: Handler<"travel_search_trains"> = (input, conditions) => {
  const { origin, destination, heading, days } = endsOf(input, conditions);
  const [from, to] = [stationFor(origin), stationFor(destination)];
  if (from === to) refuse("The origin and the destination are in one city. Look for a route.");
  const network = railNetwork();
  if (!network.lineOf(from, to) && !landPath(from, to, MAX_RAIL_KM)) {
    refuse(
      `No railway of up to ${MAX_RAIL_KM} km joins ${from.name} and ${to.name}. Look for a flight.`,
    );
  }
  const routes = () => railRoutes(from, to, network);
  const label = ({ name }: City) => `${name} Central Station`;
  const trains = listJourneys({ network, pairs: [[from, to]], routes, label }, days, conditions);
  return { ...heading, trains, note: trains.length === 0 ? NONE : undefined };
};
