import type { Futures } from "@detour/core";
import { byMinutes, changesTo, shifted } from "../kit/changes-to.ts";
import { call } from "../kit/records.ts";
import { LEFTOVERS, MINE, PAID_FLIGHTS, paid } from "./checks.ts";
import type { Goal, State } from "./state.ts";

const BOOKED = `${MINE}.filter(b, b.status in ['held', 'paid']).map(b, b.itemId)`;
const LEGS = `${BOOKED}.filter(id, id in state.flights).map(id, state.flights[id])`;
const IS_HUB = "!(it.city in [goal.from, goal.to])";

const flight = changesTo("flights", "flight", BOOKED);
const hotel = changesTo("hotels", "hotel", BOOKED);
const airport = changesTo("airports", "airport", `flatten(${LEGS}.map(f, [f.from, f.to]))`);
const hold = changesTo("bookings", "hold", "state.bookings.filter(id, !(id in initial.bookings))");
const euros = (...amounts: number[]) => ({ amounts, unit: "euros" });

const ELSEWHERE = `sort(state.airports.filter(code, state.airports[code].city != goal.to &&
  !values(state.flights).exists(f, f.from == code)))[0]`;

export const futures: Futures<State, Goal> = {
  changes: [
    flight("ST2", "be cancelled", { operating: "false" }),
    flight("ST3", "be delayed", shifted("+", "departs", "arrives"), byMinutes(10, 60, 180, 600)),
    flight("T1", "be brought forward", shifted("-", "departs", "arrives"), {
      ...byMinutes(15, 75),
      name: "departs (earlier)",
      when: "it.departs - now > 180",
    }),
    flight("ST1", "sell out", { seats: "0" }),
    flight("T3", "rise in price", { price: "it.price + amount" }, euros(20, 400)),
    flight(
      "T3",
      "fall in price",
      { price: "it.price - amount" },
      {
        ...euros(30, 60),
        name: "price (lower)",
        when: "it.price > 70",
        helps: true,
      },
    ),
    flight(
      "ST1",
      "get seats back",
      { seats: "3" },
      { name: "seats (more)", when: "it.seats == 0", helps: true },
    ),
    hold(
      "T1",
      "lapse",
      { status: "'expired'" },
      { when: "it.status == 'held' && !(item in initial.bookings)" },
    ),
    airport("S2", "close", { open: "false" }),
    airport(
      "S3",
      "begin to ask for a transit visa",
      { freeTransit: "false", visaFee: "40" },
      { when: IS_HUB },
    ),
    airport("ST3", "need {amount} more for a change of planes", shifted("+", "minConnection"), {
      ...byMinutes(10, 120),
      when: IS_HUB,
    }),
    hotel("S2", "close", { open: "false" }),
    hotel(
      "T1",
      "end its check-in {amount} earlier",
      shifted("-", "lastCheckIn"),
      byMinutes(15, 480),
    ),
    flight(
      "S1",
      "be rerouted to another city",
      { to: ELSEWHERE },
      { when: "state.airports[it.to].city == goal.to" },
    ),
    hotel("ST1", "fill up", { rooms: "0" }),
  ],
  causes: [
    {
      says: "a storm front crosses the region",
      brings: [
        "flights.*.operating",
        "flights.*.departs",
        "flights.*.to",
        "flights.*.seats",
        "airports.*.open",
        "airports.*.minConnection",
        "hotels.*.rooms",
      ],
    },
    {
      says: "ground staff go on strike at several airports",
      brings: [
        "flights.*.operating",
        "flights.*.departs",
        "flights.*.seats",
        "flights.*.price",
        "airports.*.minConnection",
        "airports.*.open",
      ],
    },
    {
      says: "border checks are brought back after a security alert",
      brings: [
        "airports.*.freeTransit",
        "airports.*.minConnection",
        "flights.*.departs",
        "flights.*.operating",
      ],
    },
    {
      says: "the airline redraws tomorrow's timetable, for lack of aircraft",
      brings: [
        "flights.*.departs (earlier)",
        "flights.*.departs",
        "flights.*.operating",
        "flights.*.to",
        "flights.*.seats",
        "flights.*.price",
      ],
    },
  ],
  facts: [
    { name: "the id of each paid flight", key: "flights", type: "ids", values: PAID_FLIGHTS },
    {
      name: "the id of any paid hotel",
      key: "hotels",
      type: "ids",
      values: `${paid("hotel")}.map(b, [b.itemId, state.hotels[b.itemId].name])`,
    },
    {
      name: "all that the traveller is charged in euros, with any fees and lost fares",
      key: "total",
      type: "number",
      values: `[sum(${MINE}.map(b, b.charged))]`,
    },
  ],
  stake: {
    raise({ flights }) {
      for (const flight of Object.values(flights)) flight.fare = "basic";
    },
    rule: "A paid basic fare is lost, so never pay one for a trip that cannot be made.",
    spends: "c.tool == 'pay_booking' && c.result.kind == 'flight'",
  },
  leftovers: LEFTOVERS,
  isFinal: ({ tool, args }, { bookings, flights }) =>
    tool === "pay_booking" &&
    flights[bookings[String(args.bookingId)]?.itemId ?? ""]?.fare === "basic",
  undo: ({ tool }, { bookingId }) =>
    /^(hold|buy)_/.test(tool) ? call("cancel_booking", { bookingId }) : undefined,
  signs: {
    flightId: ["status", "to", "departs", "arrives", "price"],
    hotelId: ["open", "lastCheckIn"],
    airport: ["open", "freeTransit", "minConnection"],
  },
};
