import type { PartOf } from "@detour/core";
import { z } from "zod";
import { roadBetween } from "../../embedded/compute-routes.ts";
import { describePlace, placesOf, requireWanted, weightOf } from "../../embedded/place-results.ts";
import { between, kmBetween, metresBetween, type Point } from "../../world/geo.ts";
import { locate } from "../../world/locate.ts";
import { type Place, placesAt, sitesNear } from "../../world/places.ts";
import { rulerFor } from "../../world/roads.ts";
import { type Kind, read } from "./kind.ts";
import {
  answerWith,
  areaOf,
  costOf,
  filtersOf,
  isInBusiness,
  keeps,
  LIMITS,
  limitsOf,
  listedSchema,
  NO_PLACE,
  PLACE,
  placeIn,
  placesSchema,
  REACH_KM,
} from "./listed-places.ts";

const ORDERS = { cheapest: "price:a", nearest: "distance", "best-rated": "rating:d" };

export const place: Kind<PartOf<"place">> = {
  facts: () => [PLACE],
  *solve(part) {
    const { pick, withinKm, openNow } = part;
    const isPoint = part.in === "here";
    const reaches = withinKm ? [withinKm] : isPoint ? [undefined, REACH_KM.most] : [undefined];
    for (const km of reaches) {
      for (const limit of LIMITS) {
        const area = { [isPoint ? "center" : "region"]: part.in, radius: km && 1_000 * km };
        const args = { ...filtersOf(part), ...area, sort_by: pick && ORDERS[pick], limit };
        const { places = [] } = (yield* read("map_search_places", args, placesSchema)) ?? {};
        const best = places.find((one) => isInBusiness(one) && (!openNow || one.open_now));
        if (best) return answerWith(best);
        if (places.length < limit) break;
      }
    }
    return undefined;
  },
  check(part, facts, truth) {
    const [given, { pick, openNow }] = [placeIn(facts.place, truth), part];
    if (!given) return NO_PLACE;
    const { centre, km: usual } = areaOf(part.in, truth);
    const km = part.withinKm ?? usual;
    const limits = (one: Place) => ({
      ...limitsOf(one, part, truth),
      "is in the area": metresBetween(centre, one) <= Math.ceil(1_000 * km),
      "is open now": openNow && describePlace(one, truth.conditions).open_now,
    });
    if (!pick) return limits(given);
    const score = (one: Place) =>
      ({ cheapest: one.cost ?? 0, nearest: metresBetween(centre, one), "best-rated": -one.rating })[
        pick
      ];
    const all = placesOf(
      sitesNear(centre, km),
      requireWanted(part.sort),
      truth.conditions.seed,
    ).filter((one) => keeps(limits(one)));
    // An area has no sharp edge, so the best of a search around its centre will do.
    const inner = part.withinKm
      ? []
      : all.filter((one) => kmBetween(centre, one) <= REACH_KM.usual);
    const best = Math.min(...(inner.length > 0 ? inner : all).map(score));
    return { ...limits(given), [`is the ${pick}`]: score(given) <= best };
  },
};

export const along: Kind<PartOf<"along">> = {
  facts: () => [PLACE],
  *solve({ sort, from, to, withinKm = REACH_KM.usual, budget = Infinity, minRating = 0 }) {
    for (const limit of LIMITS) {
      const args = {
        query: sort,
        origin: from,
        destination: to,
        buffer_radius: 1_000 * withinKm,
        limit,
      };
      const { places = [] } = (yield* read("map_search_along_route", args, placesSchema)) ?? {};
      const fitting = places.filter(
        (one) => isInBusiness(one) && costOf(one) <= budget && one.rating >= minRating,
      );
      if (fitting.length > 0 || places.length < limit)
        return answerWith(fitting[fitting.length >> 1]);
    }
    return undefined;
  },
  check(part, facts, truth) {
    const [given, { conditions }] = [placeIn(facts.place, truth), truth];
    if (!given) return NO_PLACE;
    const [from, to] = [locate(part.from, "from", conditions), locate(part.to, "to", conditions)];
    const { off } = rulerFor(roadBetween([from, to], { mode: "driving", seed: conditions.seed }))(
      given,
    );
    return {
      ...limitsOf(given, part, truth),
      "is beside the route": off <= (part.withinKm ?? REACH_KM.usual),
    };
  },
};

/** A meeting point may be this share of the longest way from the very middle. */
const OFF_CENTRE = 0.3;
const meetingSchema = z.object({
  middle: z.string(),
  origins: z.array(z.object({ location: z.string() })),
  places: z.array(listedSchema.extend({ distances_m: z.array(z.number()) })),
});

/** In km, the longest way that anyone may have. */
function longestFairWay(origins: Point[]): number {
  const middle = origins.reduce((mean, origin, at) => between(mean, origin, 1 / (at + 1)));
  const km = Math.max(...origins.map((origin) => kmBetween(origin, middle)));
  return km + Math.min(REACH_KM.most, Math.max(REACH_KM.usual, OFF_CENTRE * km));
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
      const points = origins
        .map(({ location }) => location.split(",").map(Number))
        .map(([lat = 0, lon = 0]) => ({ lat, lon }));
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

const listsSchema = z.object({ lists: z.array(z.object({ items: z.array(listedSchema) })) });
const MOST_RANKED = 20;
const MERITS = {
  rating: (one: Place) => one.rating,
  reviews: (one: Place) => one.reviews,
  both: weightOf,
};

export const top: Kind<PartOf<"top">> = {
  facts: () => [
    {
      key: "places",
      name: "the ids of the top places: three, unless the user says how many",
      type: "ids",
    },
  ],
  *solve({ sort, in: region, count, by }) {
    for (const most of [count, MOST_RANKED]) {
      const args = { query: sort, region, max_lists: by === "reviews" ? 2 : 1, max_items: most };
      const { lists = [] } = (yield* read("map_search_ranking_list", args, listsSchema)) ?? {};
      const best = (lists.at(-1)?.items ?? []).filter(isInBusiness).slice(0, count);
      if (best.length < count) continue;
      return {
        facts: { places: best.map(({ id }) => id) },
        says: `Try ${best.map(({ name }) => name).join(", ")}.`,
      };
    }
    return undefined;
  },
  check(part, facts, truth) {
    const ids = [facts.places ?? []].flat();
    const given = [...new Set(ids.map((id) => String(id).trim()))].flatMap(
      (id) => placeIn(id, truth) ?? [],
    );
    const { centre, km } = areaOf(part.in, truth);
    const isSound = (one: Place) =>
      keeps(limitsOf(one, part, truth)) && kmBetween(centre, one) <= km + 0.01;
    const own =
      centre.type === "city"
        ? placesAt(centre, requireWanted(part.sort).category, truth.conditions.seed)
        : [];
    const isTop = (merit: (one: Place) => number) => {
      const least =
        own
          .filter(isSound)
          .map(merit)
          .sort((a, b) => b - a)[part.count - 1] ?? -Infinity;
      return given.every((one) => merit(one) >= least);
    };
    return {
      "names as many as were asked for": given.length === part.count && ids.length === part.count,
      "names only open places of that sort, in the area": given.every(isSound),
      "names the top ones": (part.by ? [MERITS[part.by]] : Object.values(MERITS)).some(isTop),
    };
  },
};
