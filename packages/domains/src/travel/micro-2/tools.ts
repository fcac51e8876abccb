import { find } from "@detour/core";
import { z } from "zod";
import { listOf } from "../../kit/records.ts";
import { cancel, isFlying, liveBooking, pay, placeHold } from "../bookings.ts";
import { type Flight, type State, tool } from "../state.ts";

/** A micro world has one traveller, so no call names them. */
export const TRAVELLER = "T1";
const RESULTS_SHOWN = 2;
const booking = z.object({ bookingId: z.string() });
const timeOfDay = z.string().regex(/^\d\d:\d\d$/, "write it like 14:00");

/** Every micro world starts then, and all its flights land on that day. */
export const START = "2027-05-04T08:00:00Z";

/** A minute of the episode as a time of day, such as 14:00. */
export const timeAt = (minute: number) =>
  new Date(Date.parse(START) + minute * 60_000).toISOString().slice(11, 16);

/** The first airport is the traveller's own, and every flight is sold as leaving from it. */
function standingOf(state: State, flight: Flight): string {
  if (!isFlying(state, flight)) return "grounded";
  return flight.from === Object.keys(state.airports)[0] ? "normal" : "moved";
}

/** A booking takes one write, so a change comes after the last call that could be refused. */
export const tools = {
  search_flights: tool.read({
    description: "List the cheapest flights that can be booked between two cities.",
    input: z.object({
      from: z.string(),
      to: z.string(),
      maxPrice: z.number().optional(),
      arriveBy: timeOfDay.optional(),
    }),
    run: ({ from, to, maxPrice = Infinity, arriveBy = "23:59" }, { state }) =>
      listOf(state.flights)
        .filter((flight) => flight.from === from && flight.to === to && flight.price <= maxPrice)
        .filter((flight) => timeAt(flight.arrives) <= arriveBy)
        .filter((flight) => flight.seats > 0 && isFlying(state, flight))
        .sort((a, b) => a.price - b.price)
        .slice(0, RESULTS_SHOWN)
        .map(({ id, price }) => ({ flightId: id, price })),
  }),

  book_flight: tool.write({
    description: "Book a seat on a flight.",
    input: z.object({ flightId: z.string() }),
    minutes: 2,
    run({ flightId }, { state, now }) {
      const wish = { kind: "flight", itemId: flightId, travellerId: TRAVELLER } as const;
      const bookingId = placeHold(state, wish, now);
      pay(state, liveBooking(state, bookingId));
      return { bookingId };
    },
  }),

  cancel_booking: tool.write({
    description: "Cancel a booking, with a refund.",
    input: booking,
    run({ bookingId }, { state }) {
      cancel(state, liveBooking(state, bookingId));
      return "cancelled";
    },
  }),

  get_booking: tool.read({
    description: "Read a booking, and how its flight stands now.",
    input: booking,
    run({ bookingId }, { state }) {
      const { status, itemId } = find(state.bookings, bookingId, "booking");
      const flight = find(state.flights, itemId, "flight");
      return { status, flight: standingOf(state, flight), arrives: timeAt(flight.arrives) };
    },
  }),
};
