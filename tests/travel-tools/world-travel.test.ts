// It is one world: routes, timetables, clocks and weather agree with each other.
import { settingOf } from "@detour/evaluator";
import { startAttempt } from "@detour/injector";
import { taskOfRow } from "@detour/rollout";
import { airportWithCode, atlas } from "@detour/tools";
import tzLookup from "@photostructure/tz-lookup";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type City, cities, citiesWithin } from "../../packages/tools/src/world/cities.ts";
import { NOW, TEN_CALLS } from "../support/tool-calls.ts";
import {
  ask,
  attempt,
  instantsOf,
  type Journey,
  metresApart,
  type Service,
} from "../support/world.ts";

const RUNS = { seed: 2, numRuns: 80 };
const city = fc.constantFrom(...cities().slice(0, 1_500));
const neighbours = fc.tuple(city, fc.nat(20)).map(([from, rank]): [City, City] => {
  const near = citiesWithin(from, 900).filter((other) => other !== from);
  return [from, near[rank % near.length] ?? from];
});
const endsOf = ([from, to]: City[]) => ({
  origin: `city:${from?.key}`,
  destination: `city:${to?.key}`,
});
/** The days before clocks change in America, Europe and Australia, and an ordinary one. */
const date = fc.constantFrom(
  "2027-03-13",
  "2027-03-27",
  "2027-04-03",
  "2027-10-30",
  "2027-11-06",
  "2027-06-15",
);
const dayBefore = (day: string) => ({ time: new Date(Date.parse(day) - 86_400_000).toISOString() });

function expectClocksToAgree(
  trip: Pick<Service, "departure" | "arrival" | "duration_min">,
  from = "",
  to = "",
): void {
  const gaps = instantsOf(trip.departure, from).flatMap((departs) =>
    instantsOf(trip.arrival, to).map((arrives) => arrives - departs),
  );
  expect(gaps).toContain(trip.duration_min);
}

function expectChanges({ legs = [] }: Journey, least: number): void {
  for (const [at, leg] of legs.slice(1).entries()) {
    expect(leg.from).toBe(legs[at]?.to);
    expect(
      Date.parse(`${leg.departure}Z`) - Date.parse(`${legs[at]?.arrival}Z`),
    ).toBeGreaterThanOrEqual(least * 60_000);
  }
}

describe("local times agree with durations", () => {
  const zoneOf = (code: string) => airportWithCode(code)?.zone;

  it("on flights, which join nearly any two cities", async () => {
    let [searches, served] = [0, 0];
    await fc.assert(
      fc.asyncProperty(city, city, date, async (from, to, date) => {
        const reply = await attempt(
          "travel_search_flights",
          { ...endsOf([from, to]), date, days: 1 },
          dayBefore(date),
        );
        fc.pre(typeof reply !== "string");
        searches += 1;
        served += Number(reply.flights.length > 0);
        for (const flight of reply.flights.slice(0, 4)) {
          for (const trip of [flight, ...(flight.legs ?? [])])
            expectClocksToAgree(trip, zoneOf(trip.from), zoneOf(trip.to));
          expectChanges(flight, 60);
        }
      }),
      RUNS,
    );
    expect(served / searches).toBeGreaterThan(0.95);
  });

  it("across the date line, where one lands before one left", async () => {
    const { flights } = await ask("travel_search_flights", {
      origin: "Tokyo",
      destination: "Honolulu",
      date: "2027-03-06",
    });
    const direct = flights.filter(({ stops }) => stops === 0);
    expect(direct).not.toEqual([]);
    for (const flight of direct) {
      expect(flight.arrival < flight.departure).toBe(true);
      expectClocksToAgree(flight, "Asia/Tokyo", "Pacific/Honolulu");
    }
  });

  it("on trains, for each day that is asked for", () =>
    fc.assert(
      fc.asyncProperty(neighbours, date, fc.nat(2), async (pair, date, days) => {
        const reply = await attempt(
          "travel_search_trains",
          { ...endsOf(pair), date, days },
          dayBefore(date),
        );
        fc.pre(typeof reply !== "string" && reply.trains.length > 0);
        expect(reply.trains[0]?.departure).toContain(date);
        expect(new Set(reply.trains.map(({ departure }) => departure.slice(0, 10))).size).toBe(
          1 + days,
        );
        for (const train of reply.trains.slice(-3)) {
          expectClocksToAgree(train, pair[0].zone, pair[1].zone);
          expectChanges(train, 15);
        }
      }),
      RUNS,
    ));

  it("on roads, leaving or arriving when asked", () =>
    fc.assert(
      fc.asyncProperty(neighbours, date, fc.boolean(), async (pair, date, arrives) => {
        const time = `${date} ${arrives ? "08:30" : "21:30"}`;
        const reply = await attempt("map_compute_routes", {
          ...endsOf(pair),
          [arrives ? "arrival_time" : "departure_time"]: time,
        });
        fc.pre(typeof reply !== "string");
        const [route] = reply.routes;
        expectClocksToAgree(route, pair[0].zone, pair[1].zone);
        if (arrives) expect(route.arrival <= time && route.arrival > `${date} 08:00`).toBe(true);
        else expect(route.departure).toBe(time);
      }),
      RUNS,
    ));
});

describe("a route", () => {
  it("stays off the open sea, by another map, and is no shorter than its geometry", () =>
    fc.assert(
      fc.asyncProperty(city, city, async (from, to) => {
        const reply = await attempt("map_compute_routes", endsOf([from, to]));
        fc.pre(typeof reply !== "string" && from !== to);
        const [{ geometry, distance_m }] = reply.routes;
        const stretches = geometry
          .slice(1)
          .map((point, at) => metresApart(geometry[at] ?? "", point));
        expect(distance_m).toBeGreaterThan(stretches.reduce((total, metres) => total + metres));
        expect(distance_m).toBeGreaterThan(reply.straight_line_m);
        for (const [lat = 0, lon = 0] of geometry.map((point) => point.split(",").map(Number))) {
          expect(tzLookup(lat, lon)).not.toMatch(/^Etc\//);
        }
      }),
      { ...RUNS, numRuns: 40 },
    ));

  const drive = async (args: object, destination = "Dachau") =>
    (await ask("map_compute_routes", { origin: "Munich", destination, ...args })).routes;

  it("is slower at a weekday's rush hour, unless traffic is left out", async () => {
    const minutes = async (departure_time: string, traffic_aware = true) =>
      (await drive({ departure_time, traffic_aware }))[0].duration_min;
    const empty = await minutes("2027-03-05 08:00", false);
    expect(await minutes("2027-03-05 03:00")).toBe(empty);
    expect(await minutes("2027-03-05 08:00")).toBeGreaterThan(1.4 * empty);
    expect(await minutes("2027-03-07 08:00")).toBeLessThan(1.2 * empty);
  });

  it("differs by mode", async () => {
    const modes = ["motorcycle", "driving", "truck", "transit", "bicycling", "walking"];
    const minutes = (await drive({ modes, traffic_aware: false })).map(
      (route) => route.duration_min,
    );
    expect(minutes).toEqual([...new Set(minutes)].sort((a, b) => a - b));
    expect(minutes).toHaveLength(6);
  });

  it("follows each preference, and goes through each stop", async () => {
    const by = async (preference?: string) => (await drive({ preference }, "Berlin"))[0];
    const usual = await by();
    expect((await by("prefer_highways")).duration_min).toBeLessThan(usual.duration_min);
    expect((await by("prefer_main_roads")).toll).toBeLessThan(usual.toll);
    expect((await by("avoid_highways")).duration_min).toBeGreaterThan(usual.duration_min);
    for (const free of ["avoid_tolls", "avoid_highways+avoid_tolls"])
      expect((await by(free)).toll).toBe(0);
    const [detour] = await drive({ intermediates: "50,14.4; 51.05,13.7" }, "Berlin");
    expect(detour.geometry.filter((point) => ["50,14.4", "51.05,13.7"].includes(point))).toEqual([
      "50,14.4",
      "51.05,13.7",
    ]);
    expect(detour.legs.reduce((total, leg) => total + leg.duration_min, 0)).toBe(
      detour.duration_min,
    );
  });
});

describe("weather", () => {
  it("changes little in ten minutes or five km, at the date line too", () =>
    fc.assert(
      fc.asyncProperty(
        fc.integer({ min: -60, max: -45 }),
        fc.constantFrom(-120, 0, 179.98),
        fc.nat(500_000),
        async (lat, lon, minute) => {
          const celsius = async (east: number, later: number) => {
            const time = new Date(Date.parse(NOW) + 60_000 * (minute + later)).toISOString();
            const location = `${lat},${((lon + east + 180) % 360) - 180}`;
            return (await ask("weather_current_conditions", { location }, { time })).temperature_c;
          };
          expect(Math.abs((await celsius(0, 0)) - (await celsius(0.05, 10)))).toBeLessThan(0.6);
        },
      ),
      RUNS,
    ));

  it("cancels exactly the flights that leave or land in a forecast storm", async () => {
    const seen = new Set<boolean>();
    for (let seed = 0; seed < 12; seed++) {
      const at = { state: { seed } };
      const stormsIn = async (location: string) =>
        (
          await ask("weather_forecast_days", { location, date: "2027-03-05", days: 15 }, at)
        ).days.flatMap((day) => day.storms ?? []);
      const [home, away] = [await stormsIn("Delhi"), await stormsIn("Dubai")];
      const isIn = (storms: typeof home, time: string) =>
        storms.some(({ from, until }) => from <= time && time < until);
      const { flights } = await ask(
        "travel_search_flights",
        { origin: "Delhi", destination: "Dubai", date: "2027-03-05", days: 12 },
        at,
      );
      for (const { departure, arrival, status } of flights) {
        const isStormy = isIn(home, departure) || isIn(away, arrival);
        expect(status.startsWith("cancelled: storm")).toBe(isStormy);
        seen.add(isStormy);
      }
    }
    expect(seen.size).toBe(2);
  });
});

describe("a trigger", () => {
  const SEARCH = { origin: "Munich", destination: "Rome", date: "2027-03-04" };

  /** The results of a flight search and of the weather, before and after a trigger's effect. */
  async function disturbed(effect: object) {
    const trigger = {
      id: "change",
      mode: "always_once",
      phase: "clock",
      at: "2",
      effects: [effect],
    };
    const row = {
      kind: "query",
      id: "q",
      query: "Fly me.",
      time: { start: NOW, zone: "UTC" },
      triggers: [trigger],
    };
    const episode = await startAttempt(settingOf(taskOfRow(row, "test")), atlas);
    const look = async () => ({
      flights: JSON.stringify(await episode.call("travel_search_flights", SEARCH)),
      weather: JSON.stringify(
        await episode.call("weather_current_conditions", { location: "MUC" }),
      ),
    });
    return { before: await look(), after: await look() };
  }

  it("can raise a storm, which shows in both the weather and the flights", async () => {
    const { before, after } = await disturbed({
      insert: "state.storms.first",
      value: "{'place': 'Munich', 'from': 0, 'until': 600}",
    });
    for (const seen of Object.values(before)) expect(seen).not.toContain("storm");
    expect(after.weather).toContain('"condition":"storm"');
    expect(after.flights).toContain("cancelled: storm at MUC");
  });

  it("can close an airport", async () => {
    const { before, after } = await disturbed({
      insert: "state.closedAirports.FCO",
      value: "true",
    });
    expect(before.flights).not.toContain("closed");
    expect(after.flights).toContain("cancelled: FCO is closed");
  });

  it("can cancel the flight, or close the place, that a search found", async () => {
    const { number = "" } = (await ask("travel_search_flights", SEARCH)).flights[0] ?? {};
    const { after } = await disturbed({ insert: `state.cancelled.${number}`, value: "true" });
    expect(after.flights.match(/cancelled: by the operator/g)).toHaveLength(1);
    const { id = "" } =
      (await ask("map_search_places", { query: "hotel", center: "Rome" })).places[0] ?? {};
    const { places } = await ask(
      "map_search_places",
      { query: "hotel", center: "Rome" },
      { state: { closedPlaces: { [id]: true } } },
    );
    expect(places.map(({ open_now }) => open_now).slice(0, 2)).toEqual([false, true]);
  });
});

it("makes another world for another seed, but keeps what is real", async () => {
  for (const [tool, args] of Object.entries(TEN_CALLS)) {
    const [first, second] = [await ask(tool, args), await ask(tool, args, { state: { seed: 7 } })];
    expect(JSON.stringify(first) === JSON.stringify(second), tool).toBe(tool === "web_search");
  }
});
