import { z } from "zod";

// The names and parameters are those of TravelBench, so that its tasks and agents carry over.

const MAX_TEXT = 500;
/** How far ahead timetables and forecasts reach. */
export const MAX_DAYS_AHEAD = 15;

const text = z.string().trim().min(1).max(MAX_TEXT);
const spot = text.describe('"lat,lon", a city, an airport, or the id of a place');
const count = (max: number) => z.number().int().min(1).max(max);
const metres = z.number().min(100).max(20_000);
const date = z.iso.date({ error: "write the date like 2027-03-04" });
const time = text.describe("Local time, as 2027-03-04 14:30, or as 14:30 for today");
const query = text.describe("A sort of place, such as hotel, cafe or noodles");

/** A list, which may also be written as one text with `;` or `|` between its items. */
function listOf<T extends z.ZodType>(list: T, between = /[;|]/) {
  const split = (written: string) => written.split(between).map((item) => item.trim());
  return z.preprocess((value) => (typeof value === "string" ? split(value) : value), list);
}

const mode = z.enum(["driving", "walking", "bicycling", "transit", "motorcycle", "truck"]);

const filters = {
  min_rating: z.number().min(0).max(5).optional(),
  price_min: z.number().min(0).optional().describe("Euros"),
  price_max: z.number().min(0).optional().describe("Euros"),
  price_category: z
    .enum(["average_cost", "price"])
    .optional()
    .describe("average_cost is what one person spends; price is for a room, a ticket or an hour"),
  limit: count(50).default(10),
};

const timetable = z.strictObject({
  origin: spot,
  destination: spot,
  date: date.describe(`The local day of departure, up to ${MAX_DAYS_AHEAD} days ahead`),
  days: z.number().int().min(0).max(MAX_DAYS_AHEAD).default(0).describe("Further days to list"),
});

export const SPECS = {
  map_search_places: {
    description:
      "Find places near a point or in a city, with ratings, prices and hours. Given only a " +
      "name, it finds that city, airport or place.",
    input: z.strictObject({
      query: text.describe("A sort of place, such as hotel or noodles, or a name"),
      center: spot.optional(),
      radius: metres.optional().describe("Metres around the center. The default is 5000"),
      region: text.optional().describe("A city"),
      sort_by: z.enum(["weight", "distance", "rating:d", "price:a", "price:d"]).default("weight"),
      ...filters,
    }),
  },
  map_compute_routes: {
    description: "Work out a route over land, with its length, time and cost, for each mode.",
    input: z.strictObject({
      origin: spot,
      destination: spot,
      intermediates: listOf(z.array(spot).max(16)).default([]).describe("Stops, in order"),
      modes: listOf(z.array(mode).min(1).max(6), /[;|,]/).default(["driving"]),
      departure_time: time.optional(),
      arrival_time: time.optional(),
      traffic_aware: z.boolean().default(true),
      preference: z
        .enum([
          "prefer_highways",
          "avoid_highways",
          "avoid_tolls",
          "prefer_main_roads",
          "avoid_highways+avoid_tolls",
        ])
        .optional(),
    }),
  },
  map_search_along_route: {
    description:
      "Find places beside the route between two points, in the order that it passes them.",
    input: z.strictObject({
      query,
      origin: spot,
      destination: spot,
      transport_mode: mode.default("driving"),
      buffer_radius: metres
        .optional()
        .describe("Metres from the route. The default is 2000, or 500 on foot"),
      limit: filters.limit,
    }),
  },
  map_search_central_places: {
    description: "Find places to meet, between people who start from different points.",
    input: z.strictObject({
      query,
      origins: listOf(z.array(spot).min(2).max(16)),
      radius: metres.default(5_000).describe("Metres around the middle of the origins"),
      sort_by: z.enum(["balanced", "min_max_distance", "total_distance"]).default("balanced"),
      ...filters,
    }),
  },
  map_search_ranking_list: {
    description:
      "Get a city's top lists for a sort of place: best rated, most popular, best value.",
    input: z.strictObject({
      query,
      region: text.describe("A city"),
      max_lists: count(10).default(3),
      max_items: count(20).default(5),
    }),
  },
  travel_search_flights: {
    description: "List flights, with connections where few fly direct. Times are local.",
    input: timetable,
  },
  travel_search_trains: {
    description: "List trains, with connections where none runs direct. Times are local.",
    input: timetable,
  },
  weather_current_conditions: {
    description: "Get the weather and the local time at a place now.",
    input: z.strictObject({ location: spot }),
  },
  weather_forecast_days: {
    description: "Get the forecast for a place, day by day.",
    input: z.strictObject({
      location: spot,
      date: date.describe(`The first day, up to ${MAX_DAYS_AHEAD} days ahead`),
      days: count(MAX_DAYS_AHEAD + 1)
        .default(1)
        .describe("How many days to list"),
    }),
  },
  web_search: {
    description: "Search reference texts, for facts about countries and cities.",
    input: z.strictObject({ query: text }),
  },
};

export type ToolName = keyof typeof SPECS;
export type Input<Name extends ToolName> = z.output<(typeof SPECS)[Name]["input"]>;

export const TOOL_NAMES = Object.keys(SPECS).filter((name): name is ToolName => name in SPECS);
