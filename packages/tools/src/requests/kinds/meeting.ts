import type { PartOf } from "@detour/core";
import { z } from "zod";
import { between, formatPoint, kmBetween, type Point, shifted } from "../../world/geo.ts";
import { locate } from "../../world/locate.ts";
import { type Kind, read } from "./kind.ts";
import {
  answerWith,
  filtersOf,
  isInBusiness,
  LIMITS,
  limitsOf,
  listedSchema,
  NO_PLACE,
  PLACE,
  placeIn,
  placesSchema,
  REACH_KM,
} from "./listed-places.ts";

/** A meeting point may be this share of the longest way from the very middle. */
const OFF_CENTRE = 0.3;
const meetingSchema = z.object({
  middle: z.string(),
  origins: z.array(z.object({ location: z.string() })),
  places: z.array(listedSchema.extend({ distances_m: z.array(z.number()) })),
});

const middleOf = (origins: Point[]) =>
  origins.reduce((mean, origin, at) => between(mean, origin, 1 / (at + 1)));

function pointOf({ location }: { location: string }): Point {
  const [lat = 0, lon = 0] = location.split(",").map(Number);
  return { lat, lon };
}

/** In km, the longest way that anyone may have. */
function longestFairWay(origins: Point[]): number {
  const middle = middleOf(origins);
  const km = Math.max(...origins.map((origin) => kmBetween(origin, middle)));
  return km + Math.min(REACH_KM.most, Math.max(REACH_KM.usual, OFF_CENTRE * km));
}

/** In km from the middle. Searches around the points of this grid leave no gap. */
const STEPS = [0, -28, 28, -56, 56, -84, 84];

/** Where the very middle is empty land or sea, looks around it for a place that is still fair. */
function* aroundMiddle(part: PartOf<"meeting">, origins: Point[]) {
  const fair = longestFairWay(origins);
  const longest = (point: Point) => Math.max(...origins.map((origin) => kmBetween(origin, point)));
  const centres = STEPS.flatMap((x) => STEPS.map((y) => shifted(middleOf(origins), x, y)))
    .filter((centre) => longest(centre) < fair + REACH_KM.most / 2)
    .sort((a, b) => longest(a) - longest(b));
  for (const centre of centres.slice(1)) {
    const args = { ...filtersOf(part), center: formatPoint(centre), radius: 1_000 * REACH_KM.most };
    const { places = [] } = (yield* read("map_search_places", args, placesSchema)) ?? {};
    const best = places.find((one) => isInBusiness(one) && longest(pointOf(one)) < fair);
    if (best) return best;
  }
  return undefined;
}

export const meeting: Kind<PartOf<"meeting">> = {
  facts: () => [PLACE],
  *solve(part) {
    for (const limit of LIMITS) {
      const args = {
        ...filtersOf(part),
        origins: part.origins,
        radius: 1_000 * REACH_KM.most,
        sort_by: "min_max_distance",
        limit,
      };
      const { places = [], origins = [] } =
        (yield* read("map_search_central_places", args, meetingSchema)) ?? {};
      const best = places.find(isInBusiness);
      if (!best && places.length === limit) continue;
      const points = origins.map(pointOf);
      if (places.length === 0 && points.length > 0)
        return answerWith(yield* aroundMiddle(part, points));
      return best && Math.max(...best.distances_m) < 1_000 * longestFairWay(points)
        ? answerWith(best)
        : undefined;
    }
    return undefined;
  },
  check(part, facts, truth) {
    const given = placeIn(facts.place, truth);
    if (!given) return NO_PLACE;
    const origins = part.origins.map((origin) => locate(origin, "origins", truth.conditions));
    const longest = Math.max(...origins.map((origin) => kmBetween(origin, given)));
    return {
      ...limitsOf(given, part, truth),
      "is fair to everyone": longest <= longestFairWay(origins) + 0.01,
    };
  },
};
