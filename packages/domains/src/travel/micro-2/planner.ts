import type { Done, Planner } from "@detour/core";
import { z } from "zod";
import { phrases } from "./phrases.ts";

const offersSchema = z.array(z.object({ flightId: z.string() }));
const bookingSchema = z.object({ status: z.string(), flight: z.string(), arrives: z.string() });

export const planner: Planner = async (senses) => {
  const said = await phrases.understand(senses);
  const limits = { maxPrice: Number(said.get("budget")), arriveBy: said.get("by") };
  const wish = { from: said.get("from"), to: said.get("to"), ...limits };
  let last: { bookingId: string; words: Done } | undefined;
  let blockedBy: string[] = [];

  return async () => {
    if (last) {
      const { words, ...booked } = last;
      const { status, flight, arrives } = await senses.read("get_booking", booked, bookingSchema);
      if (status === "paid" && flight === "normal" && arrives <= wish.arriveBy) return words;
      last = undefined;
      if (status === "paid") return { steps: (perform) => perform("cancel_booking", booked) };
    }
    const [offer] = await senses.read("search_flights", wish, offersSchema);
    if (!offer) return { infeasible: "No flights.", blockedBy };
    return {
      async steps(perform) {
        const { bookingId } = await perform("book_flight", offer);
        const words = { done: "Booked.", facts: { flight: offer.flightId } };
        [last, blockedBy] = [{ bookingId: String(bookingId), words }, [offer.flightId]];
        return last.words;
      },
    };
  };
};
