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

export const weather: Kind<PartOf<"weather">> = {
  facts: ({ date, also }) => [
    { key: "condition", name: "the weather's condition, as the tool words it", type: "id" },
    ...(date
      ? [number("minC", "the day's lowest °C"), number("maxC", "the day's highest °C")]
      : [number("celsius", "the °C now")]),
    ...(also
      ? [
          also === "wind"
            ? number("windKmh", "the wind in km/h")
            : number("humidity", "the humidity in percent"),
        ]
      : []),
  ],
  *solve({ in: location, date, also }) {
    const now = date
      ? undefined
      : yield* read("weather_current_conditions", { location }, currentSchema);
    const [day] =
      (date && (yield* read("weather_forecast_days", { location, date }, forecastSchema))?.days) ||
      [];
    const { condition } = now ?? day ?? {};
    if (condition === undefined) return undefined;
    const facts = {
      condition,
      ...(now ? { celsius: now.temperature_c } : { minC: day?.min_c, maxC: day?.max_c }),
      ...(also === "wind" && { windKmh: now?.wind_kmh ?? day?.max_wind_kmh }),
      ...(also === "humidity" && { humidity: now?.humidity_percent }),
    };
    return { facts, says: `The weather: ${condition}.` };
  },
  check(part, facts, { run, minutes }) {
    const right = minutes.map((now): JsonObject => run(weather.solve(part, {}), now)?.facts ?? {});
    const limits = weather.facts(part).map(({ key, name, type }) => {
      const fits = (value: unknown) =>
        type === "id"
          ? String(facts[key]).trim().toLowerCase() === value
          : isAbout(facts[key], Number(value));
      return [`gives ${name.split(",")[0]}`, right.some((one) => fits(one[key]))];
    });
    return Object.fromEntries(limits);
  },
};
