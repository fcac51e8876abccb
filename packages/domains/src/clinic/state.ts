import { toolsFor } from "@detour/core";
import { z } from "zod";

const siteSchema = z.object({
  name: z.string(),
  open: z.boolean(),
  /** What the site bills an insurer for each procedure that needs authorising. */
  tariff: z.record(z.string(), z.number()),
});

/** A member of staff, a room or a piece of equipment. */
const resourceSchema = z.object({ name: z.string(), siteId: z.string(), available: z.boolean() });

const slotSchema = z.object({
  procedure: z.string(),
  siteId: z.string(),
  start: z.number(),
  end: z.number(),
  staffId: z.string(),
  roomId: z.string(),
  equipmentId: z.string(),
  offered: z.boolean(),
});

const runSchema = z.object({
  siteId: z.string(),
  labId: z.string(),
  departs: z.number(),
  arrives: z.number(),
});

const labSchema = z.object({
  name: z.string(),
  open: z.boolean(),
  /** When the first sample of the queue has its turn. */
  startsAt: z.number(),
  minutesEach: z.number(),
  /** A sample goes by the id of the order that yields it. */
  queue: z.array(z.string()),
});

const orderSchema = z.object({
  patientId: z.string(),
  procedure: z.string(),
  /** The least and most minutes from the end of an earlier order to the start of this one. */
  after: z.object({ orderId: z.string(), least: z.number(), most: z.number() }).nullable(),
  /** For an order that yields a sample: how long it keeps, and who waits for its result. */
  sample: z.object({ viableMinutes: z.number(), neededFor: z.string() }).nullable(),
  insured: z.boolean(),
  slotId: z.string().nullable(),
  runId: z.string().nullable(),
  authorisation: z.object({ siteId: z.string(), amount: z.number().positive() }).nullable(),
});

const patientSchema = z.object({
  name: z.string(),
  memberNumber: z.string(),
  cover: z.number(),
  /** How many more times the insurer will authorise something today. */
  requestsLeft: z.number().int().nonnegative(),
});

export const stateSchema = z.object({
  sites: z.record(z.string(), siteSchema),
  resources: z.record(z.string(), resourceSchema),
  slots: z.record(z.string(), slotSchema),
  runs: z.record(z.string(), runSchema),
  labs: z.record(z.string(), labSchema),
  patients: z.record(z.string(), patientSchema),
  orders: z.record(z.string(), orderSchema),
});

export const goalSchema = z.object({
  patientId: z.string(),
  /** In the order of the pathway. The first yields the sample, and the second needs its result. */
  orders: z.array(z.string()),
  finishBy: z.number(),
  /** A site that the patient will not attend. */
  avoid: z.string(),
});

export type State = z.infer<typeof stateSchema>;
export type Goal = z.infer<typeof goalSchema>;
export type Slot = z.infer<typeof slotSchema>;
export type Lab = z.infer<typeof labSchema>;
export type Order = z.infer<typeof orderSchema>;

export const tool = toolsFor(stateSchema);
