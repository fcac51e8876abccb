export { type Airport, airportWithCode } from "./world/airports.ts";
export { flightMinutes } from "./world/flight-time.ts";
export { hotelsAt } from "./world/places.ts";
