// The embedded world against what is known of the real one.
import { describe, expect, it } from "vitest";
import { TEN_CALLS } from "../support/tool-calls.ts";
import { ask, attempt } from "../support/world.ts";

// Model-written from general knowledge: km between the city centres, and the usual block minutes.
const PAIRS: [string, string, number, number][] = [
  ["London", "New York", 5570, 480],
  ["New York", "London", 5570, 420],
  ["London", "Paris", 344, 75],
  ["New York", "Los Angeles", 3936, 375],
  ["Beijing", "Shanghai", 1067, 135],
  ["Sydney", "Melbourne", 713, 95],
  ["Tokyo", "Seoul", 1155, 150],
  ["London", "Singapore", 10850, 785],
  ["Paris", "New York", 5837, 500],
  ["Los Angeles", "Tokyo", 8815, 710],
  ["Dubai", "London", 5475, 465],
  ["Madrid", "Barcelona", 505, 80],
  ["Delhi", "Mumbai", 1150, 130],
  ["Hong Kong", "Singapore", 2580, 235],
  ["São Paulo", "Rio de Janeiro", 360, 65],
  ["Johannesburg", "Cape Town", 1262, 130],
  ["Los Angeles", "Sydney", 12070, 900],
  ["Chicago", "New York", 1145, 135],
  ["Berlin", "Rome", 1184, 130],
  ["Bangkok", "Tokyo", 4605, 360],
  ["Toronto", "Vancouver", 3358, 305],
];

const weatherIn = (location: string, time?: string) =>
  ask("weather_current_conditions", { location }, time ? { time } : {});

describe("geography", () => {
  it.each(PAIRS)(
    "%s to %s is %i km, and about %i minutes by air",
    async (origin, destination, km, minutes) => {
      const { distance_km, flights } = await ask("travel_search_flights", {
        origin,
        destination,
        date: "2027-03-06",
      });
      expect(Math.abs(distance_km / km - 1)).toBeLessThan(0.01);
      const direct = flights.filter(({ stops }) => stops === 0);
      expect(direct).not.toEqual([]);
      for (const flight of direct)
        expect(Math.abs(flight.duration_min / minutes - 1)).toBeLessThan(0.2);
    },
  );

  it.each([
    ["Munich", "München", "慕尼黑", "MUNICH", "muenchen", "Munich, Germany", "Мюнхен"],
    ["New York", "纽约", "紐約", "New York, NY"],
    ["Vienna", "Wien", "维也纳", "Vienna Austria"],
    ["Chengdu", "成都", "成都市", "四川省成都市武侯区"],
    ["Portland, Maine", "Portland, ME, USA"],
  ])("knows %s by its other names", async (...names) => {
    const found = await Promise.all(names.map(async (name) => (await weatherIn(name)).location.id));
    expect(new Set(found).size).toBe(1);
  });

  it("takes no city for another by its pinyin or by a former name", async () => {
    expect(
      JSON.stringify(await attempt("weather_current_conditions", { location: "Bali" })),
    ).not.toContain("Paris");
    expect(await attempt("weather_current_conditions", { location: "Victoria" })).toMatch(
      /ambiguous/,
    );
  });

  it("gives candidates for an ambiguous name, each of which can be used", async () => {
    const refusal = String(
      await attempt("weather_current_conditions", { location: "Springfield" }),
    );
    const ids = refusal.match(/city:\d+/g) ?? [];
    const names = await Promise.all(ids.map(async (id) => (await weatherIn(id)).location.name));
    expect(names).toContain("Springfield, Illinois, United States");
    expect(names).toContain("Springfield, Missouri, United States");
  });

  it.each([
    "Atlantis Deep",
    "Gherkin Tower",
    "Munich, France",
    "place:1-0-0",
    "北京市某某大厦",
    "?",
  ])("does not invent %s", async (location) => {
    expect(await attempt("weather_current_conditions", { location })).toMatch(/not on the map/);
  });

  it.each([
    ["London", "New York"],
    ["Tokyo", "Seoul"],
    ["Dublin", "Liverpool"],
    ["Miami", "Havana"],
    ["Tangier", "Algeciras"],
    ["Panama City, Panama", "Bogotá"],
    ["Sydney", "Auckland"],
    ["Lisbon", "38,-30"],
  ])("has no road or railway from %s to %s", async (origin, destination) => {
    expect(await attempt("map_compute_routes", { origin, destination })).toMatch(
      /no driving route/,
    );
    const trains = await attempt("travel_search_trains", {
      origin,
      destination,
      date: "2027-03-05",
    });
    expect(trains).toMatch(/No railway/);
  });

  it.each([
    ["London", "Paris", 460],
    ["Rome", "Barcelona", 1360],
    ["Copenhagen", "Stockholm", 655],
    ["Helsinki", "Tallinn", 750],
    ["Tokyo", "Fukuoka", 1090],
    ["New York", "Los Angeles", 4490],
  ])("drives from %s to %s round the water, in about %i km", async (origin, destination, km) => {
    const { routes } = await ask("map_compute_routes", { origin, destination });
    expect(Math.abs(routes[0].distance_m / 1_000 / km - 1)).toBeLessThan(0.15);
  });
});

describe("climate", () => {
  async function warmth(location: string, month: string, seed = 0): Promise<number> {
    const at = { time: `2027-${month}-10T00:00:00Z`, state: { seed } };
    const { days } = await ask(
      "weather_forecast_days",
      { location, date: `2027-${month}-11`, days: 7 },
      at,
    );
    return days.reduce((total, day) => total + day.min_c + day.max_c, 0) / 14;
  }

  it.each([0, 1, 2, 3])(
    "has January warmer in Sydney than in Oslo, and July not (seed %i)",
    async (seed) => {
      expect(await warmth("Sydney", "01", seed)).toBeGreaterThan(await warmth("Oslo", "01", seed));
      expect(await warmth("Sydney", "07", seed)).toBeLessThan(await warmth("Oslo", "07", seed));
    },
  );

  it("is colder high up", async () => {
    expect(await warmth("Quito", "05")).toBeLessThan((await warmth("Guayaquil", "05")) - 8);
  });
});

describe("search", () => {
  it.each([
    ["what language do they speak in Switzerland", "Switzerland: Languages", /Romansch/],
    ["日本的气候", "Japan: Climate", /tropical/],
    ["highest mountain in Nepal", "Nepal: Elevation extremes", /Everest/],
    ["population of Munich", "Munich, Germany", /1260391/],
  ])("answers %s", async (query, title, fact) => {
    const { results } = await ask("web_search", { query });
    expect(results[0]).toMatchObject({ title, snippet: expect.stringMatching(fact) });
  });

  it("finds nothing where the texts have nothing", async () => {
    expect((await ask("web_search", { query: "zorblax quantum frobnicator" })).results).toEqual([]);
  });
});

describe("a bad argument", () => {
  it.each([
    ["map_search_places", { radius: 5 }, /radius: .*100/],
    ["map_search_places", { sort_by: "cheap" }, /"price:a"/],
    ["map_search_places", { city: "Rome" }, /known keys: query, center/],
    ["map_search_places", { price_min: 90, price_max: 10 }, /price_min is above/],
    ["map_search_places", { price_category: "average_cost" }, /Use price/],
    ["map_search_places", { center: "116.4,39.9" }, /latitude .* comes first/],
    ["map_search_places", { region: "Munnich" }, /Similar names: Munich/],
    ["map_search_places", { region: "France" }, /is a country/],
    ["map_search_along_route", { query: "unicorns" }, /restaurant, cafe/],
    ["map_compute_routes", { departure_time: "9:00", arrival_time: "18:00" }, /not both/],
    ["map_compute_routes", { departure_time: "2027-03-28 02:30" }, /no time .* in Europe\/Berlin/],
    ["travel_search_flights", { date: "5 March" }, /like 2027-03-04/],
    ["travel_search_flights", { date: "2027-03-20" }, /2027-03-04 \(today there\) to 2027-03-19/],
    ["weather_forecast_days", { date: "2027-03-03" }, /not from 2027-03-04/],
  ])("of %s, %j, is answered with the way out", async (tool, args, way) => {
    expect(await attempt(tool, { ...TEN_CALLS[tool], ...args })).toMatch(way);
  });
});
