// Each checker against every answer to a small case, judged by a plain reading of the tools' results.
import { checkRequest, generateRequests, kmBetween, solve, truthOf } from "@detour/tools";
import { expect, it } from "vitest";
import { z } from "zod";
import { read } from "../../packages/tools/src/requests/kinds/kind.ts";

function* drawn(shape, count) {
  for (const [{ time, place, request }] of generateRequests({
    count,
    seed: "brute",
    shapes: [shape],
  })) {
    const world = truthOf(time, { here: place });
    yield {
      part: request.parts[0],
      call: (tool, args) => world.run(read(tool, args, z.any())),
      answer: (part) => world.run(solve({ parts: [part] }))?.facts,
      accepts: (part, facts) =>
        checkRequest({ parts: [part] }, facts, world).every(({ holds }) => holds),
    };
  }
}

/** Each case is what the checker said, what brute force said, and the answer. */
function expectAgreement(cases) {
  expect(cases.filter(([said, right]) => said !== right).slice(0, 3)).toEqual([]);
  for (const verdict of [true, false])
    expect(cases.filter(([said]) => said === verdict).length).toBeGreaterThan(5);
}

const cost = (it) => it.price ?? it.average_cost ?? 0;
const suits = (it, { budget = Infinity, minRating = 0 }) =>
  cost(it) <= budget && it.rating >= minRating;
const minuteOf = (time) => 60 * Number(time.slice(0, 2)) + Number(time.slice(3));
const timeOf = (minute) => new Date(60_000 * minute).toISOString().slice(11, 16);
const pointOf = (text) => ({ lat: Number(text.split(",")[0]), lon: Number(text.split(",")[1]) });
const triplesOf = (items) =>
  items.flatMap((a) => items.flatMap((b) => items.map((c) => [a, b, c])));
const TIMINGS = [
  { start: "07:00", stay: 60, gap: 45 },
  { start: "11:00", stay: 44, gap: 45 },
  { start: "11:00", stay: 45, gap: 6 },
  { start: "11:00", stay: 45, gap: 45 },
  { start: "15:30", stay: 60, gap: 30 },
];

it("accepts just the days that keep hours, travel times, the weather and the budget", () => {
  const cases = [];
  const skies = new Set();
  for (const { part: given, call, accepts } of drawn("itinerary", 4)) {
    const find = (query, limit) =>
      call("map_search_places", { query, region: given.in, limit }).places;
    const places = [
      ...find("museum", 2),
      ...find("park", 1),
      ...find("cafe", 1),
      ...find("mall", 1),
    ];
    const part = {
      ...given,
      days: 1,
      sorts: ["museum"],
      hotel: undefined,
      budget: Math.max(...places.map(cost)) + 5,
    };
    const [{ condition }] = call("weather_forecast_days", {
      location: part.in,
      date: part.date,
    }).days;
    const isWet = /rain|snow|storm/.test(condition);
    skies.add(isWet);
    const quickest = (a, b) => {
      const modes = ["driving", "walking", "bicycling", "transit"];
      const { routes } = call("map_compute_routes", {
        origin: a.id,
        destination: b.id,
        modes,
        traffic_aware: false,
      });
      return Math.min(...routes.map((it) => it.duration_min ?? Infinity));
    };
    for (const day of triplesOf(places)) {
      const isSound =
        new Set(day).size === 3 &&
        day.some((it) => it.category === "museum") &&
        !(isWet && day.some((it) => it.category === "park")) &&
        cost(day[0]) + cost(day[1]) + cost(day[2]) <= part.budget;
      for (const { start, stay, gap } of isSound ? TIMINGS : [TIMINGS[3]]) {
        const arrival = (at) => minuteOf(start) + at * (stay + gap);
        const fits = (it, at) => {
          const [opens, closes] = it.hours.split("-").map(minuteOf);
          const isOpen =
            arrival(at) >= opens && arrival(at) + stay <= (closes > opens ? closes : Infinity);
          return isOpen && stay >= 45 && (at === 0 || quickest(day[at - 1], it) <= gap);
        };
        const stops = day.map(({ id }, at) => ({
          place: id,
          arrive: `${part.date} ${timeOf(arrival(at))}`,
          leave: `${part.date} ${timeOf(arrival(at) + stay)}`,
        }));
        cases.push([accepts(part, { stops }), isSound && day.every(fits), stops]);
      }
    }
  }
  expect(skies.size).toBe(2);
  expectAgreement(cases);
});

it.each([{}, { withinMinutes: 4 }, { halfway: true }])(
  "accepts just the places beside a route, with %o",
  (limits) => {
    const cases = [...drawn("along", 10)].flatMap(({ part: given, call, accepts }) => {
      const part = { ...given, withinKm: undefined, ...limits };
      const ends = { origin: part.from, destination: part.to };
      const [{ distance_m: length }] = call("map_compute_routes", ends).routes;
      const { places } = call("map_search_along_route", {
        ...ends,
        query: part.sort,
        buffer_radius: 12_000,
        limit: 50,
      });
      const isPlaced = (it) =>
        it.off_route_m <= (limits.withinMinutes ? 2_000 : 5_000) &&
        (!limits.halfway || Math.abs(it.along_route_m / length - 0.5) <= 1 / 6);
      return places.map((it) => [
        accepts(part, { place: it.id }),
        suits(it, part) && isPlaced(it),
        it,
      ]);
    });
    expectAgreement(cases);
  },
);

it("accepts just the meeting points that are little further for anyone than the middle", () => {
  const cases = [...drawn("meeting", 8)].flatMap(({ part, call, accepts }) => {
    const { middle, origins } = call("map_search_central_places", {
      query: part.sort,
      origins: part.origins,
    });
    const longest = ({ location }) =>
      Math.max(...origins.map((it) => kmBetween(pointOf(it.location), pointOf(location))));
    const least = longest({ location: middle });
    const fair = least + Math.min(20, Math.max(5, 0.3 * least));
    return [middle, ...part.origins]
      .flatMap(
        (center) =>
          call("map_search_places", { query: part.sort, center, radius: 20_000, limit: 15 }).places,
      )
      .map((it) => [accepts(part, { place: it.id }), suits(it, part) && longest(it) <= fair, it]);
  });
  expectAgreement(cases);
});

it("finds a fair meeting point where the very middle is empty", () => {
  const [{ answer, accepts }] = drawn("meeting", 1);
  const part = { kind: "meeting", origins: ["Lyon", "Cologne"] };
  expect(accepts(part, answer(part))).toBe(true);
});

it.each(["rating", "reviews"])("accepts just the threes that no other place beats by %s", (by) => {
  const cases = [...drawn("top", 4)].flatMap(({ part: given, call, accepts }) => {
    const part = { ...given, count: 3, by, minRating: by === "reviews" ? 3.8 : undefined };
    const { lists } = call("map_search_ranking_list", {
      query: part.sort,
      region: part.in,
      max_items: 20,
    });
    const all = lists[by === "rating" ? 0 : 1].items;
    const isTop = (three) =>
      new Set(three).size === 3 &&
      three.every(
        (it) =>
          suits(it, part) &&
          all.every((other) => three.includes(other) || !suits(other, part) || other[by] <= it[by]),
      );
    return triplesOf(all.slice(0, 5)).map((three) => [
      accepts(part, { places: three.map(({ id }) => id) }),
      isTop(three),
      three,
    ]);
  });
  expectAgreement(cases);
});

it.each([
  ["price", "price"],
  ["time", "duration_min"],
])("accepts just the least figures by %s, and their winner", (by, field) => {
  const cases = [...drawn("comparison", 6)].flatMap(({ part, call, accepts }) => {
    const figuresOf = (of) =>
      call(`travel_search_${of}`, { origin: part.from, destination: part.to, date: part.date })
        [of].filter((it) => it.status !== "cancelled" && it.seats > 0)
        .map((it) => it[field])
        .sort((a, b) => a - b);
    const [trains, flights] = [figuresOf("trains"), figuresOf("flights")];
    return trains.slice(0, 3).flatMap((train) =>
      flights.slice(0, 3).flatMap((flight) =>
        ["train", "flight"].map((winner) => {
          const facts = { winner, train, flight };
          const isRight =
            train === trains[0] &&
            flight === flights[0] &&
            facts[winner] === Math.min(train, flight);
          return [accepts({ ...part, by }, facts), isRight, facts];
        }),
      ),
    );
  });
  expectAgreement(cases);
});

it("grades several days of weather by each day's own forecast", () => {
  const [
    {
      part: { date },
      call,
      accepts,
    },
  ] = drawn("itinerary", 1);
  const days = call("weather_forecast_days", { location: "Oslo", date, days: 3 }).days;
  const facts = {
    conditions: days.map((it) => it.condition),
    minC: Math.min(...days.map((it) => it.min_c)),
    maxC: Math.max(...days.map((it) => it.max_c)),
  };
  const part = { kind: "weather", in: "Oslo", date, days: 3 };
  expect(accepts(part, facts)).toBe(true);
  expect(accepts(part, { ...facts, conditions: facts.conditions.slice(1) })).toBe(false);
  expect(accepts(part, { ...facts, maxC: facts.maxC + 1 })).toBe(false);
});

it.each([
  [
    { topic: "plug", also: "driving side", of: "Japan" },
    { value: "A", also: "left" },
  ],
  [
    { topic: "calling code", also: "emergency number", of: "Norway" },
    { value: "+47", also: "113" },
  ],
  [{ topic: "time difference", of: "Tokyo", against: "Mumbai" }, { value: "3.5" }],
])("looks up %o", (slots, facts) => {
  const [{ answer, accepts }] = drawn("fact", 1);
  const part = { kind: "fact", ...slots };
  expect(answer(part)).toEqual(facts);
  expect([facts, { ...facts, value: "0" }].map((it) => accepts(part, it))).toEqual([true, false]);
});
