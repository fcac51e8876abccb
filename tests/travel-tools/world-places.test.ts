// Every filter and order of the four place searches, over cities drawn at random.
import fc from "fast-check";
import { expect, it } from "vitest";
import { cities } from "../../packages/tools/src/world/cities.ts";
import { ask, type Found, metresApart } from "../support/world.ts";

const RUNS = { seed: 1, numRuns: 60 };
const city = fc.nat(3_000).map((rank) => `city:${cities()[rank]?.key}`);
const anyCity = fc.nat(26_000).map((rank) => `city:${cities()[rank]?.key}`);
const query = fc.constantFrom("hotel", "restaurant", "coffee", "museums", "酒吧", "sushi");
const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined });
const filters = fc.record({
  min_rating: maybe(fc.constantFrom(3.5, 4, 4.6)),
  price_min: maybe(fc.integer({ min: 0, max: 15 })),
  price_max: maybe(fc.integer({ min: 15, max: 120 })),
});
type Filters = Partial<Record<"min_rating" | "price_min" | "price_max", number>>;

const costOf = (place: Found) => place.price ?? place.average_cost ?? Number.NaN;
const idsOf = (places: Found[]) => places.map(({ id }) => id);
const sum = (values: number[]) => values.reduce((total, value) => total + value);

function passes(place: Found, { min_rating = 0, price_min = 0, price_max = Infinity }: Filters) {
  return place.rating >= min_rating && costOf(place) >= price_min && costOf(place) <= price_max;
}

function expectOrder(places: Found[], key: (place: Found) => number): void {
  expect(places.map(key)).toEqual(places.map(key).sort((a, b) => a - b));
}

/** A point some hundreds of metres from a city's centre. */
async function near(id: string, north: number, east: number): Promise<string> {
  const { location } = await ask("weather_current_conditions", { location: id });
  const [lat = 0, lon = 0] = location.location.split(",").map(Number);
  return `${(lat + north / 1_000).toFixed(5)},${(lon + east / 1_000).toFixed(5)}`;
}

it("has 20,000 cities or more", () => {
  expect(cities().length).toBeGreaterThan(20_000);
});

const ORDERS: Record<string, (place: Found) => number> = {
  weight: (place) => -place.rating * Math.log(place.reviews),
  distance: (place) => place.distance_m,
  "rating:d": (place) => -place.rating,
  "price:a": costOf,
  "price:d": (place) => -costOf(place),
};

it.each(Object.entries(ORDERS))(
  "filters exactly, then sorts by %s, then cuts to the limit",
  (sort_by, key) =>
    fc.assert(
      fc.asyncProperty(
        city,
        query,
        filters,
        fc.integer({ min: 300, max: 3_000 }),
        fc.integer({ min: 1, max: 8 }),
        async (center, query, wanted, radius, limit) => {
          const all = await ask("map_search_places", {
            query,
            center,
            radius: radius + 300,
            limit: 50,
          });
          fc.pre(all.found > 0 && all.found <= 50);
          const { places, found } = await ask("map_search_places", {
            query,
            center,
            radius,
            sort_by,
            limit,
            ...wanted,
          });
          const expected = all.places.filter(
            (place) => place.distance_m <= radius && passes(place, wanted),
          );
          expect(found).toBe(expected.length);
          expect(places.map(key)).toEqual(
            expected
              .map(key)
              .sort((a, b) => a - b)
              .slice(0, limit),
          );
          expect(idsOf(expected)).toEqual(expect.arrayContaining(idsOf(places)));
          for (const place of places) {
            expect(
              Math.abs(metresApart(all.center.location, place.location) - place.distance_m),
            ).toBeLessThan(2);
          }
        },
      ),
      RUNS,
    ),
);

it("keeps to a region that is given with a center", async () => {
  const search = {
    query: "cafe",
    center: "Munich",
    radius: 20_000,
    limit: 50,
    sort_by: "distance",
  };
  const { places } = await ask("map_search_places", { ...search, region: "Dachau" });
  expect(places).not.toEqual([]);
  for (const { address } of places) expect(address).toMatch(/Dachau$/);
});

it("looks where the query says, and else where the user is", async () => {
  const state = { here: { lat: 48.137, lon: 11.575 } };
  const centreFor = async (query: string) =>
    (await ask("map_search_places", { query }, { state })).center.name;
  expect(await centreFor("cheap hotels in Lisbon")).toBe("Lisbon, Portugal");
  expect(await centreFor("北京的酒店")).toBe("Beijing, China");
  for (const query of [
    "best sushi",
    "nice cafe near me",
    "附近的加油站",
    "hotels in walking distance",
  ]) {
    expect(await centreFor(query)).toBe("48.137,11.575");
  }
});

it("can route to any place that it finds, by its id, its name or its point", () =>
  fc.assert(
    fc.asyncProperty(
      anyCity,
      fc.constantFrom("hotel", "cafe", "park"),
      fc.nat(3),
      async (origin, query, seed) => {
        const at = { state: { seed } };
        const { places } = await ask("map_search_ranking_list", { query, region: origin }, at).then(
          ({ lists }) => ({ places: lists[0]?.items ?? [] }),
        );
        expect(places).not.toEqual([]);
        for (const { id, name, location } of places) {
          for (const destination of [id, `${name}, ${origin}`, location]) {
            const { routes } = await ask(
              "map_compute_routes",
              { origin, destination, modes: "walking" },
              at,
            );
            expect(routes[0].geometry.at(-1)).toBe(location);
          }
        }
      },
    ),
    RUNS,
  ));

it("says that a place is open exactly in its hours", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 10, max: 23 }),
      fc.constantFrom("bar", "cafe"),
      async (hour, query) => {
        const at = { time: `2027-03-04T${hour}:15:00Z` };
        const now = (
          await ask("weather_current_conditions", { location: "Tokyo" }, at)
        ).local_time.slice(11);
        const { places } = await ask("map_search_places", { query, center: "Tokyo" }, at);
        for (const { hours, open_now } of places) {
          const [opens = "", closes = ""] = hours.split("-");
          expect(open_now).toBe(
            opens < closes ? opens <= now && now < closes : opens <= now || now < closes,
          );
        }
      },
    ),
    { ...RUNS, numRuns: 20 },
  ));

const MEETING_ORDERS: Record<string, (place: Found) => number> = {
  total_distance: ({ distances_m }) => sum(distances_m),
  min_max_distance: ({ distances_m }) => Math.max(...distances_m),
  balanced: ({ distances_m: all }) => sum(all) / all.length + Math.max(...all) - Math.min(...all),
};
const offset = fc.integer({ min: -20, max: 20 });

it.each(Object.entries(MEETING_ORDERS))("finds the best places to meet by %s", (sort_by, key) =>
  fc.assert(
    fc.asyncProperty(
      city,
      query,
      filters,
      fc.array(fc.tuple(offset, offset), { minLength: 2, maxLength: 4 }),
      async (id, query, wanted, offsets) => {
        const origins = await Promise.all(offsets.map(([north, east]) => near(id, north, east)));
        const search = { query, origins, radius: 2_500 };
        const all = await ask("map_search_central_places", { ...search, limit: 50 });
        fc.pre(all.found > 0 && all.found <= 50);
        const { places } = await ask("map_search_central_places", {
          ...search,
          sort_by,
          limit: 3,
          ...wanted,
        });
        const expected = all.places.filter((place) => passes(place, wanted));
        expect(places.map(key)).toEqual(
          expected
            .map(key)
            .sort((a, b) => a - b)
            .slice(0, 3),
        );
        for (const { location, distances_m } of places) {
          const gaps = origins.map(
            (origin, at) => metresApart(origin, location) - (distances_m[at] ?? 0),
          );
          expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(2);
        }
      },
    ),
    RUNS,
  ),
);

it("finds places within the buffer of the route that it would give, in order", () =>
  fc.assert(
    fc.asyncProperty(
      city,
      offset,
      offset,
      fc.constantFrom("driving", "walking"),
      maybe(fc.integer({ min: 200, max: 900 })),
      async (origin, north, east, mode, buffer_radius) => {
        const ends = { origin, destination: await near(origin, north, east) };
        const [{ geometry }] = (await ask("map_compute_routes", { ...ends, modes: [mode] })).routes;
        const { places } = await ask("map_search_along_route", {
          ...ends,
          query: "food",
          transport_mode: mode,
          buffer_radius,
          limit: 4,
        });
        const corners = geometry.map((point) => point.split(",").map(Number));
        const samples = corners
          .slice(1)
          .flatMap((end, at) =>
            Array.from({ length: 101 }, (_, step) =>
              end.map((to, axis) => to + ((corners[at]?.[axis] ?? 0) - to) * (step / 100)).join(),
            ),
          );
        expect(places.length).toBeLessThanOrEqual(4);
        expectOrder(places, (place) => place.along_route_m);
        for (const { location, off_route_m } of places) {
          expect(off_route_m).toBeLessThanOrEqual(
            buffer_radius ?? (mode === "walking" ? 500 : 2_000),
          );
          expect(
            Math.abs(
              Math.min(...samples.map((point) => metresApart(point, location))) - off_route_m,
            ),
          ).toBeLessThan(15);
        }
      },
    ),
    RUNS,
  ));

it("gives as many ranked lists and items as are asked for", () =>
  fc.assert(
    fc.asyncProperty(
      city,
      fc.integer({ min: 2, max: 10 }),
      fc.integer({ min: 1, max: 15 }),
      async (region, max_lists, max_items) => {
        const { lists } = await ask("map_search_ranking_list", {
          query: "restaurants",
          region,
          max_lists,
          max_items,
        });
        expect(lists).toHaveLength(max_lists);
        expect(lists[0]?.items).toHaveLength(max_items);
        expectOrder(lists[0]?.items ?? [], (place) => -place.rating);
        expectOrder(lists[1]?.items ?? [], (place) => -place.reviews);
      },
    ),
    RUNS,
  ));
