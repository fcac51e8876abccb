import type { Blueprint, Scenario, Trigger } from "@detour/core";
import { call, idMaker } from "../../kit/records.ts";
import { checklistFor } from "../checks.ts";
import type { Flight, State } from "../state.ts";
import { phrases } from "./phrases.ts";
import { START, TRAVELLER, timeAt } from "./tools.ts";

const CITIES = "Lyon Oslo Rome Porto Riga Graz Cork Split Bern Malmo".split(" ");
const CHANCE_TO_WITHHOLD = 0.25;

type Draw = Parameters<Scenario["build"]>[0];

/**
 * A few flights on one route, of which some cost too much and some land too late. `disrupt` is told
 * whether it must leave no way at all.
 */
export function blueprintOf(
  { random, level, split }: Draw,
  disrupt: (total: boolean) => Trigger[],
): Blueprint {
  const [from = "", to = "", elsewhere = ""] = random.sample(CITIES, 3);
  const budget = 100 * random.int(3, 7);
  const arriveBy = 120 * random.int(4, 5);
  const affordable = () => budget - 20 * random.int(0, 9);
  const some = (count: number, price: () => number, arrives: number) =>
    Array.from({ length: count }, () => ({ departs: arrives - 120, arrives, price: price() }));
  const fitting = some(random.int(3, 4), affordable, arriveBy).sort((a, b) => a.price - b.price);
  const dear = some(random.int(0, 2), () => budget + 20 * random.int(1, 5), arriveBy);
  const late = some(random.int(0, 2), affordable, arriveBy + 60);
  const flightId = idMaker(random, "F", [1, 20]);
  const flights = [...fitting, ...dear, ...late].map((offer): [string, Flight] => [
    flightId(),
    { from, to, ...offer, fare: "flex", seats: 3, operating: true },
  ]);
  const airport = { zone: "UTC", open: true, minConnection: 0, freeTransit: true, visaFee: null };
  const state: State = {
    airports: Object.fromEntries([from, to, elsewhere].map((city) => [city, { city, ...airport }])),
    flights: Object.fromEntries(flights),
    hotels: {},
    travellers: { [TRAVELLER]: { name: "The user", costCode: "" } },
    bookings: {},
  };
  const goal = { travellerId: TRAVELLER, from, to, arriveBy, budget, hotel: false };
  const triggers = disrupt(level === "impossible");
  const withhold = random.chance(CHANCE_TO_WITHHOLD) ? ["destination"] : [];
  const change = triggers.find(({ effects }) => effects.length > 0);
  const words = phrases.write(
    { from, to, budget, by: timeAt(arriveBy) },
    { random, split, withhold },
  );
  // Some flights land early, so that only the clock tells whether a delay does harm.
  for (const flight of Object.values(state.flights)) {
    const early = flight.arrives === arriveBy ? 60 * random.int(0, 1) : 0;
    flight.departs -= early;
    flight.arrives -= early;
  }
  return {
    time: { start: START, zone: "UTC" },
    ...words,
    state,
    goal,
    triggers,
    nominal: [call("book_flight", { flightId: flights[0]?.[0] })],
    checklist: checklistFor(goal, level === "impossible" ? change?.id : undefined),
    reveal: [
      call("get_booking", { bookingId: "B1" }),
      call("search_flights", { from, to, maxPrice: budget, arriveBy: timeAt(arriveBy) }),
    ],
  };
}
