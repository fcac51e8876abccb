import { toolsFor } from "@detour/core";
import { z } from "zod";

const count = z.number().int().nonnegative();

const siteSchema = z.object({
  name: z.string(),
  kind: z.enum(["depot", "hub", "clinic"]),
  open: z.boolean(),
  /** Whether doses that wait here stay in range. */
  coldRoom: z.boolean(),
  /** Coolant packs, those in use included. */
  packs: count,
});

const lotSchema = z.object({
  product: z.string(),
  siteId: z.string(),
  /** On the shelf, those promised to shipments included. */
  doses: count,
  /** How much longer it may be out of range. */
  minutesLeft: count,
});

const runSchema = z.object({
  from: z.string(),
  to: z.string(),
  road: z.string(),
  departs: z.number(),
  arrives: z.number(),
  chilled: z.boolean(),
  /** Minutes out of range while it is loaded and unloaded. */
  doorMinutes: count,
  capacity: count,
  /** Other cargo, which is loaded before any shipment. */
  loadsFirst: z.array(z.object({ cargo: z.string(), doses: count })),
});

const shipmentSchema = z.object({
  lotId: z.string(),
  doses: count,
  runIds: z.array(z.string()).min(1).max(2),
  coolant: z.boolean(),
  status: z.enum(["held", "released", "cancelled", "lapsed"]),
  heldUntil: z.number(),
});

export const stateSchema = z.object({
  sites: z.record(z.string(), siteSchema),
  roads: z.record(z.string(), z.object({ open: z.boolean() })),
  lots: z.record(z.string(), lotSchema),
  runs: z.record(z.string(), runSchema),
  shipments: z.record(z.string(), shipmentSchema),
});

export const goalSchema = z.object({
  clinicId: z.string(),
  product: z.string(),
  doses: z.number(),
  dueBy: z.number(),
});

export type State = z.infer<typeof stateSchema>;
export type Goal = z.infer<typeof goalSchema>;
export type Run = z.infer<typeof runSchema>;
export type Shipment = z.infer<typeof shipmentSchema>;

export const tool = toolsFor(stateSchema);
