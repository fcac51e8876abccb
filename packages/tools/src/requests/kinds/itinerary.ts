import { type PartOf, sum } from "@detour/core";
import { z } from "zod";
import { wantedBy } from "../../world/categories.ts";
import { kmBetween, pairsOf } from "../../world/geo.ts";
import {
  DAY,
  dateOf,
  dayOf,
  HOUR,
  minuteOfDay,
  timeOfDay,
  wallMinute,
} from "../../world/local-time.ts";
import { routesSchema } from "./journeys.ts";
import { type Kind, type Reading, read } from "./kind.ts";
import {
  areaOf,
  costOf,
  isInBusiness,
  isOfSort,
  type Listed,
  placeIn,
  placesSchema,
} from "./listed-places.ts";
import { place } from "./places.ts";
import { forecastSchema } from "./weather.ts";

type Trip = PartOf<"itinerary">;

const STOPS_A_DAY = 3;
const LEAST_STAY = 45;
const OUTDOORS = ["park", "attraction"];
const WET = ["rain", "snow", "storm"];
/** What fills a day beside the sorts that were asked for. */
const FILLERS = ["park", "museum", "mall", "cafe"];
const FIRST_ARRIVAL = 10 * HOUR;

const RULES =
  `the stops in order, each with a place's id. Each day has ${STOPS_A_DAY} or more, each of ${LEAST_STAY} minutes or more ` +
  "within its opening hours, with time to travel between them. No place comes twice, and no park or " +
  "attraction on a day of rain, snow or storm. A trip with no date starts tomorrow";

const stopsSchema = z
  .array(z.object({ place: z.string(), arrive: z.string(), leave: z.string() }))
  .catch([]);
const isOutdoors = (sort: string) => OUTDOORS.includes(wantedBy(sort)?.category.name ?? "");
const hotelOf = ({ in: city, hotel }: Trip) =>
  hotel && ({ kind: "place", sort: "hotel", in: city, ...hotel } as const);

function* skiesOf({ in: location, date, days }: Trip) {
  const forecast = yield* read("weather_forecast_days", { location, date, days }, forecastSchema);
  return (forecast?.days ?? []).map((day) => ({
    date: day.date,
    isWet: WET.includes(day.condition),
  }));
}

/** Times a day's places, those that open first first. It gives nothing if one would have closed. */
function* timed(date: string, places: Listed[]): Reading<z.infer<typeof stopsSchema> | undefined> {
  const hoursOf = ({ hours }: Listed) =>
    hours.split("-").map((time) => minuteOfDay(`${date} ${time}`));
  const order = places.toSorted((a, b) => (hoursOf(a)[0] ?? 0) - (hoursOf(b)[0] ?? 0));
  const [origin, ...rest] = order.map(({ id }) => id);
  const args = {
    origin,
    intermediates: rest.slice(0, -1),
    destination: rest.at(-1),
    departure_time: `${date} ${timeOfDay(FIRST_ARRIVAL)}`,
  };
  const legs = (yield* read("map_compute_routes", args, routesSchema))?.routes[0]?.legs;
  if (!legs) return undefined;
  let clock = FIRST_ARRIVAL;
  const stops = order.flatMap((one, at) => {
    const [opens = 0, closes = 0] = hoursOf(one);
    const arrive = Math.max(
      opens,
      15 * Math.ceil((clock + (legs[at - 1]?.duration_min ?? 0)) / 15),
    );
    clock = arrive + HOUR;
    const fits = clock <= (closes > opens ? closes : DAY - 1);
    return fits
      ? {
          place: one.id,
          arrive: `${date} ${timeOfDay(arrive)}`,
          leave: `${date} ${timeOfDay(clock)}`,
        }
      : [];
  });
  return stops.length === order.length ? stops : undefined;
}

export const itinerary: Kind<Trip> = {
  facts: ({ hotel }) => [
    { key: "stops", name: RULES, type: "stops" },
    ...(hotel ? [{ key: "hotel", name: "the hotel's id", type: "id" } as const] : []),
  ],

  *solve(trip) {
    const days = (yield* skiesOf(trip)).map((sky) => ({ ...sky, places: [] as Listed[] }));
    const offers = new Map<string, Listed[]>();
    const taken = () => days.flatMap(({ places }) => places);
    function* visit(sort: string) {
      const [day] = days
        .filter(({ isWet, places }) => places.length < STOPS_A_DAY && !(isWet && isOutdoors(sort)))
        .sort((a, b) => a.places.length - b.places.length);
      if (day && !offers.has(sort)) {
        const order = trip.budget && wantedBy(sort)?.category.cost ? "price:a" : undefined;
        const args = {
          query: sort,
          region: trip.in,
          sort_by: order,
          limit: STOPS_A_DAY * trip.days + 2,
        };
        offers.set(
          sort,
          (yield* read("map_search_places", args, placesSchema))?.places.filter(isInBusiness) ?? [],
        );
      }
      const next = offers.get(sort)?.find((one) => !taken().some(({ id }) => id === one.id));
      const fits = next && sum([...taken(), next].map(costOf)) <= (trip.budget ?? Infinity);
      return Boolean(fits && day?.places.push(next));
    }
    for (const sort of trip.sorts.toSorted(
      (a, b) => Number(isOutdoors(b)) - Number(isOutdoors(a)),
    )) {
      if (!(yield* visit(sort))) return undefined;
    }
    for (let round = 0; round < STOPS_A_DAY * trip.days; round++) {
      for (const sort of [...trip.sorts, ...FILLERS]) yield* visit(sort);
    }
    const stops = [];
    for (const { date, places } of days) {
      const day = places.length === STOPS_A_DAY && (yield* timed(date, places));
      if (!day) return undefined;
      stops.push(...day);
    }
    const wish = hotelOf(trip);
    const hotel = wish && (yield* place.solve(wish, {}));
    if (stops.length === 0 || (wish && !hotel)) return undefined;
    const says = `See ${taken()
      .map(({ name }) => name)
      .join(", ")}.`;
    return {
      facts: { stops, hotel: hotel?.facts.place },
      says: hotel ? `${says} For the night: ${hotel.says}` : says,
    };
  },

  check(trip, facts, truth) {
    const given = stopsSchema.parse(facts.stops);
    const stops = given
      .flatMap(({ place: id, arrive, leave }) => {
        const spot = placeIn(id, truth);
        return spot
          ? { spot, date: arrive.slice(0, 10), from: wallMinute(arrive), until: wallMinute(leave) }
          : [];
      })
      .sort((a, b) => a.from - b.from);
    if (stops.length === 0 || stops.length < given.length)
      return { "names a place at each stop": false };
    const dates = Array.from({ length: trip.days }, (_, at) => dateOf(dayOf(trip.date) + at));
    const [skies, { centre, km }] = [truth.run(skiesOf(trip)), areaOf(trip.in, truth)];
    const isOpen = ({ spot, date, from, until }: (typeof stops)[number]) => {
      const [opens = 0, closes = Infinity] =
        spot.hours?.map((minute) => dayOf(date) * DAY + minute) ?? [];
      return from >= opens && until <= closes && !truth.conditions.closedPlaces.has(spot.id);
    };
    // By the quickest means, on empty roads.
    const leastMinutes = (origin: string, destination: string) => {
      const args = {
        origin,
        destination,
        modes: ["driving", "bicycling", "transit"],
        traffic_aware: false,
      };
      const { routes = [] } = truth.run(read("map_compute_routes", args, routesSchema)) ?? {};
      return Math.min(...routes.map((one) => one.duration_min ?? Infinity));
    };
    const wish = hotelOf(trip);
    const hotel = wish && Object.entries(place.check(wish, { place: facts.hotel }, truth));
    return {
      [`has ${STOPS_A_DAY} stops or more on each day, and none on another`]:
        stops.every(({ date }) => dates.includes(date)) &&
        dates.every((day) => stops.filter(({ date }) => date === day).length >= STOPS_A_DAY),
      "stays in the city": stops.every(({ spot }) => kmBetween(centre, spot) <= km + 0.01),
      "visits no place twice": new Set(stops.map(({ spot }) => spot.id)).size === stops.length,
      "has each sort that was asked for": trip.sorts.every((sort) =>
        stops.some(({ spot }) => isOfSort(spot, sort)),
      ),
      "stays long enough at each stop": stops.every(
        ({ from, until }) => until - from >= LEAST_STAY,
      ),
      "keeps to opening hours": stops.every(isOpen),
      "leaves time to travel": pairsOf(stops).every(
        ([a, b]) => b.from - a.until >= leastMinutes(a.spot.id, b.spot.id),
      ),
      "is indoors on wet days": !stops.some(
        ({ spot, date }) =>
          OUTDOORS.includes(spot.category.name) &&
          skies.some((sky) => sky.isWet && sky.date === date),
      ),
      "is within the budget":
        trip.budget === undefined
          ? undefined
          : sum(stops.map(({ spot }) => (spot.category.name === "hotel" ? 0 : (spot.cost ?? 0)))) <=
            trip.budget,
      ...Object.fromEntries((hotel ?? []).map(([name, holds]) => [`its hotel ${name}`, holds])),
    };
  },
};
