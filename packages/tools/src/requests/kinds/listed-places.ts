// What the kinds that ask for places share: how a result lists one, and how the world has it.
import type { Asked, PartOf } from "@detour/core";
import { z } from "zod";
import { wantedBy } from "../../world/categories.ts";
import { radiusOf } from "../../world/cities.ts";
import { locate, type Spot } from "../../world/locate.ts";
import { type Place, placeWithId } from "../../world/places.ts";
import type { Answer, Limits, Truth } from "./kind.ts";

/** What `map_search_places` covers around a point, by default and at most. */
export const REACH_KM = { usual: 5, most: 20 };
/** Short results first. The longest list is read only if these hold no answer. */
export const LIMITS = [3, 50];

export const PLACE: Asked = {
  key: "place",
  name: "the id of the one place that you recommend",
  type: "id",
};

export const listedSchema = z.object({
  id: z.string(),
  name: z.string(),
  location: z.string(),
  rating: z.number(),
  reviews: z.number(),
  price: z.number().optional(),
  average_cost: z.number().optional(),
  hours: z.string(),
  open_now: z.boolean(),
});
export type Listed = z.infer<typeof listedSchema>;
export const placesSchema = z.object({ places: z.array(listedSchema) });

type Wish = Pick<PartOf<"meeting">, "sort" | "budget" | "minRating">;

export const isInBusiness = ({ hours }: Listed) => !hours.startsWith("closed");
export const costOf = ({ price, average_cost }: Listed) => price ?? average_cost ?? 0;
export const suits = (one: Listed, { budget = Infinity, minRating = 0 }: Wish) =>
  isInBusiness(one) && costOf(one) <= budget && one.rating >= minRating;
export const filtersOf = ({ sort = "cafe", budget, minRating }: Wish) => ({
  query: sort,
  price_max: budget,
  min_rating: minRating,
});

export const answerWith = (place: Listed | undefined): Answer | undefined =>
  place && { facts: { place: place.id }, says: `Try ${place.name}.` };

export const placeIn = (id: unknown, { conditions }: Truth) =>
  placeWithId(String(id).trim(), conditions.seed);

export function isOfSort(place: Place, sort: string): boolean {
  const { category, kind } = wantedBy(sort) ?? {};
  return place.category === category && (!kind || place.kind === kind);
}

export function limitsOf(
  place: Place,
  { sort, budget, minRating }: Wish,
  { conditions }: Truth,
): Limits {
  return {
    "is of the sort asked for": sort === undefined ? undefined : isOfSort(place, sort),
    "has not closed": !conditions.closedPlaces.has(place.id),
    "is within the budget": budget === undefined ? undefined : (place.cost ?? 0) <= budget,
    "is rated well enough": minRating === undefined ? undefined : place.rating >= minRating,
  };
}

export const keeps = (limits: Limits) => !Object.values(limits).includes(false);
export const NO_PLACE: Limits = { "names a place": false };

/** Where "in" a city or "near" a point is: its centre, and how far from that it reaches. */
export function areaOf(name: string, { conditions }: Truth): { centre: Spot; km: number } {
  const centre = locate(name, "in", conditions);
  return {
    centre,
    km: centre.type === "city" ? Math.max(REACH_KM.usual, radiusOf(centre)) : REACH_KM.most,
  };
}
