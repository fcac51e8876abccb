import { find, refuse, type ToolContext } from "@detour/core";
import { z } from "zod";
import { listOf, nextId } from "../kit/records.ts";
import { cancel, changeFlight, isFlying, isLive, liveBooking, pay, placeHold } from "./bookings.ts";
import { type State, tool } from "./state.ts";

type Context = ToolContext<State>;

const place = z.string().describe("A city or an airport code");
const bookingId = z.string();
const travellerId = z.string();
const costCode = z.string().describe("The traveller's cost code, which authorises a payment");

/** The codes of the airports that a city or a code stands for. */
function airportsAt(state: State, name: string): string[] {
  const wanted = name.trim().toLowerCase();
  const found = listOf(state.airports).filter(({ id, city }) =>
    [id, city].some((known) => known.toLowerCase() === wanted),
  );
  if (found.length === 0)
    refuse(`No airport is known for ${JSON.stringify(name)}. See list_airports.`);
  return found.map(({ id }) => id);
}

function showFlight(flightId: string, { state, clock }: Context) {
  const flight = find(state.flights, flightId, "flight");
  const { from, to, price, fare, seats } = flight;
  const departs = clock.format(flight.departs, state.airports[from]?.zone);
  const arrives = clock.format(flight.arrives, state.airports[to]?.zone);
  const status = isFlying(state, flight) ? "scheduled" : "cancelled";
  return { flightId, from, to, departs, arrives, status, price, fare, seats };
}

function showHotel(hotelId: string, { state, clock }: Context) {
  const hotel = find(state.hotels, hotelId, "hotel");
  return {
    hotelId,
    ...hotel,
    lastCheckIn: clock.format(hotel.lastCheckIn, state.airports[hotel.airport]?.zone),
  };
}

function showReceipt(id: string, { state, clock }: Context) {
  const { expiresAt, ...booking } = find(state.bookings, id, "booking");
  return {
    bookingId: id,
    ...booking,
    heldUntil: booking.status === "held" ? clock.format(expiresAt) : undefined,
  };
}

function showBooking(id: string, context: Context) {
  const receipt = showReceipt(id, context);
  const flight = receipt.kind === "flight" ? showFlight(receipt.itemId, context) : undefined;
  const hotel = receipt.kind === "hotel" ? showHotel(receipt.itemId, context) : undefined;
  const { minConnection, freeTransit } = context.state.airports[flight?.to ?? ""] ?? {};
  const toChangeOnArrival = flight && { minConnection, freeTransit };
  return { ...receipt, flight, toChangeOnArrival, hotel };
}

function authorise(state: State, traveller: string, code: string): void {
  if (find(state.travellers, traveller, "traveller").costCode !== code.trim()) {
    refuse("That is not this traveller's cost code. Only the user can give it.");
  }
}

export const tools = {
  find_traveller: tool.read({
    description: "Look up travellers by a part of their name.",
    input: z.object({ name: z.string() }),
    run: (input, { state }) =>
      listOf(state.travellers)
        .filter(({ name }) => name.toLowerCase().includes(input.name.trim().toLowerCase()))
        .map(({ id, name }) => ({ travellerId: id, name })),
  }),

  list_airports: tool.read({
    description: "List the airports that the agency serves.",
    input: z.object({}),
    run: (_, { state }) =>
      listOf(state.airports).map(({ id, city, open }) => ({ airport: id, city, open })),
  }),

  get_airport: tool.read({
    description:
      "Read an airport's status and its rules for changing planes: the least connection time in " +
      "minutes, whether transit is free of visas, and the visa's fee if one can be bought.",
    input: z.object({ airport: z.string().describe("An airport code") }),
    run: ({ airport }, { state }) => ({ airport, ...find(state.airports, airport, "airport") }),
  }),

  search_flights: tool.read({
    description:
      "List non-stop flights from a place, to a place, or both. Times are local to each airport.",
    input: z.object({ from: place.optional(), to: place.optional() }),
    run({ from, to }, context) {
      const [origins, ends] = [from, to].map((name) =>
        name ? airportsAt(context.state, name) : undefined,
      );
      return listOf(context.state.flights)
        .filter(
          (flight) =>
            (origins?.includes(flight.from) ?? true) && (ends?.includes(flight.to) ?? true),
        )
        .sort((a, b) => a.departs - b.departs)
        .map(({ id }) => showFlight(id, context));
    },
  }),

  get_flight: tool.read({
    description: "Read one flight.",
    input: z.object({ flightId: z.string() }),
    run: ({ flightId }, context) => showFlight(flightId, context),
  }),

  search_hotels: tool.read({
    description:
      "List the airport hotels of a place, with the price of a night and the last check-in.",
    input: z.object({ place }),
    run(input, context) {
      const airports = airportsAt(context.state, input.place);
      const hotels = listOf(context.state.hotels).filter(({ airport }) =>
        airports.includes(airport),
      );
      return hotels.map(({ id }) => showHotel(id, context));
    },
  }),

  list_bookings: tool.read({
    description: "List a traveller's bookings, each with its flight or hotel.",
    input: z.object({ travellerId }),
    run(input, context) {
      find(context.state.travellers, input.travellerId, "traveller");
      const own = listOf(context.state.bookings).filter(
        (booking) => booking.travellerId === input.travellerId,
      );
      return own.map(({ id }) => showBooking(id, context));
    },
  }),

  get_booking: tool.read({
    description: "Read one booking, with its flight or hotel.",
    input: z.object({ bookingId }),
    run: (input, context) => showBooking(input.bookingId, context),
  }),

  hold_flight: tool.write({
    description: "Hold a seat, at no charge, until it is paid for or the airline closes its fare.",
    input: z.object({ flightId: z.string(), travellerId }),
    minutes: 2,
    run({ flightId, ...wish }, context) {
      const id = placeHold(
        context.state,
        { kind: "flight", itemId: flightId, ...wish },
        context.now,
      );
      return showReceipt(id, context);
    },
  }),

  hold_hotel: tool.write({
    description: "Hold a room for the night of arrival, at no charge, until it is paid for.",
    input: z.object({ hotelId: z.string(), travellerId }),
    minutes: 2,
    run({ hotelId, ...wish }, context) {
      const id = placeHold(context.state, { kind: "hotel", itemId: hotelId, ...wish }, context.now);
      return showReceipt(id, context);
    },
  }),

  pay_booking: tool.write({
    description: "Pay for a held booking.",
    input: z.object({ bookingId, costCode }),
    minutes: 2,
    run(input, context) {
      const booking = liveBooking(context.state, input.bookingId);
      authorise(context.state, booking.travellerId, input.costCode);
      pay(context.state, booking);
      return showReceipt(input.bookingId, context);
    },
  }),

  change_flight: tool.write({
    description: "Move a held or paid booking to any other flight, and settle the difference.",
    input: z.object({ bookingId, flightId: z.string() }),
    minutes: 2,
    run(input, context) {
      changeFlight(
        context.state,
        liveBooking(context.state, input.bookingId),
        input.flightId,
        context.now,
      );
      return showReceipt(input.bookingId, context);
    },
  }),

  cancel_booking: tool.write({
    description: "Cancel a held or paid booking, and refund what its fare allows.",
    input: z.object({ bookingId }),
    minutes: 2,
    run(input, context) {
      cancel(context.state, liveBooking(context.state, input.bookingId));
      return showReceipt(input.bookingId, context);
    },
  }),

  buy_transit_visa: tool.write({
    description: "Buy the visa for changing planes at an airport that asks for one.",
    input: z.object({ airport: z.string(), travellerId, costCode }),
    minutes: 5,
    run({ airport, travellerId, costCode }, context) {
      const { state, now } = context;
      authorise(state, travellerId, costCode);
      const { freeTransit, visaFee } = find(state.airports, airport, "airport");
      if (freeTransit) refuse(`No visa is needed at ${airport}.`);
      const price = visaFee ?? refuse(`${airport} issues no transit visas at present.`);
      const isThisVisa = (other: State["bookings"][string]) =>
        other.itemId === airport && other.travellerId === travellerId && isLive(other);
      if (Object.values(state.bookings).some(isThisVisa)) refuse("The traveller has that visa.");
      const id = nextId(state.bookings, "B");
      const visa = { kind: "visa", itemId: airport, travellerId, status: "paid" } as const;
      state.bookings[id] = { ...visa, price, charged: price, expiresAt: now };
      return showReceipt(id, context);
    },
  }),
};
