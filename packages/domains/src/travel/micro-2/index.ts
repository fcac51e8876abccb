import { type Call, type Domain, defineDomain } from "@detour/core";
import { call, listOf } from "../../kit/records.ts";
import { brokenRules, isLive } from "../bookings.ts";
import { searchSpace } from "../search-space.ts";
import { goalSchema, type State, stateSchema } from "../state.ts";
import { futures } from "./futures.ts";
import { withHomeFirst } from "./home-first.ts";
import { planner } from "./planner.ts";
import { scenarios } from "./scenarios.ts";
import { tools } from "./tools.ts";

/** Cancelling is free, so a second booking beside the first never helps. */
function moves({ bookings, flights }: State): Call[] {
  const live = listOf(bookings).filter(isLive);
  return live.length > 0
    ? live.map(({ id }) => call("cancel_booking", { bookingId: id }))
    : listOf(flights).map(({ id }) => call("book_flight", { flightId: id }));
}

/**
 * Travel with one traveller, one route and terse tools: small enough for a tiny model to learn.
 * No call is refused for a change, so only a look tells what to do.
 */
export const travelMicro2: Domain = withHomeFirst(
  defineDomain({
    name: "travel-micro-2",
    timed: false,
    state: stateSchema,
    goal: goalSchema,
    tools,
    invariants: brokenRules,
    search: { moves, key: searchSpace.key, mintedArgs: searchSpace.mintedArgs },
    futures,
    scenarios,
    planner,
  }),
);
