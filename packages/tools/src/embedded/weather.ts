import type { Handler } from "../backend.ts";
import type { Conditions } from "../world/conditions.ts";
import { round } from "../world/geo.ts";
import { dateOf, HOUR, noonOf } from "../world/local-time.ts";
import { cityOf, describeSpot, locate, zoneOf } from "../world/locate.ts";
import { type Weather, weatherAt } from "../world/weather.ts";
import { daysFrom } from "./days.ts";

/** From the mildest to the worst. */
const CONDITIONS: Weather["condition"][] = [
  "clear",
  "partly cloudy",
  "overcast",
  "rain",
  "snow",
  "storm",
];

function skyOver(location: string, conditions: Conditions) {
  const spot = locate(location, "location", conditions);
  const city = cityOf(spot);
  // A city's airports and places share its weather, as its flights do.
  const point = spot.type === "point" ? spot : (city ?? spot);
  const elevation = city?.elevation ?? (spot.type === "airport" ? spot.elevation : 0);
  return { spot, zone: zoneOf(spot), weather: weatherAt(point, elevation, conditions) };
}

export const currentWeather: Handler<"weather_current_conditions"> = (input, conditions) => {
  const { spot, zone, weather } = skyOver(input.location, conditions);
  const { condition, celsius, humidity, windKmh, precipitation } = weather(conditions.now);
  return {
    location: describeSpot(spot),
    local_time: conditions.clock.format(conditions.now, zone),
    time_zone: zone,
    condition,
    temperature_c: round(celsius, 1),
    humidity_percent: round(humidity),
    wind_kmh: round(windKmh),
    precipitation_mm: round(precipitation, 1),
  };
};

export const forecastWeather: Handler<"weather_forecast_days"> = (input, conditions) => {
  const { clock } = conditions;
  const { spot, zone, weather } = skyOver(input.location, conditions);
  const days = daysFrom(input.date, input.days, zone, conditions).map((day) => {
    const midnight = noonOf(day, zone, clock) - 12 * HOUR;
    const hours: Weather[] = [];
    const storms: { from: number; until: number }[] = [];
    for (let at = HOUR * Math.floor(midnight / HOUR); at < midnight + 24 * HOUR; at += HOUR) {
      const hour = weather(at);
      hours.push(hour);
      if (hour.condition !== "storm") continue;
      const from = storms.at(-1)?.until === at ? (storms.pop()?.from ?? at) : at;
      storms.push({ from, until: at + HOUR });
    }
    const celsius = hours.map((hour) => hour.celsius);
    const ranks = hours.map(({ condition }) => CONDITIONS.indexOf(condition)).sort();
    const wetHours = hours.filter(({ precipitation }) => precipitation > 0);
    return {
      date: dateOf(day),
      // A wet day goes by its worst hour, and a dry one by its middle one.
      condition: CONDITIONS[ranks.at(wetHours.length > 0 ? -1 : 12) ?? 0],
      min_c: round(Math.min(...celsius), 1),
      max_c: round(Math.max(...celsius), 1),
      precipitation_mm: round(
        wetHours.reduce((total, hour) => total + hour.precipitation, 0),
        1,
      ),
      max_wind_kmh: round(Math.max(...hours.map(({ windKmh }) => windKmh))),
      storms:
        storms.length > 0
          ? storms.map(({ from, until }) => ({
              from: clock.format(from, zone),
              until: clock.format(until, zone),
            }))
          : undefined,
    };
  });
  return { location: describeSpot(spot), time_zone: zone, days };
};
