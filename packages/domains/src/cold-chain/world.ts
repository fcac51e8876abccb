import type { Random } from "@detour/core";
import type { SolvableLevel } from "../kit/checklist.ts";
import { byId, idMaker } from "../kit/records.ts";
import { drawStart, HOUR } from "../kit/times.ts";
import type { Goal, Run, State } from "./state.ts";

const TOWNS = `Alderby Brantwick Corfield Dunmere Eastcote Fernhollow Glenarth Harlow Iverton
  Kelsworth Larkfield Millbrook Northam Oakridge Penwick Redmoor Stanhope Thornbury`.split(/\s+/);
const PRODUCTS = ["measles", "polio", "rabies", "influenza", "hepatitis B", "yellow fever"];

// The figures are set so that, with one coolant pack at each depot:
//   a cool way (20 to 35 minutes out of range) suits any lot, and a spent one with a pack;
//   a warm way (65 to 90) suits the fresh lot, or a usual one with a pack;
//   a wait in a failed cold room (150 or more) suits nothing.
/** What is left to a lot that has been too warm on the shelf. */
export const SPENT_MINUTES = 10;

type Kind = "large" | "cool" | "warm";

/** The ways of each world. A large one is cool too, and has room for the whole request. */
const WAYS: Record<SolvableLevel, Kind[]> = {
  easy: ["large", "large", "warm"],
  medium: ["large", "cool", "warm"],
  hard: ["large", "cool", "warm", "warm"],
};

/** One hub, with the runs into it and on to the clinic. */
export interface Way {
  hub: string;
  /** The run from the main depot, and that from the second one. */
  feeders: string[];
  onward: string;
  room: number;
}

export type ColdChainStart = ReturnType<typeof buildWorld>;

/** With `twinHub` there is one more large way, listed second. */
export function buildWorld(random: Random, depth: SolvableLevel, twinHub: boolean) {
  const state: State = { sites: {}, roads: {}, lots: {}, runs: {}, shipments: {} };
  const towns = random.shuffle(TOWNS);
  const addSite = (kind: State["sites"][string]["kind"], coldRoom = true) => {
    const town = towns.pop() ?? "";
    const id = town.slice(0, 3).toUpperCase();
    const packs = Number(kind === "depot");
    state.sites[id] = { name: `${town} ${kind}`, kind, open: true, coldRoom, packs };
    return id;
  };
  const [main, second, farDepot] = [addSite("depot"), addSite("depot"), addSite("depot")];
  const [clinicId, otherClinic] = [addSite("clinic"), addSite("clinic")];

  const doses = 20 * random.int(15, 45);
  const share = (least: number, most: number) =>
    10 * random.int(Math.ceil((least * doses) / 10), Math.floor((most * doses) / 10));
  const fives = (least: number, most: number) => 5 * random.int(least / 5, most / 5);

  const [runId, roadId] = [idMaker(random, "R"), idMaker(random, "A", [10, 99])];
  const addRun = (run: Pick<Run, "from" | "to" | "departs" | "arrives"> & Partial<Run>) => {
    const { road = roadId(), capacity = share(1.1, 1.8) } = run;
    const usual = { chilled: true, doorMinutes: fives(10, 15), loadsFirst: [] };
    const id = runId();
    state.roads[road] = { open: true };
    state.runs[id] = { ...usual, ...run, road, capacity };
    return id;
  };

  const kinds: Kind[] = twinHub ? ["large", ...WAYS[depth]] : WAYS[depth];
  const ways = kinds.map((kind, at): Way => {
    // The last way may be warm for want of a cold room. Other warm ways end in a plain van.
    const bare = at === kinds.length - 1 && random.chance(0.6);
    const van = kind === "warm" && !bare;
    const hub = addSite("hub", !bare);
    const departs = 9 * HOUR + fives(0, 60);
    const feeders = [main, second].map((from) => {
      const arrives = departs - (bare ? fives(45, 55) : fives(150, 180));
      const times = { departs: arrives - fives(40, 70), arrives };
      return addRun({ from, to: hub, ...times, doorMinutes: fives(10, 20) });
    });
    const part = depth === "hard" ? share(0.34, 0.45) : share(0.55, 0.7);
    const room = kind === "large" ? share(1, 1.3) : part;
    const leg = { from: hub, to: clinicId, road: roadId(), capacity: room, chilled: !van };
    const leave = (time: number) =>
      addRun({ ...leg, departs: time, arrives: time + fives(45, 55) });
    if (at === 0) leave(departs + fives(20, 45));
    return { hub, feeders, onward: leave(departs), room };
  });

  const latest = Math.max(...Object.values(state.runs).map(({ arrives }) => arrives));
  const dueBy = 15 * Math.ceil(latest / 15) + 15 * random.int(1, 3);
  // The direct runs tempt, but one is too long for a plain van and the other is too late.
  const direct = { from: main, to: clinicId, road: roadId() };
  addRun({ ...direct, departs: 6 * HOUR, arrives: 6 * HOUR + fives(160, 190), chilled: false });
  addRun({ ...direct, departs: dueBy - 2 * HOUR, arrives: dueBy + fives(20, 60) });

  const [product = "", otherProduct = ""] = random.sample(PRODUCTS, 2).map((of) => `${of} vaccine`);
  const lotId = idMaker(random, "L", [1000, 9999]);
  const addLot = (siteId: string, stock: number, minutesLeft = fives(40, 60), of = product) => {
    const id = lotId();
    state.lots[id] = { product: of, siteId, doses: stock, minutesLeft };
    return id;
  };
  const oneLoad = Math.max(...ways.map(({ room }) => (room < doses ? room : 0)));
  const promised = share(0.3, 0.6);
  const lots = {
    main: addLot(main, share(1, 1.5)),
    fresh: addLot(
      second,
      (depth === "hard" ? oneLoad : share(0.7, 0.9)) + promised,
      fives(90, 115),
    ),
    usual: addLot(second, depth === "easy" ? share(1, 1.5) : oneLoad),
    /** At a depot from which nothing runs today. */
    far: addLot(farDepot, share(0.1, 0.5)),
  };
  addLot(main, share(1, 2), fives(90, 150), otherProduct);

  // Even a spent lot survives this run, so another clinic's shipment never needs rescuing.
  const brief = { departs: 7 * HOUR, arrives: 8 * HOUR, doorMinutes: SPENT_MINUTES };
  const away = addRun({ from: second, to: otherClinic, ...brief });
  const sent = { status: "released", coolant: false, heldUntil: 0 } as const;
  state.shipments.SH1 = { lotId: lots.fresh, doses: promised, runIds: [away], ...sent };

  const goal: Goal = { clinicId, product, doses, dueBy };
  const { sites, roads, runs } = state;
  const sorted = { sites: byId(sites), roads: byId(roads), runs: byId(runs) };
  return {
    ...drawStart(random, { hour: random.int(6, 8) }),
    state: { ...state, ...sorted, lots: byId(state.lots) },
    goal,
    ways,
    lots,
  };
}
