// The live back ends, against local servers that answer as the services' documentation says.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FatalError } from "@detour/core";
import { openTools } from "@detour/workflows";
import { describe, expect, it } from "vitest";
import { intervalOf } from "../../packages/tools/src/live/service.ts";
import { CURRENT, open, service, weather } from "../support/live-service.ts";
import { redisServer } from "../support/redis-server.ts";
import { freshFolder } from "../support/run-cli.ts";
import { NOW } from "../support/tool-calls.ts";

describe("each service", () => {
  it("Open-Meteo gives the weather now and by the day", async () => {
    const daily = {
      time: ["2027-03-05", "2027-03-06"],
      weather_code: [95, null],
      temperature_2m_min: [1, null],
      temperature_2m_max: [8, null],
      precipitation_sum: [9, null],
      wind_speed_10m_max: [60, null],
    };
    const { now, call, requests } = await weather([
      CURRENT,
      { body: { timezone: "Europe/Berlin", daily } },
    ]);
    expect(await now()).toMatchObject({
      value: { condition: "snow", temperature_c: -1.5, local_time: "2027-03-04 08:00" },
    });
    expect(
      await call("weather_forecast_days", { location: "慕尼黑", date: "2027-03-05", days: 2 }),
    ).toMatchObject({
      value: { days: [{ condition: "storm", max_c: 8 }, { condition: null }] },
    });
    expect(requests[1]).toMatchObject({
      path: "/v1/forecast",
      agent: expect.stringMatching(/^Detour\/[\d.]+ \(me@example.org\)$/),
      query: {
        latitude: "48.13743",
        timezone: "auto",
        start_date: "2027-03-05",
        end_date: "2027-03-06",
      },
    });
  });

  it("Nominatim gives places within the radius, and no filter is dropped in silence", async () => {
    const place = (name: string, lat: string) => ({
      lat,
      lon: "11.5",
      name,
      display_name: `${name}, München`,
      type: "cafe",
      extratags: null,
    });
    const { settings, requests } = await service({
      body: [place("Mid", "48.105"), place("Far", "48.2"), place("Near", "48.101")],
    });
    const { call } = await open({
      backends: { map_search_places: "nominatim" },
      services: { nominatim: settings },
    });
    const search = { query: "cafe", center: "48.1,11.5", radius: 1_000, sort_by: "distance" };
    expect(await call("map_search_places", search)).toMatchObject({
      value: { places: [{ name: "Near", distance_m: 111 }, { name: "Mid" }] },
    });
    expect(requests[0]?.query).toMatchObject({
      format: "jsonv2",
      bounded: "1",
      viewbox: "11.48653,48.09101,11.51347,48.10899",
    });
    expect(await call("map_search_places", { ...search, min_rating: 4 })).toMatchObject({
      error: expect.stringMatching(/no ratings/),
    });
  });

  it("OSRM takes longitude first, and serves only the modes that have a server", async () => {
    const route = {
      distance: 9_000.4,
      duration: 1_210,
      legs: [],
      geometry: {
        coordinates: [
          [11.5, 48.1],
          [11.6, 48.2],
        ],
      },
    };
    const { settings, requests } = await service(
      { body: { code: "Ok", routes: [route] } },
      { status: 400, body: { code: "NoRoute", message: "Impossible route" } },
    );
    const { call } = await open({
      backends: { map_compute_routes: "osrm" },
      services: { osrm: settings },
    });
    const ends = { origin: "48.1,11.5", destination: "48.2,11.6" };
    expect(
      await call("map_compute_routes", {
        ...ends,
        arrival_time: "12:00",
        preference: "avoid_tolls",
      }),
    ).toMatchObject({
      value: {
        routes: [
          {
            distance_m: 9_000,
            departure: "2027-03-04 11:40",
            geometry: ["48.1,11.5", "48.2,11.6"],
          },
        ],
      },
    });
    expect(requests[0]).toMatchObject({
      path: "/route/v1/driving/11.5,48.1;11.6,48.2",
      query: { exclude: "toll" },
    });
    expect(await call("map_compute_routes", ends)).toMatchObject({
      error: expect.stringContaining("NoRoute"),
    });
    expect(await call("map_compute_routes", { ...ends, modes: "walking" })).toMatchObject({
      error: expect.stringContaining("only driving"),
    });
    expect(requests).toHaveLength(2);
  });

  it("Wikipedia's snippets become text, and its errors come with status 200", async () => {
    const hit = {
      title: "Isar",
      snippet: 'The <span class="searchmatch">Isar</span> &amp; the &quot;Inn&quot;',
    };
    const failure = (code: string) => ({ body: { error: { code, info: "No." } } });
    const { settings, requests } = await service(
      failure("ratelimited"),
      { body: { query: { search: [hit] } } },
      failure("request_too_long"),
    );
    const { call } = await open({
      backends: { web_search: "wikipedia" },
      services: { wikipedia: settings },
    });
    expect(await call("web_search", { query: "Isar OR Inn" })).toMatchObject({
      value: { results: [{ snippet: 'The Isar & the "Inn"' }] },
    });
    expect(requests[0]?.query.srsearch).toBe("Isar OR Inn");
    expect(await call("web_search", { query: "other" })).toMatchObject({
      error: expect.stringContaining("request_too_long"),
    });
  });

  it("SearXNG gives results, and says when its engines or its JSON are off", async () => {
    const results = [{ url: "https://example.org/", title: "A", content: "Text" }];
    const { settings } = await service(
      { body: { results } },
      { body: { results: [], unresponsive_engines: [["one", "timeout"]] } },
      { status: 403, body: "" },
    );
    const { call } = await open({
      backends: { web_search: "searxng" },
      services: { searxng: settings },
    });
    expect(await call("web_search", { query: "a" })).toMatchObject({
      value: { results: [{ snippet: "Text" }] },
    });
    await expect(call("web_search", { query: "b" })).rejects.toThrow(/engines did not answer/);
    await expect(call("web_search", { query: "c" })).rejects.toThrow(/JSON format/);
  });
});

describe("limits and failures", () => {
  it("needs a contact for a public service, and keeps to its rate whatever is set", async () => {
    await expect(open({ backends: { map_search_places: "nominatim" } })).rejects.toThrow(
      /contact: /,
    );
    expect(intervalOf("nominatim", { intervalSeconds: 0, timeoutSeconds: 1 })).toBe(1);
  });

  it("spaces requests out, and waits as long as Retry-After says", async () => {
    const began = performance.now();
    const { now, requests } = await weather(
      [CURRENT, CURRENT, { status: 429, headers: { "retry-after": "1" }, body: {} }, CURRENT],
      { intervalSeconds: 0.1 },
    );
    const results = await Promise.all(["Rome", "Oslo", "Lima"].map(now));
    expect(results.map(({ ok }) => ok)).toEqual([true, true, true]);
    expect((requests[2]?.at ?? 0) - began).toBeGreaterThanOrEqual(200);
    expect((requests[3]?.at ?? 0) - (requests[2]?.at ?? 0)).toBeGreaterThanOrEqual(1_000);
  });

  it("passes a complaint to the agent, and makes an outage an error", async () => {
    const complaint = { status: 400, body: { error: true, reason: "start_date is out of range" } };
    expect(await (await weather([complaint])).now()).toEqual({
      ok: false,
      error: expect.stringContaining("out of range"),
    });
    await expect((await weather([{ status: 503, body: "" }])).now()).rejects.toThrow(
      /503, 3 times/,
    );
    await expect((await weather(["hang"], { timeoutSeconds: 0.05 })).now()).rejects.toThrow(
      /no answer in 0.05 s/,
    );
    await expect((await weather([{ body: { other: 1 } }])).now()).rejects.toThrow(
      /not what its API gives/,
    );
    await expect(
      (await weather([{ status: 429, headers: { "retry-after": "86400" }, body: {} }])).now(),
    ).rejects.toThrow(FatalError);
  });
});

describe("the cache", () => {
  it("asks once for arguments that differ only in form, across processes too", async () => {
    const store = new Map<string, string>();
    const cache = {
      get: async (key) => store.get(key),
      set: async (key, value) => void store.set(key, value),
      close: async () => {},
    };
    const { now, requests, counts, settings } = await weather([CURRENT], {}, {}, { cache });
    await Promise.all(["New York", " new  york", "ＮＥＷ ＹＯＲＫ"].map(now));
    await now("new york");
    const other = await open(settings, { cache });
    await other.call("weather_current_conditions", { location: "New york" });
    expect(requests).toHaveLength(1);
    expect(counts().weather_current_conditions).toMatchObject({ misses: 1, joined: 2, hits: 1 });
    expect(other.counts().weather_current_conditions?.sharedHits).toBe(1);
  });

  it("is shared through a real Redis", async () => {
    const { url: redis } = await redisServer();
    const { requests, settings: tools } = await weather([CURRENT]);
    for (const location of ["Munich", "MUNICH"]) {
      const toolbox = await openTools({ tools, redis });
      const result = await toolbox.call("weather_current_conditions", { location }, { time: NOW });
      await toolbox.close();
      expect(result).toMatchObject({ value: { condition: "snow" } });
    }
    expect(requests).toHaveLength(1);
  });

  it("keeps nothing of a disturbed world", async () => {
    const { call, counts } = await open({});
    const storms = { first: { place: "Oslo", from: 0, until: 60 } };
    const conditions = [];
    for (const state of [{}, { storms }, { storms }, {}])
      conditions.push(
        JSON.stringify(
          await call("weather_current_conditions", { location: "Oslo" }, state),
        ).includes("storm"),
      );
    expect(conditions).toEqual([false, true, true, false]);
    expect(counts().weather_current_conditions).toMatchObject({ misses: 1, hits: 1, uncached: 2 });
  });
});

describe("a recording", () => {
  it("replays results and refusals with no request, and survives a torn line", async () => {
    const file = join(freshFolder(), "calls.jsonl");
    const { now, requests, settings } = await weather(
      [CURRENT],
      {},
      { recording: { file, mode: "record" } },
    );
    const recorded = [await now("Munich"), await now("Nowhere Land")];
    appendFileSync(file, '{"format":1,"requ');
    await (await open(settings)).call("weather_current_conditions", { location: "Oslo" });
    const { call } = await open({ ...settings, recording: { file, mode: "replay" } });
    const replay = (location: string) => call("weather_current_conditions", { location });
    expect([await replay("munich"), await replay("Nowhere Land")]).toEqual(recorded);
    expect((await replay("Oslo")).ok).toBe(true);
    await expect(replay("Rome")).rejects.toThrow(/has no answer to/);
    expect(requests).toHaveLength(2);
  });

  it("leaves another file alone", async () => {
    const file = join(freshFolder(), "notes.txt");
    writeFileSync(file, "my notes");
    await expect(open({ recording: { file, mode: "record" } })).rejects.toThrow(/not a recording/);
    expect(readFileSync(file, "utf8")).toBe("my notes");
  });
});
