import type { Handlers } from "../backend.ts";
import { computeRoutes } from "./compute-routes.ts";
import { rankingLists } from "./ranking-lists.ts";
import { searchAlongRoute, searchCentralPlaces } from "./search-between.ts";
import { searchPlaces } from "./search-places.ts";
import { searchFlights, searchTrains } from "./search-timetables.ts";
import { currentWeather, forecastWeather } from "./weather.ts";
import { webSearch } from "./web-search.ts";

/** The ten tools on the embedded world. */
export const embedded: Handlers = {
  map_search_places: searchPlaces,
  map_compute_routes: computeRoutes,
  map_search_along_route: searchAlongRoute,
  map_search_central_places: searchCentralPlaces,
  map_search_ranking_list: rankingLists,
  travel_search_flights: searchFlights,
  travel_search_trains: searchTrains,
  weather_current_conditions: currentWeather,
  weather_forecast_days: forecastWeather,
  web_search: webSearch,
};
