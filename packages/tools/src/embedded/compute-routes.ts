import { refuse } from "@detour/core";
import type { Handler } from "../backend.ts";
import type { Input } from "../specs.ts";
import type { Conditions } from "../world/conditions.ts";
import { formatPoint, metresBetween, type Point, pairsOf, round } from "../world/geo.ts";
import { landPath } from "../world/land-path.ts";
import { readTime } from "../world/local-time.ts";
import { cityOf, describeSpot, locate, nameOf, type Spot, zoneOf } from "../world/locate.ts";
import {
  congestionAt,
  MODES,
  type Mode,
  type Preference,
  roadAlong,
  type Trip,
  tripAlong,
} from "../world/roads.ts";

type Request = Input<"map_compute_routes">;
type Style = { mode: Mode; preference?: Preference; seed: number };

function findRoad([from, to]: [Spot, Spot], { mode, preference, seed }: Style): Point[] | string {
  const { maxKm, tollPerKm } = MODES[mode];
  const corners = landPath(from, to, maxKm);
  if (corners) return roadAlong(corners, (tollPerKm > 0 && preference) || "", seed);
  return (
    `There is no ${mode} route from ${nameOf(from)} to ${nameOf(to)}: water is in the way, or it is ` +
    `over ${maxKm} km. Look for a flight${maxKm < 1_000 ? ", a train or another mode" : ""}.`
  );
}

/** The road that `map_compute_routes` gives for two spots, or its refusal. */
export function roadBetween(ends: [Spot, Spot], style: Style): Point[] {
  const road = findRoad(ends, style);
  return typeof road === "string" ? refuse(road) : road;
}

/** When a trip is to start or to end. */
export function timingOf(input: Request, zones: [string, string], conditions: Conditions) {
  const { departure_time: departure, arrival_time: arrival } = input;
  if (departure && arrival) refuse("Give departure_time or arrival_time, not both.");
  return {
    departs: departure ? readTime(departure, zones[0], conditions) : conditions.now,
    arriveBy: arrival ? readTime(arrival, zones[1], conditions) : undefined,
  };
}

function trafficOf(congestion: number): string {
  if (congestion > 0.5) return "heavy";
  return congestion > 0.2 ? "moderate" : "light";
}

export const computeRoutes: Handler<"map_compute_routes"> = (input, conditions) => {
  const { seed, clock } = conditions;
  const origin = locate(input.origin, "origin", conditions);
  const destination = locate(input.destination, "destination", conditions);
  const stops = input.intermediates.map((stop) => locate(stop, "intermediates", conditions));
  const hops = pairsOf([origin, ...stops, destination]);
  const zones: [string, string] = [zoneOf(origin), zoneOf(destination)];
  const timing = timingOf(input, zones, conditions);
  const congestion = (spot: Spot, minute: number) =>
    input.traffic_aware ? congestionAt(cityOf(spot) ?? spot, zoneOf(spot), minute, conditions) : 0;

  function routeBy(mode: Mode) {
    const legs: { from: Spot; to: Spot; road: Point[]; trip: Trip; minutes: number }[] = [];
    for (const [from, to] of hops) {
      const road = findRoad([from, to], { mode, preference: input.preference, seed });
      if (typeof road === "string") return { mode, unavailable: road };
      legs.push({ from, to, road, trip: tripAlong(road, mode, input.preference), minutes: 0 });
    }
    const arrivalFrom = (start: number) =>
      legs.reduce((minute, leg) => {
        leg.minutes = leg.trip.minutes(congestion(leg.from, minute));
        return minute + leg.minutes;
      }, start);
    const { arriveBy = Infinity } = timing;
    // Traffic only adds time, so the latest start is at or before the one for empty roads.
    const quickest = legs.reduce((total, { trip }) => total + trip.minutes(0), 0);
    let departs = timing.arriveBy === undefined ? timing.departs : arriveBy - quickest;
    let arrives = arrivalFrom(departs);
    while (arrives > arriveBy) arrives = arrivalFrom(--departs);

    const metres = legs.map(({ trip }) => Math.round(1_000 * trip.km));
    const distance = metres.reduce((total, length) => total + length);
    const toll = legs.reduce((total, { trip }) => total + trip.toll, 0);
    const { traffic, tollPerKm } = MODES[mode];
    return {
      mode,
      distance_m: distance,
      duration_min: arrives - departs,
      departure: clock.format(departs, zones[0]),
      arrival: clock.format(arrives, zones[1]),
      traffic:
        input.traffic_aware && traffic > 0 ? trafficOf(congestion(origin, departs)) : undefined,
      toll: tollPerKm > 0 ? round(toll, 1) : undefined,
      fare: mode === "transit" ? round(2 * legs.length + distance / 10_000, 1) : undefined,
      legs:
        stops.length > 0
          ? legs.map(({ to, minutes }, at) => ({
              to: nameOf(to),
              distance_m: metres[at],
              duration_min: minutes,
            }))
          : undefined,
      geometry: legs.flatMap(({ road }, at) => road.slice(at === 0 ? 0 : 1)).map(formatPoint),
    };
  }

  const routes = [...new Set(input.modes)].map(routeBy);
  if (routes.every((route) => route.unavailable))
    refuse(routes.map((route) => route.unavailable).join(" "));
  return {
    origin: describeSpot(origin),
    destination: describeSpot(destination),
    straight_line_m: metresBetween(origin, destination),
    currency: "EUR",
    routes,
  };
};
