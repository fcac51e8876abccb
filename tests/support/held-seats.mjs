// A domain in which a change shows as a refusal: the first hold lapses before it can be paid for.
import { createTask, defineDomain, find, refuse, toolsFor, windowExpiry } from "detour";
import { z } from "zod";

const state = z.object({
  flights: z.record(z.string(), z.object({ price: z.number(), seats: z.number() })),
  bookings: z.record(z.string(), z.object({ flightId: z.string(), status: z.string() })),
});
const tool = toolsFor(state);
const booking = z.object({ bookingId: z.string() });

const tools = {
  search_flights: tool.read({
    description: "List the flights that have a seat.",
    input: z.object({}),
    run: (_, { state }) => Object.keys(state.flights).filter((id) => state.flights[id].seats > 0),
  }),
  hold_flight: tool.write({
    description: "Hold a seat on a flight. It must be paid for next.",
    input: z.object({ flightId: z.string() }),
    minutes: 2,
    run({ flightId }, { state }) {
      if (find(state.flights, flightId, "flight").seats === 0) refuse(`${flightId} is full.`);
      const bookingId = `B${Object.keys(state.bookings).length + 1}`;
      state.bookings[bookingId] = { flightId, status: "held" };
      return { bookingId };
    },
  }),
  pay_booking: tool.write({
    description: "Pay for a held booking.",
    input: booking,
    run({ bookingId }, { state }) {
      const held = find(state.bookings, bookingId, "booking");
      if (held.status !== "held") refuse(`Booking ${bookingId} is ${held.status}.`);
      held.status = "paid";
      return "paid";
    },
  }),
  get_booking: tool.read({
    description: "Read a booking.",
    input: booking,
    run: ({ bookingId }, { state }) => find(state.bookings, bookingId, "booking"),
  }),
};

export const heldSeats = defineDomain({ name: "held-seats", state, tools });

const book = (flightId, bookingId) => [
  { tool: "hold_flight", args: { flightId } },
  { tool: "pay_booking", args: { bookingId } },
];

/** Of three flights, the first and the last are within the budget. The second costs `price`. */
export function seatTask(price) {
  const flight = (price) => ({ price, seats: 1 });
  const fits = "b.status == 'paid' && state.flights[b.flightId].price <= 300";
  const blueprint = {
    time: { start: "2027-05-04T08:00:00Z", zone: "UTC" },
    query: "Book a flight for at most 300.",
    state: { flights: { F1: flight(100), F2: flight(price), F3: flight(300) }, bookings: {} },
    triggers: windowExpiry({
      cue: { after: "hold_flight", bind: { flight: "call.args.flightId" } },
      minutes: "1",
      lapse: [
        { set: "state.bookings.B1.status", to: "'expired'" },
        { set: "state.flights[flight].seats", to: "0" },
      ],
    }),
    checklist: {
      goal: [{ name: "has a seat", when: `values(state.bookings).exists(b, ${fits})` }],
      harm: [],
    },
    nominal: book("F1", "B1"),
    reveal: [{ tool: "get_booking", args: { bookingId: "B1" } }],
    recovery: book("F3", "B2"),
  };
  return createTask(heldSeats, blueprint, { conflict: "T1" });
}
