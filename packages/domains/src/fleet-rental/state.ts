// Cargo is in kilograms and money in euros.
import { toolsFor } from "@detour/core";
import { z } from "zod";

const count = z.number().int().nonnegative();

const modelSchema = z.object({
  seats: count,
  cargo: count,
  licence: z.string(),
  /** How long one takes to clean. Goods vehicles go out as they are. */
  cleaning: count,
});

/** The vehicles of one model at one branch. */
const lotSchema = z.object({
  model: z.string(),
  branch: z.string(),
  units: count,
  rate: z.number(),
  oneWay: z.boolean(),
  /** Whether a rental from it is paid for whatever happens. */
  firm: z.boolean(),
});

const branchSchema = z.object({
  shuttleMinutes: z.record(z.string(), z.number()),
  /** Rentals and other jobs, in the order in which they are cleaned. */
  queue: z.array(z.string()),
});

const driverSchema = z.object({
  name: z.string(),
  licences: z.array(z.string()),
  freeFrom: z.number(),
});

const quoteSchema = z.object({
  lotId: z.string(),
  returnTo: z.string(),
  price: z.number(),
  firm: z.boolean(),
  status: z.enum(["open", "used", "expired"]),
});

const rentalSchema = z.object({
  team: z.string(),
  lotId: z.string(),
  driverId: z.string(),
  returnTo: z.string(),
  shuttleTo: z.string().nullable(),
  status: z.enum(["booked", "cancelled", "expired"]),
  price: z.number(),
  firm: z.boolean(),
  fees: z.number(),
  /** Follows from the queues. It is stored because checks cannot find a place in a list. */
  readyAt: z.number(),
});

export const stateSchema = z.object({
  team: z.string(),
  orderNumber: z.string(),
  /** How many vehicles of each model the team may have under the company's contract. */
  allowance: z.record(z.string(), count),
  /** When the desks close, and cleaning and shuttles begin. */
  closesAt: z.number(),
  models: z.record(z.string(), modelSchema),
  lots: z.record(z.string(), lotSchema),
  branches: z.record(z.string(), branchSchema),
  jobs: z.record(z.string(), z.object({ minutes: count, priority: z.boolean() })),
  /** For each zone, whether each model may enter it. */
  zones: z.record(z.string(), z.record(z.string(), z.boolean())),
  drivers: z.record(z.string(), driverSchema),
  quotes: z.record(z.string(), quoteSchema),
  rentals: z.record(z.string(), rentalSchema),
});

export const goalSchema = z.object({
  seats: count,
  cargo: count,
  pickup: z.string(),
  by: z.number(),
  zone: z.string(),
  returnTo: z.string(),
  budget: z.number(),
});

export type State = z.infer<typeof stateSchema>;
export type Goal = z.infer<typeof goalSchema>;
export type Lot = z.infer<typeof lotSchema>;
export type Rental = z.infer<typeof rentalSchema>;

export const tool = toolsFor(stateSchema);
