import { sum } from "@detour/core";
import type { Handler } from "../backend.ts";
import type { Input } from "../specs.ts";
import { fewBest } from "../world/best.ts";
import { cycle } from "../world/chance.ts";
import {
  between,
  formatPoint,
  kmBetween,
  metresBetween,
  type Point,
  pairsOf,
} from "../world/geo.ts";
import { describeSpot, locate } from "../world/locate.ts";
import { reachOf, type Site, sitesNear } from "../world/places.ts";
import { rulerFor } from "../world/roads.ts";
import { roadBetween } from "./compute-routes.ts";
import { describePlace, filterOf, placesOf, requireWanted } from "./place-results.ts";

/** A long road is searched in pieces of this length. */
const PIECE_KM = 80;

/** The sites that may have a place within `km` of a road. */
function sitesBeside(road: Point[], km: number): Set<Site> {
  const sites = new Set<Site>();
  for (const [a, b] of pairsOf(road)) {
    const ruler = rulerFor([a, b]);
    const pieces = Math.max(1, Math.ceil(kmBetween(a, b) / PIECE_KM));
    const reach = (0.55 * kmBetween(a, b)) / pieces + km;
    for (let piece = 0; piece < pieces; piece++) {
      for (const site of sitesNear(between(a, b, (piece + 0.5) / pieces), reach)) {
        if (ruler(site).off <= km + reachOf(site) + 0.1) sites.add(site);
      }
    }
  }
  return sites;
}

/** `count` items, evenly spread from the first to the last. */
function spread<T>(items: T[], count: number): T[] {
  if (items.length <= count) return items;
  const step = (items.length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, at) => cycle(items, Math.round(at * step)));
}

export const searchAlongRoute: Handler<"map_search_along_route"> = (input, conditions) => {
  const wanted = requireWanted(input.query);
  const origin = locate(input.origin, "origin", conditions);
  const destination = locate(input.destination, "destination", conditions);
  const mode = input.transport_mode;
  const road = roadBetween([origin, destination], { mode, seed: conditions.seed });
  const ruler = rulerFor(road);
  const buffer = input.buffer_radius ?? (mode === "walking" ? 500 : 2_000);
  const found = placesOf(sitesBeside(road, buffer / 1_000), wanted, conditions.seed)
    .map((place) => ({ place, at: ruler(place) }))
    .filter(({ at }) => 1_000 * at.off <= buffer)
    .sort((a, b) => a.at.along - b.at.along);
  return {
    origin: describeSpot(origin),
    destination: describeSpot(destination),
    currency: "EUR",
    found: found.length,
    places: spread(found, input.limit).map(({ place, at }) =>
      Object.assign(describePlace(place, conditions), {
        along_route_m: Math.round(1_000 * at.along),
        off_route_m: Math.round(1_000 * at.off),
      }),
    ),
    note:
      found.length === 0 ? "Nothing is beside the route. Try a larger buffer_radius." : undefined,
  };
};

const MEETING_COSTS: Record<Input<"map_search_central_places">["sort_by"], typeof sum> = {
  total_distance: sum,
  min_max_distance: (metres) => Math.max(...metres),
  /** The mean way, and the gap between the longest and the shortest. */
  balanced: (metres) => sum(metres) / metres.length + Math.max(...metres) - Math.min(...metres),
};

export const searchCentralPlaces: Handler<"map_search_central_places"> = (input, conditions) => {
  const wanted = requireWanted(input.query);
  const passes = filterOf(input, wanted);
  const origins = input.origins.map((origin) => locate(origin, "origins", conditions));
  const middle = origins.reduce<Point>((mean, origin, at) => between(mean, origin, 1 / (at + 1)), {
    lat: 0,
    lon: 0,
  });
  const found = placesOf(sitesNear(middle, input.radius / 1_000), wanted, conditions.seed)
    .filter((place) => metresBetween(middle, place) <= input.radius && passes(place))
    .map((place) => ({ place, metres: origins.map((origin) => metresBetween(origin, place)) }));
  const best = fewBest(found, input.limit, ({ metres }) => MEETING_COSTS[input.sort_by](metres));
  return {
    origins: origins.map(describeSpot),
    middle: formatPoint(middle),
    currency: "EUR",
    found: found.length,
    places: best.map(({ place, metres }) =>
      Object.assign(describePlace(place, conditions), {
        distances_m: metres,
        total_distance_m: sum(metres),
      }),
    ),
    note:
      found.length === 0
        ? "Nothing is near the middle. Try a larger radius, fewer filters, or map_search_places around other points."
        : undefined,
  };
};
