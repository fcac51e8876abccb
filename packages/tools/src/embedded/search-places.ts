import { refuse } from "@detour/core";
import type { Handler } from "../backend.ts";
import type { Input } from "../specs.ts";
import { fewBest } from "../world/best.ts";
import { type Wanted, wantedBy } from "../world/categories.ts";
import { radiusOf } from "../world/cities.ts";
import type { Conditions } from "../world/conditions.ts";
import { countryNamed } from "../world/countries.ts";
import { metresBetween } from "../world/geo.ts";
import { cityOf, describeSpot, locate, type Spot, spotsNamed, zoneOf } from "../world/locate.ts";
import { isPlaceName, type Place, sitesNear } from "../world/places.ts";
import { describePlace, filterOf, KNOWN_SORTS, placesOf, weightOf } from "./place-results.ts";

type Search = Input<"map_search_places">;

const DEFAULT_RADIUS = 5_000;
const NEARBY = /^(me|here|area|town|night|walking distance|\d+ ?k?m)\b/i;
const FILLERS =
  /\b(best|nice|good|top|cheap(est)?|near(by|est)|local|open|fast|street)\b|附近|周边|的/g;
const WIDEN = "Nothing matches. Try a larger radius, or fewer filters.";

/** The place that a query such as "hotels in Munich" or "北京的酒店" names beside its sort. */
function areaIn(query: string, { rest }: Wanted, conditions: Conditions): string | undefined {
  const after = /\b(?:in|near|around|at|by) (?:the )?(.+)$/i.exec(query)?.[1];
  if (after !== undefined) return NEARBY.test(after) ? undefined : after;
  // Best and Nice are cities, so a word with no "in" before it must be more than an adjective.
  const bare = rest.replace(FILLERS, " ").trim();
  return bare !== "" && spotsNamed(bare, conditions).length > 0 ? bare : undefined;
}

function centreOf(input: Search, wanted: Wanted, conditions: Conditions): Spot {
  if (input.center) return locate(input.center, "center", conditions);
  if (input.region) return locate(input.region, "region", conditions);
  const area = areaIn(input.query, wanted, conditions);
  if (area) return locate(area, "query", conditions);
  const { here } = conditions;
  return here ? { type: "point", ...here } : refuse("Say where to look: give center or region.");
}

function spotsCalled({ query, region, center }: Search, conditions: Conditions): Spot[] {
  const area = region ?? center;
  const here =
    area && !countryNamed(area)
      ? locate(area, region ? "region" : "center", conditions)
      : undefined;
  if (area && !here) return spotsNamed(`${query}, ${area}`, conditions);
  const spots = spotsNamed(query, here ? { seed: conditions.seed, here } : conditions);
  return here ? spots.filter((spot) => metresBetween(here, spot) <= 100_000) : spots;
}

function describeNamed(spot: Spot, conditions: Conditions) {
  if (spot.type === "place") return describePlace(spot, conditions);
  const population = spot.type === "city" ? spot.population : undefined;
  const city = spot.type === "city" ? undefined : cityOf(spot)?.name;
  return { ...describeSpot(spot), category: spot.type, city, population, time_zone: zoneOf(spot) };
}

export const searchPlaces: Handler<"map_search_places"> = (input, conditions) => {
  const wanted = wantedBy(input.query);
  // "Overland Park" is a city, and "Golden Gate Park" is one place, though both hold a keyword.
  const isName = isPlaceName(input.query);
  const mayBeName = !wanted || isName || (wanted.rest !== "" && !input.center && !input.region);
  const named = mayBeName ? spotsCalled(input, conditions) : [];
  if (named.length > 0 || !wanted || isName) {
    const places = named.slice(0, input.limit).map((spot) => describeNamed(spot, conditions));
    const note = `Nothing of that name is on the map. ${KNOWN_SORTS}`;
    return { found: named.length, places, note: named.length === 0 ? note : undefined };
  }

  const passes = filterOf(input, wanted, input.sort_by.startsWith("price"));
  const centre = centreOf(input, wanted, conditions);
  const isWholeCity = centre.type === "city" && !input.center;
  const usual = isWholeCity ? Math.max(DEFAULT_RADIUS, 1_000 * radiusOf(centre)) : DEFAULT_RADIUS;
  const radius = input.radius ?? Math.ceil(usual);
  const region = input.center && input.region && locate(input.region, "region", conditions);
  const sites = sitesNear(centre, radius / 1_000).filter(
    (site) => !region || cityOf(site) === cityOf(region),
  );
  const found = placesOf(sites, wanted, conditions.seed).filter(
    (place) => metresBetween(centre, place) <= radius && passes(place),
  );
  const order: Record<Search["sort_by"], (place: Place) => number> = {
    weight: (place) => -weightOf(place),
    distance: (place) => metresBetween(centre, place),
    "rating:d": (place) => -place.rating,
    "price:a": (place) => place.cost ?? 0,
    "price:d": (place) => -(place.cost ?? 0),
  };
  return {
    center: describeSpot(centre),
    radius_m: radius,
    currency: "EUR",
    found: found.length,
    places: fewBest(found, input.limit, order[input.sort_by]).map((place) =>
      Object.assign(describePlace(place, conditions), { distance_m: metresBetween(centre, place) }),
    ),
    note: found.length === 0 ? WIDEN : undefined,
  };
};
