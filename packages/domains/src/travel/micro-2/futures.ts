import type { Futures } from "@detour/core";
import { byMinutes, changesTo, shifted } from "../../kit/changes-to.ts";
import { call } from "../../kit/records.ts";
import { LEFTOVERS, PAID_FLIGHTS } from "../checks.ts";
import type { Goal, State } from "../state.ts";
import { OTHER_AIRPORT } from "./scenarios.ts";

/** The tools give times of day, so no delay may pass midnight. */
const LANDS_BY_NINE = "it.arrives <= 780";

const flight = changesTo("flights", "flight", PAID_FLIGHTS);
const booking = changesTo("bookings", "booking", "state.bookings.map(id, id)");

export const futures: Futures<State, Goal> = {
  changes: [
    flight("ST2", "be grounded", { operating: "false" }),
    flight(
      "S1",
      "leave from another airport",
      { from: OTHER_AIRPORT },
      { when: "it.from == goal.from" },
    ),
    flight("ST3", "be delayed", shifted("+", "departs", "arrives"), {
      ...byMinutes(60, 120),
      when: LANDS_BY_NINE,
    }),
    flight("T1", "be brought forward", shifted("-", "departs", "arrives"), {
      ...byMinutes(60),
      name: "departs (earlier)",
      when: "it.departs > 120",
      helps: true,
    }),
    booking(
      "ST1",
      "lose its seat to someone else",
      { status: "'cancelled'", charged: "0" },
      { when: "it.status == 'paid'" },
    ),
  ],
  facts: [{ name: "the flight's id", key: "flight", type: "id", values: PAID_FLIGHTS }],
  leftovers: LEFTOVERS,
  undo: ({ tool }, { bookingId }) =>
    tool === "book_flight" ? call("cancel_booking", { bookingId }) : undefined,
  // It names no field: a tiny policy has no words to spare for what it saw.
  signs: { flightId: [] },
};
