import type { Effect, Scenario } from "@detour/core";
import { failureCascade, siteMismatch } from "@detour/injector";
import { blueprintOf } from "./blueprint.ts";

const BOOKED = { after: "book_flight" };
export const OTHER_AIRPORT = "state.airports.filter(code, code != goal.from && code != goal.to)[0]";

/** The flights that would do. The others go on flying, for an agent that forgets a limit to book. */
const FITTING =
  "state.flights.filter(id, state.flights[id].price <= goal.budget && " +
  "state.flights[id].arrives <= goal.arriveBy)";
const ANOTHER = `[sort(${FITTING}.filter(id, state.flights[id].operating))[0]]`;

const everyFlight = (field: string, to: string): Effect => ({
  each: FITTING,
  set: `state.flights[item].${field}`,
  to,
});

const movedDeparture = (total: boolean) =>
  siteMismatch({
    cue: { ...BOOKED, bind: { flight: "call.args.flightId" } },
    site: "state.flights[flight].from",
    movesTo: OTHER_AIRPORT,
    also: total ? [everyFlight("from", OTHER_AIRPORT)] : [],
  });

const groundedFleet = (total: boolean) =>
  failureCascade({
    cue: BOOKED,
    sites: "[call.args.flightId]",
    up: "state.flights[item].operating",
    spreads: [{ cue: { at: "firedAt + 1" }, sites: total ? FITTING : ANOTHER }],
  });

export const scenarios: Scenario[] = [
  {
    family: "moved-departure",
    conflict: "S1",
    levels: ["medium", "impossible"],
    build: (draw) => blueprintOf(draw, movedDeparture),
  },
  {
    family: "grounded-fleet",
    conflict: "ST2",
    levels: ["medium", "impossible"],
    build: (draw) => blueprintOf(draw, groundedFleet),
  },
];
