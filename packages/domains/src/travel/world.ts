import type { Clock, Random, TaskTime } from "@detour/core";
import { byId, drawNames, idMaker } from "../kit/records.ts";
import { DAY, drawStart, HOUR } from "../kit/times.ts";
import { SAVER_FEE } from "./bookings.ts";
import type { Airport, Goal, State } from "./state.ts";

// The airports are real. Their rules, and all flights, prices and hotels, are made up.
const ORIGINS = [
  "LIS Lisbon Lisbon",
  "DUB Dublin Dublin",
  "HEL Helsinki Helsinki",
  "ATH Athens Athens",
  "OSL Oslo Oslo",
  "RIX Riga Riga",
];
const HUBS = [
  "FRA Frankfurt Berlin",
  "AMS Amsterdam Amsterdam",
  "ZRH Zurich Zurich",
  "VIE Vienna Vienna",
  "BRU Brussels Brussels",
  "PRG Prague Prague",
];
/** A city's two airports, and one in another city to which flights can be diverted. */
const DESTINATIONS = [
  ["LHR London London", "LGW London London", "BHX Birmingham London"],
  ["CDG Paris Paris", "ORY Paris Paris", "LIL Lille Paris"],
  ["MXP Milan Rome", "LIN Milan Rome", "TRN Turin Rome"],
  ["FCO Rome Rome", "CIA Rome Rome", "NAP Naples Rome"],
];
const HOTELS = [
  "Runway Inn",
  "Terminal Lodge",
  "Skybridge Hotel",
  "Apron Suites",
  "Concourse Rooms",
];
export const VISA_FEE = 40;

export interface Shape {
  /** Whether the only good trips change planes. */
  connects: boolean;
  hotel: boolean;
  /** Whether each hub leads to another of the destination's airports, and so to other hotels. */
  splitAirports: boolean;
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

export function buildWorld(random: Random, shape: Shape): World {
  const state: State = { airports: {}, flights: {}, hotels: {}, travellers: {}, bookings: {} };
  const addAirport = (line: string): Airport & { code: string } => {
    const [code = "", city = "", zone = ""] = line.split(" ");
    const rules = { minConnection: 5 * random.int(8, 14), freeTransit: true, visaFee: null };
    state.airports[code] = { city, zone: `Europe/${zone}`, open: true, ...rules };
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
    const arrives = departs + 5 * random.int(16, 30);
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
  const trips = shape.connects
    ? hubs.flatMap((hub, way) => {
        const inbound = addFlight(origin.code, hub.code, morning());
        const ready = inbound.arrives + hub.minConnection;
        // A cheap onward flight that leaves a little too soon.
        if (way === 0)
          addFlight(hub.code, endOf(way), ready - 5 * random.int(2, 5), 5 * random.int(12, 18));
        const onward = ready + 5 * random.int(1, 6);
        return [onward, onward + 2 * HOUR].map((departs) => [
          inbound,
          addFlight(hub.code, endOf(way), departs),
        ]);
      })
    : [0, 1, 2].map((way) => [addFlight(origin.code, endOf(way), morning() + way * HOUR)]);

  const latest = Math.max(...trips.flat().map(({ arrives }) => arrives));
  const arriveBy = 15 * Math.ceil(latest / 15) + 15 * random.int(1, 4);
  const hotelId = idMaker(random, "H", [10, 99]);
  for (const [at, name] of random.sample(HOTELS, 4).entries()) {
    const stay = { price: 5 * random.int(16, 26), rooms: random.int(2, 6), open: true };
    const lastCheckIn = arriveBy + 30 * random.int(2, 8);
    state.hotels[hotelId()] = { name, airport: ends[at % 2]?.code ?? "", ...stay, lastCheckIn };
  }
  // Enough for the dearest trip, and for the fees of changing one's mind twice.
  const dearest = Math.max(
    ...trips.map((legs) => legs.reduce((total, { price }) => total + price, 0)),
  );
  const budget = 10 * Math.ceil((dearest + (shape.hotel ? 130 : 0) + 4 * SAVER_FEE) / 10);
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
