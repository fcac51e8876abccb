// What live services and MCP servers do that is no fault of the agent's.
import { randomUUID } from "node:crypto";
import { FatalError } from "@detour/core";
import { evaluate } from "detour";
import { afterEach, expect, test, vi } from "vitest";
import { CURRENT, open, service, weather } from "../support/live-service.ts";
import { microTasks } from "../support/micro-suite.ts";
import { modelServer } from "../support/model-server.ts";

const complaint = (status: number, reason: string) => ({ status, body: { error: true, reason } });

afterEach(() => vi.unstubAllEnvs());

test("a busy Wikipedia is asked again, and then makes an error", async () => {
  const busy = { body: { error: { code: "cirrussearch-too-busy-error", info: "Try later." } } };
  const { settings } = await service(busy);
  const { call } = await open({
    backends: { web_search: "wikipedia" },
    services: { wikipedia: settings },
  });
  await expect(call("web_search", { query: "Isar" })).rejects.toThrow("3 times");
});

test.for([400, 429])("Open-Meteo's daily limit, as a %i, ends the run", async (status) => {
  const { now } = await weather([complaint(status, "Daily API request limit exceeded.")]);
  await expect(now()).rejects.toBeInstanceOf(FatalError);
});

test("a task dated beyond Open-Meteo's 16 days gets the real days that are as far ahead", async () => {
  const far = complaint(
    400,
    "Parameter 'start_date' is out of allowed range from 2026-05-20 to 2026-09-05",
  );
  const figures =
    "weather_code temperature_2m_min temperature_2m_max precipitation_sum wind_speed_10m_max";
  const daily = {
    time: ["2026-08-23"],
    ...Object.fromEntries(figures.split(" ").map((name) => [name, [3]])),
  };
  const { call, requests } = await weather([
    far,
    { body: { timezone: "Europe/Berlin", daily } },
    far,
  ]);
  const on = (date: string) => call("weather_forecast_days", { location: "Munich", date });
  expect(await on("2027-03-06")).toMatchObject({
    value: {
      days: [{ date: "2027-03-06", max_c: 3 }],
      note: expect.stringContaining("2026-08-23"),
    },
  });
  expect(requests[1]?.query).toMatchObject({ start_date: "2026-08-23", end_date: "2026-08-23" });
  expect(await on("2027-05-01")).toMatchObject({ error: expect.stringContaining("2027-03-19") });
});

test("OSRM is given radiuses, and avoids what its profile can", async () => {
  const route = { distance: 1, duration: 1, legs: [], geometry: { coordinates: [] } };
  const { settings, requests } = await service(
    {
      status: 400,
      body: { code: "InvalidValue", message: "Exclude flag combination is not supported." },
    },
    { body: { code: "Ok", routes: [route] } },
  );
  const { call } = await open({
    backends: { map_compute_routes: "osrm" },
    services: { osrm: settings },
  });
  const args = {
    origin: "48.1,11.5",
    destination: "48.2,11.6",
    preference: "avoid_highways+avoid_tolls",
  };
  expect(await call("map_compute_routes", args)).toMatchObject({
    value: { warning: "This router could not avoid toll roads." },
  });
  expect(requests[1]?.query).toMatchObject({ radiuses: "5000;5000", exclude: "motorway" });
});

test("SearXNG's limiter is told that HTML is accepted", async () => {
  const { settings, requests } = await service({ body: { results: [] } });
  const { call } = await open({
    backends: { web_search: "searxng" },
    services: { searxng: settings },
  });
  await call("web_search", { query: "a" });
  expect(requests[0]?.accept).toContain("text/html");
});

test("a live service is reached through the proxy", async () => {
  const proxy = await service(CURRENT);
  for (const name of ["http_proxy", "HTTP_PROXY"]) vi.stubEnv(name, proxy.settings.url);
  for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  const { now } = await weather([], { url: "http://weather.invalid" });
  expect((await now()).ok).toBe(true);
  expect(proxy.requests).toHaveLength(1);
});

test("Nominatim gets one request at a time, and the public one none from workers", async () => {
  const { settings, requests } = await service("hang");
  const backends = { map_search_places: "nominatim" } as const;
  const { call } = await open({
    backends,
    services: { nominatim: { ...settings, timeoutSeconds: 2 } },
  });
  const first = call("map_search_places", { query: "Isartor" }).catch(() => performance.now());
  void call("map_search_places", { query: "Sendlinger Tor" }).catch(() => {});
  const endedAt = Number(await first);
  await vi.waitFor(() => expect(requests).toHaveLength(2), 30_000);
  expect(requests[1]?.at).toBeGreaterThan(endedAt);

  const tools = { backends, contact: "me@example.org" };
  const run = evaluate({
    suite: await microTasks(1),
    agent: "idle",
    tools,
    redis: "redis://127.0.0.1:1",
  });
  await expect(run).rejects.toThrow("allows one machine");
});

test("mcp-session-expired: calls that meet a forgotten session share a new one", async () => {
  const sessions: string[] = [];
  let known: string | undefined;
  const { baseUrl: url } = await modelServer(({ body: { id, method }, headers }) => {
    const answer = (result: object) => ({ jsonrpc: "2.0", id, result });
    if (method === "initialize") {
      known = randomUUID();
      sessions.push(known);
      const serverInfo = { name: "forgetful", version: "1" };
      const body = answer({
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo,
      });
      return { headers: { "mcp-session-id": known }, body };
    }
    if (headers["mcp-session-id"] !== known) return { status: 404, body: {} };
    if (method === "tools/list")
      return { body: answer({ tools: [{ name: "ping", inputSchema: { type: "object" } }] }) };
    return {
      status: id === undefined ? 202 : 200,
      body: answer({ content: [{ type: "text", text: "pong" }] }),
    };
  });
  const { call } = await open({ mcp: { forgetful: { url } } });
  await call("ping", {});
  known = undefined;
  const results = await Promise.all([1, 2, 3].map(() => call("ping", {})));
  expect(results).toEqual(Array(3).fill({ ok: true, value: "pong" }));
  expect(sessions).toHaveLength(2);
});
