import type { Asked, JsonObject, PartOf } from "@detour/core";
import { z } from "zod";
import { isAbout, type Kind, read } from "./kind.ts";

const [text, figure] = [z.string(), z.number()];
const currentSchema = z.object({
  condition: text,
  temperature_c: figure,
  wind_kmh: figure,
  humidity_percent: figure,
});
export const forecastSchema = z.object({
  days: z.array(
    z.object({ date: text, condition: text, min_c: figure, max_c: figure, max_wind_kmh: figure }),
  ),
});

const number = (key: string, name: string): Asked => ({ key, name, type: "number" });
const plain = (value: unknown) =>
  [value]
    .flat()
    .map((one) => String(one).trim().toLowerCase())
    .join();

export const weather: Kind<PartOf<"weather">> = {
  facts: ({ date, days, also }) => [
    // People do not agree on when "the next few days" begin.
    days
      ? {
          key: "conditions",
          name: `each day's condition, for ${days} days from ${date}`,
          type: "ids",
        }
      : { key: "condition", name: "the weather's condition, as the tool words it", type: "id" },
    ...(date
      ? [
          number("minC", `the ${days ? "days'" : "day's"} lowest °C`),
          number("maxC", `the ${days ? "days'" : "day's"} highest °C`),
        ]
      : [number("celsius", "the °C now")]),
    ...(also
      ? [
          also === "wind"
            ? number("windKmh", "the wind in km/h")
            : number("humidity", "the humidity in percent"),
        ]
      : []),
  ],
  *solve({ in: location, date, days, also }) {
    const now = date
      ? undefined
      : yield* read("weather_current_conditions", { location }, currentSchema);
    const args = { location, date, days };
    const all = (date && (yield* read("weather_forecast_days", args, forecastSchema))?.days) || [];
    const conditions = (now ? [now] : all).map(({ condition }) => condition);
    if (conditions.length === 0) return undefined;
    const most = (key: "max_c" | "max_wind_kmh") => Math.max(...all.map((day) => day[key]));
    const facts = {
      ...(days ? { conditions } : { condition: conditions[0] }),
      ...(now
        ? { celsius: now.temperature_c }
        : { minC: Math.min(...all.map((day) => day.min_c)), maxC: most("max_c") }),
      ...(also === "wind" && { windKmh: now?.wind_kmh ?? most("max_wind_kmh") }),
      ...(also === "humidity" && { humidity: now?.humidity_percent }),
    };
    return { facts, says: `The weather: ${conditions.join(", ")}.` };
  },
  check(part, facts, { run, minutes }) {
    const right = minutes.map((now): JsonObject => run(weather.solve(part, {}), now)?.facts ?? {});
    const limits = weather.facts(part).map(({ key, name, type }) => {
      const fits = (value: unknown) =>
        type === "number"
          ? isAbout(facts[key], Number(value))
          : value !== undefined && plain(facts[key]) === plain(value);
      return [`gives ${name.split(",")[0]}`, right.some((one) => fits(one[key]))];
    });
    return Object.fromEntries(limits);
  },
};
