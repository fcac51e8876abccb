import { refuse } from "@detour/core";
import type { Input } from "../specs.ts";
import { CATEGORIES, type Wanted, wantedBy } from "../world/categories.ts";
import type { Conditions } from "../world/conditions.ts";
import { formatPoint } from "../world/geo.ts";
import { DAY, minuteOfDay, timeOfDay } from "../world/local-time.ts";
import { type Place, placesAt, type Site } from "../world/places.ts";

type Filters = Pick<
  Input<"map_search_places">,
  "min_rating" | "price_min" | "price_max" | "price_category"
>;

export const KNOWN_SORTS = `The sorts of place are: ${CATEGORIES.map(({ name }) => name).join(", ")}.`;

export function requireWanted(query: string): Wanted {
  return (
    wantedBy(query) ??
    refuse(`query: ${JSON.stringify(query)} names no sort of place. ${KNOWN_SORTS}`)
  );
}

/** The places of some sites that are of the wanted sort. */
export function placesOf(sites: Iterable<Site>, { category, kind }: Wanted, seed: number): Place[] {
  const found: Place[] = [];
  for (const site of sites) {
    for (const place of placesAt(site, category, seed)) {
      if (!kind || place.kind === kind) found.push(place);
    }
  }
  return found;
}

/** The test that a call's filters make. Filters that no such place could pass are refused. */
export function filterOf(filters: Filters, { category }: Wanted, sortsByPrice = false) {
  const { min_rating: rating, price_min: min, price_max: max, price_category: field } = filters;
  const isPriced = min !== undefined || max !== undefined;
  if (min !== undefined && max !== undefined && min > max) refuse("price_min is above price_max.");
  if (!category.cost && (isPriced || sortsByPrice || field)) {
    refuse(`A ${category.name} has no price. Leave out the price filters and the price order.`);
  }
  if (field && field !== category.cost?.field) {
    refuse(`price_category: a ${category.name} has no ${field}. Use ${category.cost?.field}.`);
  }
  return (place: Place) => {
    if (rating !== undefined && place.rating < rating) return false;
    const cost = isPriced ? (place.cost ?? 0) : 0;
    return cost >= (min ?? 0) && cost <= (max ?? Infinity);
  };
}

/** How well known and well liked a place is. */
export function weightOf(place: Place): number {
  return place.rating * Math.log(place.reviews);
}

export function describePlace(place: Place, { now, clock, closedPlaces }: Conditions) {
  const { id, category, hours, cost } = place;
  const isClosed = closedPlaces.size > 0 && closedPlaces.has(id);
  const minute = hours ? minuteOfDay(clock.format(now, place.site.zone)) : 0;
  const isInHours = !hours || (minute - hours[0] + DAY) % DAY < hours[1] - hours[0];
  const usualHours = hours ? `${timeOfDay(hours[0])}-${timeOfDay(hours[1])}` : "00:00-24:00";
  return {
    id,
    name: place.name,
    category: category.name,
    address: place.address,
    location: formatPoint(place),
    rating: place.rating,
    reviews: place.reviews,
    average_cost: category.cost?.field === "average_cost" ? cost : undefined,
    price: category.cost?.field === "price" ? cost : undefined,
    hours: isClosed ? "closed until further notice" : usualHours,
    open_now: isInHours && !isClosed,
  };
}
