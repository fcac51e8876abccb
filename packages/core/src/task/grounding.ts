import { z } from "zod";
import { taskTimeSchema } from "../world/clock.ts";
import { requestSchema } from "./request.ts";

const bookingSchema = z.strictObject({
  of: z.enum(["flights", "trains"]),
  /** The user's own words. */
  text: z.string(),
  /** The local date on which they were said. */
  today: z.iso.date(),
  /** As a tool of the embedded world takes them. What is missing was left unsaid. */
  from: z.string().optional(),
  to: z.string().optional(),
  date: z.iso.date().optional(),
  party: z.number().optional(),
  budget: z.number().optional(),
});
/** A request to book a journey, of which every word was understood. */
export type Booking = z.infer<typeof bookingSchema>;

export const groundingSchema = z.object({
  time: taskTimeSchema,
  place: z.object({ lat: z.number(), lon: z.number() }),
  /** What the log lacked, or had in no form that could be read. */
  drawn: z.array(z.enum(["time", "place"])),
  request: requestSchema.optional(),
  booking: bookingSchema.optional(),
});
/** When and where a query was asked, and the request or the booking that it makes, if any. */
export type Grounding = z.infer<typeof groundingSchema>;
