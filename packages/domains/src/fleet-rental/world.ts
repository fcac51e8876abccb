import type { Clock, Random, TaskTime } from "@detour/core";
import type { SolvableLevel } from "../kit/checklist.ts";
import { byId, drawNames, idMaker } from "../kit/records.ts";
import { drawStart, HOUR } from "../kit/times.ts";
import { RUSH_FEE, SHUTTLE_FEE } from "./rentals.ts";
import type { Goal, Lot, State } from "./state.ts";

const TOWNS = "Aalten Brixen Celle Dorsten Emden Fulda Goslar Husum Iserlohn Jena".split(" ");
const ZONES = ["the Old Town", "the Harbour District", "the Clean Air Zone", "the Castle Park"];
const TEAMS = ["Events", "Field Survey", "Marketing", "Training", "Film Unit"];

// Either bus and the van carry any load that is drawn. Two people carriers need the truck.
const MODELS = {
  minibus: { seats: 17, cargo: 500, licence: "D1", cleaning: 45 },
  "crew bus": { seats: 16, cargo: 450, licence: "D", cleaning: 50 },
  "diesel minibus": { seats: 17, cargo: 550, licence: "D1", cleaning: 45 },
  "executive coach": { seats: 24, cargo: 600, licence: "D", cleaning: 60 },
  "people carrier": { seats: 7, cargo: 100, licence: "B", cleaning: 40 },
  "panel van": { seats: 2, cargo: 900, licence: "B", cleaning: 0 },
  "box truck": { seats: 2, cargo: 1500, licence: "C1", cleaning: 0 },
};
type Model = keyof typeof MODELS;

export interface FleetRentalStart {
  time: TaskTime;
  clock: Clock;
  state: State;
  goal: Goal;
  /** The branch from which a shuttle comes in time. From `goal.returnTo`, none does. */
  near: string;
  lots: Record<"bus" | "van" | "truck" | "faraway", string>;
  /** The other ways to seat the group: a crew bus, or in a hard task two lots of people carriers. */
  spares: string[];
  /** The holders of the minibus's licence and the crew bus's, and two of the truck's. */
  drivers: string[];
  /** Ids for cleaning jobs that are yet to come. */
  jobs: [string, string];
}

export function buildWorld(random: Random, depth: SolvableLevel): FleetRentalStart {
  const [home = "", near = "", far = ""] = random.sample(TOWNS, 3);
  const [zone = "", otherZone = ""] = random.sample(ZONES, 2);
  const [team = "", otherTeam = ""] = random.sample(TEAMS, 2);
  const price = (least: number, most: number) => 5 * random.int(least / 5, most / 5);
  const rates = { bus: price(240, 320), crew: price(330, 400), carrier: price(170, 210) };
  const truckRate = price(190, 260);
  const fees = 3 * SHUTTLE_FEE + 2 * RUSH_FEE;
  const dearest = Math.max(rates.crew, 2 * rates.carrier) + truckRate + fees;
  const budget = 10 * Math.ceil(dearest / 10) + price(0, 40);

  const stock: State["lots"] = {};
  const lotId = idMaker(random, "L", [10, 99]);
  const addLot = (model: Model, branch: string, rate: number, rest: Partial<Lot> = {}) => {
    const id = lotId();
    stock[id] = { model, branch, units: 1, rate, oneWay: true, firm: false, ...rest };
    return id;
  };
  const carriers = (rate: number, units: number) => addLot("people carrier", near, rate, { units });
  if (depth !== "hard") carriers(rates.carrier, 1);
  const spares =
    depth === "hard"
      ? [carriers(rates.carrier - price(5, 15), 2), carriers(rates.carrier, 2)]
      : [addLot("crew bus", depth === "easy" ? home : near, rates.crew)];
  const lots = {
    bus: addLot("minibus", home, rates.bus),
    van: addLot("panel van", home, price(100, 160)),
    truck: addLot("box truck", random.pick([home, near]), truckRate),
    faraway: addLot("minibus", far, price(200, 280), { units: 2 }),
  };
  addLot("diesel minibus", home, price(170, 230));
  if (random.chance(0.6))
    addLot("minibus", random.pick([home, near]), price(200, 280), { oneWay: false });
  if (random.chance(0.6)) addLot("executive coach", home, budget - price(20, 90));

  const driverId = idMaker(random, "P", [10, 99]);
  const names = drawNames(random, 4);
  const held = [["D1"], depth === "easy" ? ["D1", "D"] : ["D"], ["C1"], ["C1"]];
  const drivers = held.map((licences, at) => {
    const driver = { name: names[at] ?? "", licences: ["B", ...licences], freeFrom: 0 };
    return [driverId(), driver] as const;
  });

  const jobId = idMaker(random, "J");
  const jobs: State["jobs"] = {};
  const queue = () => {
    if (random.chance(0.4)) return [];
    const id = jobId();
    jobs[id] = { minutes: 5 * random.int(4, 9), priority: false };
    return [id];
  };
  const [short, long] = [5 * random.int(10, 20), 15 * random.int(24, 32)];
  const branches = {
    [home]: { shuttleMinutes: { [near]: short, [far]: long }, queue: queue() },
    [near]: { shuttleMinutes: { [home]: short, [far]: long + 30 }, queue: queue() },
    [far]: { shuttleMinutes: { [home]: long, [near]: long + 30 }, queue: queue() },
  };
  const forModels = <T>(value: (model: string) => T) =>
    Object.fromEntries(Object.keys(MODELS).map((model) => [model, value(model)]));
  const zones = {
    [zone]: forModels((model) => model !== "diesel minibus"),
    [otherZone]: forModels(() => random.chance(0.7)),
  };
  const closesAt = 15 * random.int(20, 26);
  const otherDriver = { team: otherTeam, driverId: driverId() };
  const R1 = {
    ...{ ...otherDriver, lotId: lots.faraway, returnTo: far, shuttleTo: null },
    ...({
      status: "booked",
      price: price(200, 280),
      firm: false,
      fees: 0,
      readyAt: closesAt,
    } as const),
  };
  return {
    ...drawStart(random, { hour: random.int(6, 9), zone: "Europe/Berlin" }),
    ...{ near, lots, spares, drivers: drivers.map(([id]) => id), jobs: [jobId(), jobId()] },
    goal: {
      ...{ seats: random.int(12, 16), cargo: 10 * random.int(112, 135), zone, budget },
      ...{ pickup: home, returnTo: far, by: closesAt + 4 * HOUR + 15 * random.int(0, 4) },
    },
    state: {
      ...{ team, orderNumber: String(random.int(40_000, 99_999)), closesAt, jobs },
      ...{ allowance: forModels(() => random.int(2, 3)), models: MODELS, lots: byId(stock) },
      ...{ branches: byId(branches), zones: byId(zones), quotes: {}, rentals: { R1 } },
      drivers: byId(Object.fromEntries(drivers)),
    },
  };
}
