// What a user asks of the ten tools, as data. A place is written as a tool takes it, or is `here`.
import { z } from "zod";

const spot = z.string().min(1).max(500);
const date = z.iso.date();
const timeOfDay = z.string().regex(/^(?:[01]\d|2[0-4]):[0-5]\d$/);
const euros = z.number().positive().optional();
const sort = z.string().min(1).max(100);
/** A sort of place, such as `hotel` or `sushi`, and its limits. */
const wanted = { sort, budget: euros, minRating: z.number().min(0).max(5).optional() };
const journey = {
  from: spot,
  to: spot,
  date,
  direct: z.literal(true).optional(),
  maxChanges: z.number().int().positive().optional(),
  /** For each seat. */
  budget: euros,
  party: z.number().int().positive().optional(),
  leaveAfter: timeOfDay.optional(),
  leaveBy: timeOfDay.optional(),
  arriveBy: timeOfDay.optional(),
};
const reach = {
  withinKm: z.number().min(0.1).max(20).optional(),
  /** On foot to a place, or by car as a detour. */
  withinMinutes: z.number().min(2).max(40).optional(),
};
const means = z.enum(["train", "flight", "car", "bus"]);
// biome-ignore format: a plain list
const topic = z.enum([
  "currency", "capital", "language", "time zone", "population", "time difference",
  "plug", "emergency number", "driving side", "calling code",
]);

const partSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("place"),
    ...wanted,
    in: spot,
    pick: z.enum(["cheapest", "nearest", "best-rated"]).optional(),
    ...reach,
    /** Close to the very spot, such as a landmark or a city's centre. */
    near: z.literal(true).optional(),
    openNow: z.literal(true).optional(),
    openAt: timeOfDay.optional(),
  }),
  z.strictObject({
    kind: z.literal("along"),
    ...wanted,
    from: spot,
    to: spot,
    ...reach,
    halfway: z.literal(true).optional(),
  }),
  z.strictObject({
    kind: z.literal("meeting"),
    ...wanted,
    /** Without it, any place will do. */
    sort: sort.optional(),
    origins: z.array(spot).min(2).max(16),
  }),
  z.strictObject({
    kind: z.literal("top"),
    ...wanted,
    in: spot,
    count: z.number().int().min(2).max(15),
    /** Without it, either will do. */
    by: z.enum(["rating", "reviews"]).optional(),
  }),
  z.strictObject({
    kind: z.literal("route"),
    from: spot,
    /** Without it, the place that the part before has found. */
    to: spot.optional(),
    via: z.array(spot).max(16).optional(),
    mode: z.enum(["driving", "walking", "bicycling", "transit"]),
    avoid: z.enum(["avoid_tolls", "avoid_highways", "avoid_highways+avoid_tolls"]).optional(),
  }),
  z.strictObject({
    kind: z.literal("timetable"),
    of: z.enum(["flights", "trains"]),
    ...journey,
    pick: z.enum(["cheapest", "earliest", "latest", "fastest"]).optional(),
  }),
  z.strictObject({
    kind: z.literal("comparison"),
    ...journey,
    by: z.enum(["price", "time", "both"]),
    /** Without it, the train and the flight. */
    between: z.array(means).min(2).optional(),
  }),
  z.strictObject({
    kind: z.literal("weather"),
    in: spot,
    /** Without it, now. */
    date: date.optional(),
    /** From the date on. Without it, one. */
    days: z.number().int().min(2).max(16).optional(),
    also: z.enum(["wind", "humidity"]).optional(),
  }),
  z.strictObject({
    kind: z.literal("fact"),
    topic,
    also: topic.optional(),
    of: spot,
    /** The other end of a time difference. */
    against: spot.optional(),
  }),
  z.strictObject({
    kind: z.literal("itinerary"),
    in: spot,
    date,
    days: z.number().int().min(1).max(3),
    /** Each must be visited. */
    sorts: z.array(sort).max(4),
    /** For all tickets and meals together. */
    budget: euros,
    hotel: z.strictObject({ budget: euros, minRating: wanted.minRating }).optional(),
  }),
  /** An action that no tool has. It is offered the report of the look-up that it is `like`. */
  z.strictObject({ kind: z.literal("decline"), like: z.enum(["place", "route", "timetable"]) }),
]);
export type Part = z.infer<typeof partSchema>;
export type PartOf<Kind extends Part["kind"]> = Extract<Part, { kind: Kind }>;

export const requestSchema = z.strictObject({
  /** Of different kinds, and with at most one that asks for a place. */
  parts: z.array(partSchema).min(1).max(3),
  /** The user wants to be asked before anything is settled. */
  confirm: z.literal(true).optional(),
  /** The query names no destination, so only the user can give it. */
  unsaid: z.literal("destination").optional(),
});
export type Request = z.infer<typeof requestSchema>;
