import { type Clock, DetourError, type Random, type TaskTime } from "@detour/core";
import { airportWithCode, flightMinutes, hotelsAt } from "@detour/tools";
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

export interface World {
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

export function buildWorld(random: Random, shape: Shape): World {
  const state: State = { airports: {}, flights: {}, hotels: {}, travellers: {}, bookings: {} };
  const addAirport = (code: string): Airport & { code: string } => {
    const { cityName: city, zone } = realAirport(code);
    const rules = { minConnection: 5 * random.int(8, 14), freeTransit: true, visaFee: null };
    state.airports[code] = { city, zone, open: true, ...rules };
    return { code, ...state.airports[code] };
  };
  const [first = "", second = "", third = ""] = random.pick(DESTINATIONS);
  const origin = addAirport(random.pick(ORIGINS));
  const ends = random.shuffle([first, second]).map(addAirport);
  const faraway = addAirport(third).code;
  const hubs = random.sample(HUBS, 2).map(addAirport);
  const endOf = (way: number) => ends[shape.splitAirports ? way % 2 : 0]?.code ?? "";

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
  const morning = () => DAY - HOUR + 5 * random.int(0, 24);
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
  const budget = 10 * Math.ceil((dearest + (shape.hotel ? room : 0) + fees) / 10);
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
    ...drawStart(random, { zone: origin.zone }),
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
