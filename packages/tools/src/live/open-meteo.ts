import { z } from "zod";
import type { Handler } from "../backend.ts";
import { dateOf, dayOf } from "../world/local-time.ts";
import { describeSpot, locate } from "../world/locate.ts";
import type { Weather } from "../world/weather.ts";
import type { Get } from "./service.ts";

const SOURCE = "Open-Meteo.com, CC BY 4.0";
const figure = z.number().nullable();

const currentSchema = z.object({
  time: z.string(),
  weather_code: figure,
  temperature_2m: figure,
  relative_humidity_2m: figure,
  wind_speed_10m: figure,
  precipitation: figure,
});

const dailySchema = z.object({
  time: z.array(z.string()),
  weather_code: z.array(figure),
  temperature_2m_min: z.array(figure),
  temperature_2m_max: z.array(figure),
  precipitation_sum: z.array(figure),
  wind_speed_10m_max: z.array(figure),
});

const variablesOf = (schema: z.ZodObject) => Object.keys(schema.omit({ time: true }).shape).join();

/** The lowest WMO weather code of each condition. */
const WMO_CODES: [number, Weather["condition"] | "fog"][] = [
  [0, "clear"],
  [1, "partly cloudy"],
  [3, "overcast"],
  [45, "fog"],
  [51, "rain"],
  [71, "snow"],
  [80, "rain"],
  [85, "snow"],
  [95, "storm"],
];

function conditionOf(code: number | null | undefined) {
  return WMO_CODES.findLast(([lowest]) => (code ?? -1) >= lowest)?.[1] ?? null;
}

export function openMeteoCurrent(get: Get): Handler<"weather_current_conditions"> {
  return async (input, conditions) => {
    const spot = locate(input.location, "location", conditions);
    const { timezone, current } = await get(
      "/v1/forecast",
      {
        latitude: spot.lat,
        longitude: spot.lon,
        timezone: "auto",
        current: variablesOf(currentSchema),
      },
      z.object({ timezone: z.string(), current: currentSchema }),
    );
    return {
      location: describeSpot(spot),
      local_time: current.time.replace("T", " "),
      time_zone: timezone,
      condition: conditionOf(current.weather_code),
      temperature_c: current.temperature_2m,
      humidity_percent: current.relative_humidity_2m,
      wind_kmh: current.wind_speed_10m,
      precipitation_mm: current.precipitation,
      source: SOURCE,
    };
  };
}

export function openMeteoForecast(get: Get): Handler<"weather_forecast_days"> {
  return async (input, conditions) => {
    const spot = locate(input.location, "location", conditions);
    const span = { start_date: input.date, end_date: dateOf(dayOf(input.date) + input.days - 1) };
    const { timezone, daily } = await get(
      "/v1/forecast",
      {
        latitude: spot.lat,
        longitude: spot.lon,
        timezone: "auto",
        daily: variablesOf(dailySchema),
        ...span,
      },
      z.object({ timezone: z.string(), daily: dailySchema }),
    );
    const days = daily.time.map((date, at) => ({
      date,
      condition: conditionOf(daily.weather_code[at]),
      min_c: daily.temperature_2m_min[at],
      max_c: daily.temperature_2m_max[at],
      precipitation_mm: daily.precipitation_sum[at],
      max_wind_kmh: daily.wind_speed_10m_max[at],
    }));
    return { location: describeSpot(spot), time_zone: timezone, days, source: SOURCE };
  };
}
