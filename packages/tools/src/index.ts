export { atlas } from "./atlas.ts";
export { callTool, describeTools, momentOf, type WorldOptions } from "./by-hand.ts";
export { refuseManyMachines } from "./live/handlers.ts";
export { type AirTrip, airTrip, cityNameOf } from "./reading/air-trip.ts";
export { groundQuery, requestAt, situationOf } from "./reading/ground-query.ts";
export { endsOf, readWords } from "./reading/read-words.ts";
export { requestIn, requestOnAnyDay } from "./reading/request-in.ts";
export { type DateOrder, isAmbiguousDate, readTimestamp } from "./reading/timestamp.ts";
export {
  check as checkRequest,
  difficultyOf,
  factsAskedBy,
  isDecline,
  solve,
} from "./requests/answer.ts";
export {
  generateRequests,
  loosened,
  REQUEST_SHAPES,
  requestPrint,
} from "./requests/generate-requests.ts";
export { isAbout } from "./requests/kinds/kind.ts";
export { setOf } from "./requests/request-futures.ts";
export { withRequest } from "./requests/task-of-request.ts";
export { truthOf } from "./requests/truth.ts";
export { readToolSettings, type ToolSettings } from "./settings.ts";
export { stateSchema as atlasState } from "./state.ts";
export { type ListedTool, openToolbox, type Sharing, type Toolbox } from "./toolbox.ts";
export { airportWithCode } from "./world/airports.ts";
export { wantedBy } from "./world/categories.ts";
export { flightMinutes } from "./world/flight-time.ts";
export { kmBetween, type Point } from "./world/geo.ts";
export { hotelsAt } from "./world/places.ts";
