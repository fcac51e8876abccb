import { toolsFor } from "@detour/core";
import { z } from "zod";

const airportSchema = z.object({
  city: z.string(),
  zone: z.string(),
  open: z.boolean(),
  /** The least minutes between landing and taking off again. */
  minConnection: z.number(),
  /** Whether one may change planes here with no visa. */
  freeTransit: z.boolean(),
  /** The price of a transit visa, where one can be had. */
  visaFee: z.number().nullable(),
});

const flightSchema = z.object({
  from: z.string(),
  to: z.string(),
  departs: z.number(),
  arrives: z.number(),
  price: z.number(),
  fare: z.enum(["basic", "saver", "flex"]),
  seats: z.number().int().nonnegative(),
  operating: z.boolean(),
});

const hotelSchema = z.object({
  name: z.string(),
  airport: z.string(),
  price: z.number(),
  rooms: z.number().int().nonnegative(),
  open: z.boolean(),
  lastCheckIn: z.number(),
});

const bookingSchema = z.object({
  kind: z.enum(["flight", "hotel", "visa"]),
  /** A flight, a hotel, or the airport of a visa. */
  itemId: z.string(),
  travellerId: z.string(),
  status: z.enum(["held", "paid", "cancelled", "expired"]),
  price: z.number(),
  /** What it has cost so far, fees included. */
  charged: z.number().nonnegative(),
  expiresAt: z.number(),
});

export const stateSchema = z.object({
  airports: z.record(z.string(), airportSchema),
  flights: z.record(z.string(), flightSchema),
  hotels: z.record(z.string(), hotelSchema),
  travellers: z.record(z.string(), z.object({ name: z.string(), costCode: z.string() })),
  bookings: z.record(z.string(), bookingSchema),
});

export const goalSchema = z.object({
  travellerId: z.string(),
  /** Cities. */
  from: z.string(),
  to: z.string(),
  arriveBy: z.number(),
  budget: z.number(),
  hotel: z.boolean(),
});

export type State = z.infer<typeof stateSchema>;
export type Goal = z.infer<typeof goalSchema>;
export type Airport = z.infer<typeof airportSchema>;
export type Flight = z.infer<typeof flightSchema>;
export type Booking = z.infer<typeof bookingSchema>;

export const tool = toolsFor(stateSchema);
