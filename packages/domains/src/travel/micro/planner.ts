import type { Planner } from "@detour/core";
import { z } from "zod";
import { phrases } from "./phrases.ts";

const offersSchema = z.array(z.object({ flightId: z.string() }));
const bookingSchema = z.object({ status: z.string(), flight: z.string() });

export const planner: Planner = async (senses) => {
  const said = await phrases.understand(senses);
  const limits = { maxPrice: Number(said.get("budget")), arriveBy: said.get("by") };
  const wish = { from: said.get("from"), to: said.get("to"), ...limits };
  let bookingId: string | undefined;

  return async () => {
    if (bookingId !== undefined) {
      const booked = { bookingId };
      const { status, flight } = await senses.read("get_booking", booked, bookingSchema);
      if (status === "paid" && flight === "normal") return { done: "Booked." };
      bookingId = undefined;
      if (status !== "expired") return { steps: (perform) => perform("cancel_booking", booked) };
    }
    const [offer] = await senses.read("search_flights", wish, offersSchema);
    if (!offer) return { infeasible: "No flights." };
    return {
      async steps(perform) {
        bookingId = String((await perform("hold_flight", offer)).bookingId);
        await perform("pay_booking", { bookingId });
      },
    };
  };
};
