// A local stand-in for a live service, and the tools that call it.
import { once } from "node:events";
import { createServer } from "node:http";
import type { JsonObject } from "@detour/core";
import { localRateLimiter } from "@detour/queue";
import { openToolbox, type Sharing, type ToolSettings } from "@detour/tools";
import { onTestFinished } from "vitest";
import { NOW } from "./tool-calls.ts";

type Answer = { status?: number; headers?: Record<string, string>; body: unknown } | "hang";

export async function service(...answers: Answer[]) {
  const requests: {
    path: string;
    query: Record<string, string>;
    agent?: string;
    accept?: string;
    at: number;
  }[] = [];
  const server = createServer((request, response) => {
    const { pathname: path, searchParams } = new URL(request.url ?? "", "http://127.0.0.1");
    const answer = answers[requests.length] ?? answers.at(-1) ?? "hang";
    const agent = request.headers["user-agent"];
    requests.push({
      path,
      query: Object.fromEntries(searchParams),
      agent,
      accept: request.headers.accept,
      at: performance.now(),
    });
    if (answer === "hang") return;
    response.writeHead(answer.status ?? 200, answer.headers).end(JSON.stringify(answer.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const address = server.address();
  const url = `http://127.0.0.1:${typeof address === "object" && address?.port}`;
  return { requests, settings: { url, intervalSeconds: 0 } };
}

export async function open(settings: ToolSettings, sharing: Partial<Sharing> = {}) {
  const toolbox = await openToolbox(settings, { limiter: localRateLimiter(), ...sharing });
  onTestFinished(toolbox.close);
  const call = (tool: string, args: JsonObject, state?: JsonObject) =>
    toolbox.call(tool, args, { time: NOW, state });
  return { call, counts: toolbox.cacheCounts };
}

export const CURRENT = {
  body: {
    timezone: "Europe/Berlin",
    current: {
      time: "2027-03-04T08:00",
      weather_code: 73,
      temperature_2m: -1.5,
      relative_humidity_2m: 90,
      wind_speed_10m: 12,
      precipitation: 0.4,
    },
  },
};

export async function weather(
  answers: Answer[],
  limits: object = {},
  more: ToolSettings = {},
  sharing?: Partial<Sharing>,
) {
  const { requests, settings } = await service(...answers);
  const all: ToolSettings = {
    backends: { weather_current_conditions: "open-meteo", weather_forecast_days: "open-meteo" },
    services: { "open-meteo": { ...settings, ...limits } },
    contact: "me@example.org",
    ...more,
  };
  const opened = await open(all, sharing);
  const now = (location = "Munich") => opened.call("weather_current_conditions", { location });
  return { ...opened, requests, now, settings: all };
}
