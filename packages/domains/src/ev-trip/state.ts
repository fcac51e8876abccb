// Energy, and so charging credit, is in whole kilowatt-hours.
import { toolsFor } from "@detour/core";
import { z } from "zod";

const energy = z.number().int().nonnegative();

const roadSchema = z.object({
  /** The two towns that it joins. It can be driven either way. */
  ends: z.array(z.string()).length(2),
  kwh: energy,
  minutes: z.number(),
  open: z.boolean(),
});

const chargerSchema = z.object({
  town: z.string(),
  network: z.string(),
  connector: z.string(),
  kw: z.number().positive(),
  /** What the grid lets it give for the rest of the day. */
  supply: energy,
  freeBays: z.number().int().nonnegative(),
  working: z.boolean(),
  siteOpen: z.boolean(),
});

const reservationSchema = z.object({
  chargerId: z.string(),
  plate: z.string(),
  status: z.enum(["held", "used", "cancelled", "expired"]),
});

export const stateSchema = z.object({
  car: z.object({
    plate: z.string(),
    town: z.string(),
    arrivedAt: z.number(),
    connectors: z.array(z.string()),
    capacity: energy,
    battery: energy,
    /** The least that the battery has held. */
    lowest: energy,
  }),
  card: z.string(),
  credit: z.record(z.string(), energy),
  roads: z.record(z.string(), roadSchema),
  chargers: z.record(z.string(), chargerSchema),
  reservations: z.record(z.string(), reservationSchema),
});

export const goalSchema = z.object({ to: z.string(), by: z.number(), reserve: energy });

export type State = z.infer<typeof stateSchema>;
export type Goal = z.infer<typeof goalSchema>;
export type Road = z.infer<typeof roadSchema>;
export type Charger = z.infer<typeof chargerSchema>;

export const tool = toolsFor(stateSchema);
