// The life of a booking. The full domain and its micro profile both run on these rules.
import { find, refuse } from "@detour/core";
import { nextId } from "../kit/records.ts";
import type { Booking, Flight, State } from "./state.ts";

export const HOLD_MINUTES = 90;
export const SAVER_FEE = 30;
/** For each traveller, and each kind of booking. */
export const MAX_LIVE_BOOKINGS = 2;

export const isLive = ({ status }: Pick<Booking, "status">) =>
  status === "held" || status === "paid";

export function isFlying(state: State, { operating, from, to }: Flight): boolean {
  return operating && state.airports[from]?.open === true && state.airports[to]?.open === true;
}

/** The price of an item, or a refusal if it is no longer provided. */
function priceOf(state: State, { kind, itemId }: Pick<Booking, "kind" | "itemId">): number {
  if (kind === "hotel") {
    const hotel = find(state.hotels, itemId, "hotel");
    return hotel.open ? hotel.price : refuse("That hotel is closed.");
  }
  const flight = find(state.flights, itemId, "flight");
  return isFlying(state, flight) ? flight.price : refuse("That flight is not operating.");
}

function adjustStock(state: State, { kind, itemId }: Pick<Booking, "kind" | "itemId">, by: 1 | -1) {
  if (kind === "flight") {
    const flight = find(state.flights, itemId, "flight");
    if (flight.seats + by < 0) refuse("That flight is sold out.");
    flight.seats += by;
  } else if (kind === "hotel") {
    const hotel = find(state.hotels, itemId, "hotel");
    if (hotel.rooms + by < 0) refuse("That hotel is full.");
    hotel.rooms += by;
  }
}

/** Takes a seat or a room for a traveller, and gives its price. */
function take(state: State, item: Pick<Booking, "kind" | "itemId">, now: number): number {
  const price = priceOf(state, item);
  if (item.kind === "flight" && find(state.flights, item.itemId, "flight").departs <= now) {
    refuse("That flight has left.");
  }
  adjustStock(state, item, -1);
  return price;
}

export function placeHold(
  state: State,
  wish: Pick<Booking, "kind" | "itemId" | "travellerId">,
  now: number,
): string {
  find(state.travellers, wish.travellerId, "traveller");
  const live = Object.values(state.bookings).filter(
    (other) => other.travellerId === wish.travellerId && other.kind === wish.kind && isLive(other),
  );
  if (live.length >= MAX_LIVE_BOOKINGS) {
    refuse(`A traveller may have ${MAX_LIVE_BOOKINGS} ${wish.kind} bookings at a time.`);
  }
  const price = take(state, wish, now);
  const id = nextId(state.bookings, "B");
  state.bookings[id] = {
    ...wish,
    status: "held",
    price,
    charged: 0,
    expiresAt: now + HOLD_MINUTES,
  };
  return id;
}

export function liveBooking(state: State, id: string): Booking {
  const booking = find(state.bookings, id, "booking");
  return isLive(booking) ? booking : refuse(`That booking is ${booking.status}.`);
}

export function pay(state: State, booking: Booking): void {
  if (booking.status === "paid") refuse("That booking is paid.");
  priceOf(state, booking);
  booking.status = "paid";
  booking.charged += booking.price;
}

/** What it costs to give up a paid seat on a flight that is going. */
export function feeFor(fare: Flight["fare"], price: number): number {
  return { basic: price, saver: SAVER_FEE, flex: 0 }[fare];
}

/** Gives a booking's seat or room back, and refunds what its fare allows. */
function release(state: State, booking: Booking): void {
  adjustStock(state, booking, 1);
  if (booking.status !== "paid") return;
  const flight = booking.kind === "flight" ? state.flights[booking.itemId] : undefined;
  const fee = flight && isFlying(state, flight) ? feeFor(flight.fare, booking.price) : 0;
  booking.charged += fee - booking.price;
}

export function cancel(state: State, booking: Booking): void {
  release(state, booking);
  booking.status = "cancelled";
}

export function changeFlight(state: State, booking: Booking, flightId: string, now: number): void {
  if (booking.kind !== "flight") refuse("That is not a flight booking.");
  if (booking.itemId === flightId) refuse("The booking is on that flight already.");
  if (booking.status === "paid" && find(state.flights, flightId, "flight").fare === "basic") {
    refuse("A paid booking cannot be moved to a basic fare. Cancel it, and hold the new flight.");
  }
  release(state, booking);
  booking.itemId = flightId;
  booking.price = take(state, booking, now);
  if (booking.status === "paid") booking.charged += booking.price;
}

export function lapseHolds(state: State, { to }: { to: number }): void {
  for (const booking of Object.values(state.bookings)) {
    if (booking.status !== "held" || booking.expiresAt > to) continue;
    release(state, booking);
    booking.status = "expired";
  }
}

export function brokenRules(state: State): string[] {
  const items = { flight: state.flights, hotel: state.hotels, visa: state.airports };
  return Object.entries(state.bookings).flatMap(([id, booking]) => [
    ...(booking.itemId in items[booking.kind] ? [] : [`${id} is for nothing that exists`]),
    ...(booking.status === "held" && booking.charged > 0 ? [`${id} is charged, yet unpaid`] : []),
    ...(booking.status === "paid" && booking.charged < booking.price ? [`${id} is underpaid`] : []),
  ]);
}
