import { type Booking, type Clock, DetourError, type Random, type TaskTime } from "@detour/core";
import { airportWithCode, airTrip, flightMinutes, hotelsAt } from "@detour/tools";
import { byId, drawNames, idMaker } from "../kit/records.ts";
import { DAY, drawStart, HOUR } from "../kit/times.ts";
import { SAVER_FEE } from "./bookings.ts";
import type { Airport, Goal, State } from "./state.ts";

// Airports, their cities and zones, flight times and hotels come from the tools' world, and the
// slice that a task uses is copied into its state. Transit rules, timetables and fares are drawn here.
const ORIGINS = ["LIS", "DUB", "HEL", "ATH", "OSL", "RIX"];
const HUBS = ["MUC", "AMS", "ZRH", "VIE", "BRU", "PRG"];
/** A city's two airports, and one in another city to which flights can be diverted. */
const DESTINATIONS = [
  ["LHR", "LGW", "BHX"],
  ["CDG", "ORY", "LIL"],
  ["MXP", "LIN", "TRN"],
  ["FCO", "CIA", "NAP"],
];
export const VISA_FEE = 40;

export interface Shape {
  /** Whether the only good trips change planes. */
  connects: boolean;
  hotel: boolean;
  /** Whether each hub leads to another of the destination's airports, and so to other hotels. */
  splitAirports: boolean;
  /** Whether the budget has room for one change of plan only, and none for a lost fare. */
  tight: boolean;
}

/** One good way to make the trip. */
export interface Way {
  legs: string[];
  /** The hotels where it ends. */
  hotels: string[];
}

export interface TravelStart {
  time: TaskTime;
  clock: Clock;
  state: State;
  goal: Goal;
  ways: Way[];
  /** An airport in another city. */
  faraway: string;
  /** A flight that arrives too late. */
  lateFlight: string;
}

function realAirport(code: string) {
  const airport = airportWithCode(code);
  if (!airport) throw new DetourError(`The world has no airport ${code}.`);
  return airport;
}

/** Makes the fares and the budget that was drawn for them fit the user's own. */
function scaleFares({ flights }: State, drawn: number, fees: number, budget: number): void {
  for (const flight of Object.values(flights)) {
    const scaled = (flight.price * (budget - fees)) / (drawn - fees);
    flight.price = Math.max(1, Math.floor(scaled));
  }
}

/** A world for a trip that is drawn, or for one that a user asked to book. */
export function buildWorld(random: Random, shape: Shape, booking?: Booking): TravelStart {
  const asked = booking && airTrip(booking, random);
  if (booking && !asked) throw new DetourError(`No flight can serve "${booking.text}".`);
  const state: State = { airports: {}, flights: {}, hotels: {}, travellers: {}, bookings: {} };
  const addAirport = (code: string, named?: string): Airport & { code: string } => {
    const { cityName, zone } = realAirport(code);
    const city = named ?? cityName;
    const rules = { minConnection: 5 * random.int(8, 14), freeTransit: true, visaFee: null };
    state.airports[code] = { city, zone, open: true, ...rules };
    return { code, ...state.airports[code] };
  };
  const [first = "", second = "", third = ""] = random.pick(DESTINATIONS);
  const origin = addAirport(asked?.from.airport.code ?? random.pick(ORIGINS), asked?.from.city);
  const ends = (asked?.to.airports.map(({ code }) => code) ?? random.shuffle([first, second])).map(
    (code) => addAirport(code, asked?.to.city),
  );
  const faraway = addAirport(asked?.faraway.code ?? third).code;
  const hubs = (asked?.hubs.map(({ code }) => code) ?? random.sample(HUBS, 2)).map((code) =>
    addAirport(code),
  );
  const endOf = (way: number) => ends[shape.splitAirports ? way % ends.length : 0]?.code ?? "";

  const flightId = idMaker(random, random.pick(["NW", "QX", "ZB"]));
  const addFlight = (from: string, to: string, departs: number, price = 5 * random.int(18, 44)) => {
    const id = flightId();
    const arrives = departs + flightMinutes(realAirport(from), realAirport(to));
    const fare = random.pick(["saver", "flex"] as const);
    state.flights[id] = {
      from,
      to,
      departs,
      arrives,
      price,
      fare,
      seats: random.int(2, 9),
      operating: true,
    };
    return { id, arrives, price };
  };
  const days = booking?.date ? (Date.parse(booking.date) - Date.parse(booking.today)) / 864e5 : 1;
  const morning = () => (days === 0 ? 4 * HOUR : days * DAY - HOUR) + 5 * random.int(0, 24);
  const fareOf = (least: number) => (shape.tight ? least + 5 * random.int(0, 8) : undefined);
  const trips = shape.connects
    ? hubs.flatMap((hub, way) => {
        const inbound = addFlight(origin.code, hub.code, morning(), fareOf(110));
        const ready = inbound.arrives + hub.minConnection;
        // A cheap onward flight that leaves a little too soon.
        if (way === 0)
          addFlight(hub.code, endOf(way), ready - 5 * random.int(2, 5), 5 * random.int(12, 18));
        const onward = ready + 5 * random.int(1, 6);
        return [onward, onward + 2 * HOUR].map((departs) => [
          inbound,
          addFlight(hub.code, endOf(way), departs, fareOf(260)),
        ]);
      })
    : [0, 1, 2].map((way) => [addFlight(origin.code, endOf(way), morning() + way * HOUR)]);

  const latest = Math.max(...trips.flat().map(({ arrives }) => arrives));
  const arriveBy = 15 * Math.ceil(latest / 15) + 15 * random.int(1, 4);
  const hotelId = idMaker(random, "H", [10, 99]);
  for (const { code: airport } of ends) {
    for (const { name, cost: price = 0 } of random.sample(hotelsAt(realAirport(airport)), 2)) {
      const stay = { price, rooms: random.int(2, 6), open: true };
      const lastCheckIn = arriveBy + 30 * random.int(2, 8);
      state.hotels[hotelId()] = { name, airport, ...stay, lastCheckIn };
    }
  }
  const room = Math.max(...Object.values(state.hotels).map(({ price }) => price));
  const fees = (shape.tight ? 2 : 4) * SAVER_FEE;
  const dearest = Math.max(
    ...trips.map((legs) => legs.reduce((total, { price }) => total + price, 0)),
  );
  const enough = 10 * Math.ceil((dearest + (shape.hotel ? room : 0) + fees) / 10);
  const budget = booking?.budget ?? enough;
  if (budget !== enough) scaleFares(state, enough, fees, budget);
  addFlight(origin.code, endOf(0), morning(), budget + 10 * random.int(2, 20));
  const late = addFlight(origin.code, endOf(0), arriveBy - 5 * random.int(0, 10));

  const [travellerId = "", otherId = ""] = [0, 1].map(idMaker(random, "T"));
  const [name = "", otherName = ""] = drawNames(random, 2);
  const codeMaker = idMaker(random, "", [1000, 9999]);
  state.travellers[travellerId] = { name, costCode: codeMaker() };
  state.travellers[otherId] = {
    name: `${otherName.split(" ")[0]} ${name.split(" ")[1]}`,
    costCode: codeMaker(),
  };
  const paid = { status: "paid", price: late.price, charged: late.price, expiresAt: 0 } as const;
  state.bookings.B1 = { kind: "flight", itemId: late.id, travellerId: otherId, ...paid };

  const ways = trips.map((legs) => {
    const end = state.flights[legs.at(-1)?.id ?? ""]?.to;
    const hotels = Object.keys(state.hotels).filter((id) => state.hotels[id]?.airport === end);
    return { legs: legs.map(({ id }) => id), hotels };
  });
  const { airports, flights, hotels, travellers } = state;
  return {
    ...drawStart(random, { zone: origin.zone, day: booking?.today }),
    state: {
      ...state,
      airports: byId(airports),
      flights: byId(flights),
      hotels: byId(hotels),
      travellers: byId(travellers),
    },
    goal: {
      travellerId,
      from: origin.city,
      to: ends[0]?.city ?? "",
      arriveBy,
      budget,
      hotel: shape.hotel,
    },
    ways,
    faraway,
    lateFlight: late.id,
  };
}
