import { type Done, type Perform, type Planner, type Senses, sayList, sum } from "@detour/core";
import { z } from "zod";
import { hearTime, toMinutes } from "../kit/times.ts";
import { feeFor, isLive } from "./bookings.ts";
import { understandOwnWords } from "./own-words.ts";
import { phrases } from "./phrases.ts";

const minutes = z.string().transform(toMinutes);
const flightSchema = z.object({
  ...{ flightId: z.string(), from: z.string(), to: z.string(), departs: minutes, arrives: minutes },
  ...{
    status: z.string(),
    price: z.number(),
    fare: z.enum(["basic", "saver", "flex"]),
    seats: z.number(),
  },
});
const hotelSchema = z.object({
  ...{ hotelId: z.string(), airport: z.string(), price: z.number() },
  ...{ rooms: z.number(), open: z.boolean(), lastCheckIn: minutes },
});
const bookingSchema = z.object({
  ...{ bookingId: z.string(), kind: z.string(), itemId: z.string() },
  status: z.enum(["held", "paid", "cancelled", "expired"]),
  ...{ price: z.number(), charged: z.number(), flight: flightSchema.optional() },
});
const hubSchema = z.object({
  minConnection: z.number(),
  freeTransit: z.boolean(),
  visaFee: z.number().nullable(),
});

type Flight = z.infer<typeof flightSchema>;
type Booking = z.infer<typeof bookingSchema>;
type Item = {
  kind: "flight" | "visa" | "hotel";
  id: string;
  price: number;
  available: boolean;
  basic?: boolean;
};
/** `from` and `to` are the codes of a city's airports. */
type Request = { from: string[]; to: string[]; city: string; arriveBy: number; hotel: boolean };

const seatOn = ({ flightId: id, price, seats, fare }: Flight): Item => ({
  kind: "flight",
  id,
  price,
  available: seats > 0,
  basic: fare === "basic",
});

/** Every set of flights, visa and room that would make the trip. */
async function findTrips(
  senses: Senses,
  { from, to, city, arriveBy, hotel }: Request,
): Promise<Item[][]> {
  const flights = (await senses.read("search_flights", {}, z.array(flightSchema))).filter(
    ({ status }) => status === "scheduled",
  );
  const outbound = flights.filter((flight) => from.includes(flight.from));
  const lastLegs = flights.filter((flight) => to.includes(flight.to) && flight.arrives <= arriveBy);
  const hotels = hotel
    ? await senses.read("search_hotels", { place: city }, z.array(hotelSchema))
    : [];
  const hubs = new Map<string, z.infer<typeof hubSchema>>();
  for (const { to: airport } of outbound) {
    if (hubs.has(airport) || !lastLegs.some((last) => last.from === airport)) continue;
    hubs.set(airport, await senses.read("get_airport", { airport }, hubSchema));
  }

  const flightsEndingIn = (last: Flight): Item[][] => {
    if (outbound.some(({ flightId }) => flightId === last.flightId)) return [[seatOn(last)]];
    const hub = hubs.get(last.from);
    if (!hub) return [];
    const visa: Item = {
      kind: "visa",
      id: last.from,
      price: hub.visaFee ?? 0,
      available: hub.visaFee !== null,
    };
    return outbound
      .filter(
        (first) => first.to === last.from && last.departs - first.arrives >= hub.minConnection,
      )
      .map((first) => [seatOn(first), seatOn(last), ...(hub.freeTransit ? [] : [visa])]);
  };
  return lastLegs.flatMap((last) => {
    if (!hotel) return flightsEndingIn(last);
    return hotels
      .filter(
        ({ airport, open, lastCheckIn }) =>
          open && airport === last.to && lastCheckIn >= last.arrives,
      )
      .map(
        ({ hotelId: id, price, rooms }): Item => ({
          kind: "hotel",
          id,
          price,
          available: rooms > 0,
        }),
      )
      .flatMap((room) => flightsEndingIn(last).map((flights) => [...flights, room]));
  });
}

/** What it takes to get from the present bookings to a trip. */
function changesFor(trip: Item[], bookings: Booking[]) {
  const live = bookings.filter(isLive);
  const wanted = (booking: Booking) => trip.some(({ id }) => id === booking.itemId);
  const drop = live.filter((booking) => !wanted(booking));
  const add = trip.filter(({ id }) => !live.some(({ itemId }) => itemId === id));
  const unpaid = live.filter((booking) => wanted(booking) && booking.status === "held");
  const refunds = drop
    .filter(({ status }) => status === "paid")
    .map(
      ({ price, flight }) =>
        price - (flight?.status === "scheduled" ? feeFor(flight.fare, price) : 0),
    );
  const spent = sum(bookings.map(({ charged }) => charged));
  const cost = spent - sum(refunds) + sum([...add, ...unpaid].map(({ price }) => price));
  return { trip, drop, add, unpaid, cost, basic: trip.some(({ basic }) => basic) };
}

async function carryOut(
  { drop, add, unpaid, basic }: ReturnType<typeof changesFor>,
  { travellerId, costCode }: { travellerId: string; costCode: string },
  perform: Perform,
  checkpoint: () => void,
): Promise<void> {
  const flights = add.filter(({ kind }) => kind === "flight");
  const toPay = unpaid.map(({ bookingId }) => bookingId);
  const payAll = async () => {
    for (const bookingId of toPay.splice(0)) await perform("pay_booking", { bookingId, costCode });
  };
  for (const { bookingId, kind, status } of drop) {
    const movable = kind === "flight" && (status === "held" || !flights[0]?.basic);
    const flightId = movable ? flights.shift()?.id : undefined;
    await perform(flightId ? "change_flight" : "cancel_booking", { bookingId, flightId });
    if (flightId && status === "held") toPay.push(bookingId);
  }
  for (const { id: flightId } of flights) {
    toPay.push(String((await perform("hold_flight", { flightId, travellerId })).bookingId));
  }
  if (basic && toPay.length > 0) checkpoint();
  await payAll();
  for (const { kind, id } of add) {
    if (kind === "visa") await perform("buy_transit_visa", { airport: id, travellerId, costCode });
    if (kind === "hotel")
      toPay.push(String((await perform("hold_hotel", { hotelId: id, travellerId })).bookingId));
  }
  await payAll();
}

function sayTrip({ trip, cost }: ReturnType<typeof changesFor>): Done {
  const ids = (wanted: Item["kind"]) =>
    trip.filter(({ kind }) => kind === wanted).map(({ id }) => id);
  const items = trip.map(({ kind, id }) =>
    kind === "visa" ? `a visa for ${id}` : `${kind} ${id}`,
  );
  return {
    done: `The trip is booked and paid for: ${sayList(items)}, at ${cost} euros in all.`,
    facts: { flights: ids("flight"), hotels: ids("hotel"), total: cost },
  };
}

export const planner: Planner = async (senses) => {
  const isPhrased = "deadline" in phrases.read(senses.query);
  const said = await (isPhrased ? phrases.understand(senses) : understandOwnWords(senses));
  const deadline = said.get("deadline");
  const arriveBy = isPhrased ? hearTime(deadline, senses.time()) : toMinutes(deadline);
  const airports = await senses.read(
    "list_airports",
    {},
    z.array(z.object({ airport: z.string(), city: z.string() })),
  );
  const codesOf = (slot: string) =>
    airports.filter(({ city }) => city === said.get(slot)).map(({ airport }) => airport);
  const request = {
    from: codesOf("from"),
    to: codesOf("to"),
    city: said.get("to"),
    arriveBy,
    hotel: said.has("room"),
  };
  const travellerSchema = z.tuple([z.object({ travellerId: z.string() })]);
  const [{ travellerId }] = await senses.read(
    "find_traveller",
    { name: said.get("name") },
    travellerSchema,
  );
  const payer = { travellerId, costCode: said.get("code") };

  return async () => {
    const bookings = await senses.read("list_bookings", { travellerId }, z.array(bookingSchema));
    const [best] = (await findTrips(senses, request))
      .map((trip) => changesFor(trip, bookings))
      .filter(
        ({ add, cost }) =>
          add.every(({ available }) => available) && cost <= Number(said.get("budget")),
      )
      .sort((a, b) => a.drop.length - b.drop.length || a.cost - b.cost);
    const changes = best ?? changesFor([], bookings);
    if (changes.drop.length + changes.add.length + changes.unpaid.length > 0) {
      return {
        steps: (...acts) => carryOut(changes, payer, ...acts).then(() => best && sayTrip(best)),
      };
    }
    if (!best) return { infeasible: "No trip is left that arrives in time and within the budget." };
    return sayTrip(best);
  };
};
