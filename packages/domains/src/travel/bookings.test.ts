import { createRandom } from "@detour/core";
import { expect, it } from "vitest";
import { cancel, changeFlight, liveBooking, pay, placeHold } from "./bookings.ts";
import type { Flight } from "./state.ts";
import { buildWorld } from "./world.ts";

function paidSeat(fare: Flight["fare"]) {
  const shape = { connects: false, hotel: false, splitAirports: false, tight: false };
  const { state, goal, ways } = buildWorld(createRandom("test"), shape);
  const [itemId = "", other = ""] = ways.flatMap(({ legs }) => legs);
  const flight = Object.assign(state.flights[itemId] ?? {}, { fare, price: 200, operating: true });
  const booking = liveBooking(
    state,
    placeHold(state, { kind: "flight", itemId, travellerId: goal.travellerId }, 0),
  );
  pay(state, booking);
  return { state, booking, flight, other };
}

it.each([
  ["flex", true, 0],
  ["saver", true, 30],
  ["basic", true, 200],
  ["basic", false, 0],
] as const)(
  "charges for a cancelled %s fare, where the flight's going is %s, %d",
  (fare, operating, charged) => {
    const { state, booking, flight } = paidSeat(fare);
    flight.operating = operating;
    cancel(state, booking);
    expect(booking.charged).toBe(charged);
  },
);

it("moves no paid booking to a basic fare", () => {
  const { state, booking, other } = paidSeat("flex");
  Object.assign(state.flights[other] ?? {}, { fare: "basic" });
  expect(() => changeFlight(state, booking, other, 0)).toThrow("cannot be moved to a basic fare");
});
