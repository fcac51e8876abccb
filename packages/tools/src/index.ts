export { atlas } from "./atlas.ts";
export type { CacheCounts } from "./cache/tool-cache.ts";
export { type HttpOptions, type Offer, type Serving, serveMcp } from "./mcp/offer.ts";
export { type ToolSettings, toolSettingsSchema } from "./settings.ts";
export { type ListedTool, openToolbox, type Sharing, type Toolbox } from "./toolbox.ts";
export { type Airport, airportWithCode } from "./world/airports.ts";
export { flightMinutes } from "./world/flight-time.ts";
export { hotelsAt } from "./world/places.ts";
export { whereabouts } from "./world/whereabouts.ts";
