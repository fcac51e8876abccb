import type { Asked, PartOf } from "@detour/core";
import { z } from "zod";
import { roadBetween } from "../../embedded/compute-routes.ts";
import { describePlace, placesOf, requireWanted, weightOf } from "../../embedded/place-results.ts";
import { kmBetween, metresBetween, round } from "../../world/geo.ts";
import { locate } from "../../world/locate.ts";
import { type Place, placesAt, sitesNear } from "../../world/places.ts";
import { rulerFor } from "../../world/roads.ts";
import { route } from "./journeys.ts";
import { type Kind, read } from "./kind.ts";
import {
  answerWith,
  areaOf,
  filtersOf,
  isInBusiness,
  keeps,
  LIMITS,
  type Listed,
  limitsOf,
  listedSchema,
  NO_PLACE,
  PLACE,
  placeIn,
  placesSchema,
  REACH_KM,
  suits,
} from "./listed-places.ts";

const ORDERS = { cheapest: "price:a", nearest: "distance", "best-rated": "rating:d" };

/** How far a minute goes: on foot, and as a detour by car, which is there and back. */
const KM_A_MINUTE = { place: 0.08, along: 0.5 };
const NEAR_KM = 2.5;

type Search = PartOf<"place" | "along">;

function reachOf(part: Search): number | undefined {
  const { kind, withinKm, withinMinutes } = part;
  if (withinMinutes)
    return Math.min(withinKm ?? Infinity, round(withinMinutes * KM_A_MINUTE[kind], 2));
  return withinKm ?? (kind === "place" && part.near ? NEAR_KM : undefined);
}

/** What a query leaves vague, the report's field says. */
function placeAskedBy(part: Search): Asked[] {
  const km = reachOf(part);
  const from = part.kind === "along" ? " of the route" : "";
  const terms = [
    km !== part.withinKm && `within ${km} km${from}`,
    "halfway" in part && part.halfway && "in the middle third of the way",
  ];
  return [{ ...PLACE, name: [PLACE.name, ...terms].filter(Boolean).join(", ") }];
}

function isOpenAt(time: string, { hours }: Pick<Listed, "hours">): boolean {
  const [opens = "", closes = ""] = hours.split("-");
  const at = time.replace(/^24/, "00");
  return opens < closes ? at >= opens && at < closes : at >= opens || at < closes;
}

export const place: Kind<PartOf<"place">> = {
  facts: placeAskedBy,
  *solve(part) {
    const [{ pick, openNow, openAt }, withinKm] = [part, reachOf(part)];
    const isPoint = part.in === "here";
    const reaches = withinKm ? [withinKm] : isPoint ? [undefined, REACH_KM.most] : [undefined];
    for (const km of reaches) {
      for (const limit of LIMITS) {
        const area = {
          [isPoint ? "center" : "region"]: part.in,
          radius: km && Math.round(1_000 * km),
        };
        const args = { ...filtersOf(part), ...area, sort_by: pick && ORDERS[pick], limit };
        const { places = [] } = (yield* read("map_search_places", args, placesSchema)) ?? {};
        const best = places.find(
          (one) =>
            isInBusiness(one) && (!openNow || one.open_now) && (!openAt || isOpenAt(openAt, one)),
        );
        if (best) return answerWith(best);
        if (places.length < limit) break;
      }
    }
    return undefined;
  },
  check(part, facts, truth) {
    const [given, { pick, openNow, openAt }] = [placeIn(facts.place, truth), part];
    if (!given) return NO_PLACE;
    const { centre, km: usual } = areaOf(part.in, truth);
    const km = reachOf(part) ?? usual;
    const limits = (one: Place) => ({
      ...limitsOf(one, part, truth),
      "is in the area": metresBetween(centre, one) <= Math.ceil(1_000 * km),
      "is open now": openNow && describePlace(one, truth.conditions).open_now,
      "is open when asked":
        openAt === undefined ? undefined : isOpenAt(openAt, describePlace(one, truth.conditions)),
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
    const inner = reachOf(part)
      ? []
      : all.filter((one) => kmBetween(centre, one) <= REACH_KM.usual);
    const best = Math.min(...(inner.length > 0 ? inner : all).map(score));
    return { ...limits(given), [`is the ${pick}`]: score(given) <= best };
  },
};

const alongSchema = z.object({
  places: z.array(listedSchema.extend({ along_route_m: z.number() })),
});
const isHalfway = (share: number) => share >= 1 / 3 && share <= 2 / 3;

export const along: Kind<PartOf<"along">> = {
  facts: placeAskedBy,
  *solve(part) {
    const [{ sort, from, to, halfway }, withinKm = REACH_KM.usual] = [part, reachOf(part)];
    const way = halfway && (yield* route.solve({ kind: "route", from, to, mode: "driving" }, {}));
    for (const limit of LIMITS) {
      const args = {
        query: sort,
        origin: from,
        destination: to,
        buffer_radius: 1_000 * withinKm,
        limit,
      };
      const { places = [] } = (yield* read("map_search_along_route", args, alongSchema)) ?? {};
      const fitting = places.filter(
        (one) =>
          suits(one, part) && (!way || isHalfway(one.along_route_m / 1_000 / Number(way.facts.km))),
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
    const ruler = rulerFor(roadBetween([from, to], { mode: "driving", seed: conditions.seed }));
    const { off, along } = ruler(given);
    return {
      ...limitsOf(given, part, truth),
      "is beside the route": off <= (reachOf(part) ?? REACH_KM.usual),
      "is about halfway": part.halfway && isHalfway(along / ruler(to).along),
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
  *solve(part) {
    const { sort, in: region, count, by } = part;
    for (const most of [count, MOST_RANKED]) {
      const args = { query: sort, region, max_lists: by === "reviews" ? 2 : 1, max_items: most };
      const { lists = [] } = (yield* read("map_search_ranking_list", args, listsSchema)) ?? {};
      const best = (lists.at(-1)?.items ?? []).filter((one) => suits(one, part)).slice(0, count);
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
      const ranked = (some: Place[]) => some.map(merit).sort((a, b) => b - a);
      const best = ranked(own.filter(isSound));
      // Rank by rank, so that a tie for the last place cannot push out the first.
      return ranked(given).every((one, at) => one >= (best[at] ?? -Infinity));
    };
    return {
      "names as many as were asked for": given.length === part.count && ids.length === part.count,
      "names only open places of that sort, in the area": given.every(isSound),
      "names the top ones": (part.by ? [MERITS[part.by]] : Object.values(MERITS)).some(isTop),
    };
  },
};
