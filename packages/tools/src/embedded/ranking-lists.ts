import { refuse } from "@detour/core";
import type { Handler } from "../backend.ts";
import { fewBest } from "../world/best.ts";
import { cityOf, describeSpot, locate } from "../world/locate.ts";
import type { Place } from "../world/places.ts";
import { describePlace, placesOf, requireWanted } from "./place-results.ts";

interface Ranking {
  title: string;
  /** Lower is better, and `Infinity` keeps a place off the list. */
  cost(place: Place): number;
}

const bestRated = (place: Place) => -place.rating;

const RANKINGS: Ranking[] = [
  { title: "Best rated", cost: bestRated },
  { title: "Most popular", cost: (place) => -place.reviews },
  { title: "Best value", cost: (place) => (place.cost ?? Infinity) / place.rating ** 2 },
  { title: "Hidden gems", cost: (place) => (place.reviews < 100 ? bestRated(place) : Infinity) },
];

export const rankingLists: Handler<"map_search_ranking_list"> = (input, conditions) => {
  const wanted = requireWanted(input.query);
  const city = cityOf(locate(input.region, "region", conditions)) ?? refuse("region: give a city.");
  const places = placesOf([city], wanted, conditions.seed);
  const kinds = wanted.kind || wanted.category.kinds.length === 1 ? [] : wanted.category.kinds;
  const byKind = kinds.map((kind) => ({
    title: `Best rated: ${kind.noun}`,
    cost: (place: Place) => (place.kind === kind ? bestRated(place) : Infinity),
  }));
  const lists = [];
  for (const { title, cost } of [...RANKINGS, ...byKind]) {
    if (lists.length === input.max_lists) break;
    const items = fewBest(places, input.max_items, cost).map((place, at) =>
      Object.assign(describePlace(place, conditions), { rank: at + 1 }),
    );
    if (items.length > 0) lists.push({ title, items });
  }
  return { region: describeSpot(city), currency: "EUR", lists };
};
