import type { JsonObject } from "@detour/core";

export const NOW = "2027-03-04T07:00:00Z";

/** One good call of each of the ten tools, at `NOW`. */
export const TEN_CALLS: Record<string, JsonObject> = {
  map_search_places: { query: "hotel", region: "Munich" },
  map_compute_routes: { origin: "Munich", destination: "Berlin" },
  map_search_along_route: { query: "fuel", origin: "Munich", destination: "Augsburg" },
  map_search_central_places: { query: "cafe", origins: ["48.1,11.5", "48.16,11.6"] },
  map_search_ranking_list: { query: "火锅", region: "成都" },
  travel_search_flights: { origin: "Lisbon", destination: "Tokyo", date: "2027-03-05" },
  travel_search_trains: { origin: "Paris", destination: "Lyon", date: "2027-03-05" },
  weather_current_conditions: { location: "Oslo" },
  weather_forecast_days: { location: "Sydney", date: "2027-03-05", days: 3 },
  web_search: { query: "languages of Switzerland" },
};
