import { type Call, type SearchSpace, sum } from "@detour/core";
import { call, listOf } from "../kit/records.ts";
import { isFlying, isLive, MAX_LIVE_BOOKINGS } from "./bookings.ts";
import type { Flight, Goal, State } from "./state.ts";

type Leg = Flight & { id: string };

const mine = (state: State, goal: Goal) =>
  listOf(state.bookings).filter(
    (booking) => booking.travellerId === goal.travellerId && isLive(booking),
  );

/** Each way from one city to the other that arrives in time, with the visas that it needs. */
function trips(state: State, goal: Goal, flights: Leg[]): { legs: Leg[]; visas: string[] }[] {
  const cityOf = (code: string) => state.airports[code]?.city;
  const flying = flights.filter((flight) => isFlying(state, flight));
  const lastLegs = flying.filter(
    ({ to, arrives }) => cityOf(to) === goal.to && arrives <= goal.arriveBy,
  );
  return lastLegs.flatMap((last) => {
    const hub = state.airports[last.from];
    if (!hub || hub.city === goal.from) return [{ legs: [last], visas: [] }];
    return flying
      .filter(({ from, to }) => cityOf(from) === goal.from && to === last.from)
      .filter(({ arrives }) => last.departs - arrives >= hub.minConnection)
      .map((first) => ({ legs: [first, last], visas: hub.freeTransit ? [] : [last.from] }));
  });
}

function moves(state: State, goal: Goal): Call[] {
  const { travellerId } = goal;
  const costCode = state.travellers[travellerId]?.costCode;
  const bookings = mine(state, goal);
  const booked = bookings.filter(({ kind }) => kind === "flight");
  const isBooked = (id: string) => bookings.some(({ itemId }) => itemId === id);
  // Delays only make flights later and fares only rise, so these can never be of use.
  const flights = listOf(state.flights).filter(
    ({ id, arrives, price, seats }) =>
      arrives <= goal.arriveBy && price <= goal.budget && seats > 0 && !isBooked(id),
  );
  // Rooms have no bearing on flights, so trying them in every order would prove nothing more.
  const paidLegs = listOf(state.flights).filter(({ id }) =>
    booked.some(({ itemId, status }) => itemId === id && status === "paid"),
  );
  const needsRoom = goal.hotel && trips(state, goal, paidLegs).length > 0;
  return [
    ...bookings.flatMap(({ id: bookingId, status, kind }) => [
      ...(status === "held" ? [call("pay_booking", { bookingId, costCode })] : []),
      call("cancel_booking", { bookingId }),
      ...(kind === "flight" ? flights : []).map(({ id }) =>
        call("change_flight", { bookingId, flightId: id }),
      ),
    ]),
    ...(booked.length < MAX_LIVE_BOOKINGS ? flights : []).map(({ id }) =>
      call("hold_flight", { flightId: id, travellerId }),
    ),
    ...(needsRoom ? listOf(state.hotels) : [])
      .filter(({ id }) => !isBooked(id))
      .map(({ id }) => call("hold_hotel", { hotelId: id, travellerId })),
    ...listOf(state.airports)
      .filter(({ id, visaFee }) => visaFee !== null && !isBooked(id))
      .map(({ id }) => call("buy_transit_visa", { airport: id, travellerId, costCode })),
  ];
}

/** The writes for the nearest trip that can still be had, ignoring fees. */
function bound(state: State, goal: Goal): number {
  const bookings = mine(state, goal);
  const bookingOf = (id: string) => bookings.find(({ itemId }) => itemId === id);
  const flights = listOf(state.flights).filter(({ id, seats }) => seats > 0 || bookingOf(id));
  const paidFlights = bookings.filter(({ kind, status }) => kind === "flight" && status === "paid");
  const rooms = bookings.filter(({ kind }) => kind === "hotel");
  const roomWrites = (airport: string | undefined) => {
    const room = rooms.filter(({ itemId }) => state.hotels[itemId]?.airport === airport);
    const toCancel = Math.max(0, rooms.length - Math.min(1, room.length));
    return toCancel + Math.min(2, ...room.map(({ status }) => Number(status === "held")));
  };
  const costs = trips(state, goal, flights)
    .filter(
      ({ legs }) =>
        sum(legs.map(({ id, price }) => Math.min(price, bookingOf(id)?.price ?? price))) <=
        goal.budget,
    )
    .filter(({ visas }) =>
      visas.every((hub) => bookingOf(hub) || state.airports[hub]?.visaFee !== null),
    )
    .map(({ legs, visas }) => {
      const missing = [...legs.map(({ id }) => id), ...visas].filter((id) => !bookingOf(id)).length;
      const payments = Math.max(0, legs.length - paidFlights.length);
      return missing + payments + (goal.hotel ? roomWrites(legs.at(-1)?.to) : 0);
    });
  return Math.min(...costs);
}

// Saver fees are left out: each costs a write, so the search meets a set of bookings first with the
// least. That does not hold once a whole basic fare can be lost.
function key(state: State): string {
  const bookings = Object.values(state.bookings);
  const live = bookings
    .filter(isLive)
    .map((booking) => `${booking.itemId} ${booking.status} ${booking.price}`);
  const airports = Object.values(state.airports).map(
    (at) => `${at.open}${at.freeTransit}${at.visaFee}`,
  );
  const flights = Object.values(state.flights).map(
    (flight) =>
      `${flight.from}${flight.to}${flight.arrives} ${flight.price} ${flight.seats}${flight.operating}`,
  );
  const hotels = Object.values(state.hotels).map(({ rooms, open }) => `${rooms}${open}`);
  const canLoseFare = Object.values(state.flights).some(({ fare }) => fare === "basic");
  const spent = canLoseFare ? sum(bookings.map(({ charged }) => charged)) : "";
  return `${live.sort()};${spent};${airports};${flights};${hotels}`;
}

export const searchSpace: SearchSpace<State, Goal> = {
  moves,
  bound,
  changesOnlyHinder: true,
  key,
  mintedArgs: ["bookingId"],
};
