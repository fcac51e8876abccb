import { type Random, sum } from "@detour/core";
import type { SolvableLevel } from "../kit/checklist.ts";
import { byId, idMaker } from "../kit/records.ts";
import { DAY, drawStart, HOUR } from "../kit/times.ts";
import type { Goal, State } from "./state.ts";
import { parcelsFor, SETUP_MINUTES } from "./waves.ts";

const SITES =
  "Ashgrove Birchley Coldwell Denholm Elmstead Foxton Greyfield Holbeck Kingsmead".split(" ");
const PRODUCTS = `desk lamps, bench vices, door closers, cable reels, floor tiles, paint tins,
  wall brackets, water pumps, tool cases, fan heaters`.split(/,\s+/);
const CUSTOMERS = "Barrow Castell Drayton Ellery Finch Garner Hollis Ingram Jessop Kerr".split(" ");
const TRADES = ["Builders", "Interiors", "Hardware", "Marine", "Joinery"];
const CARRIERS = ["Arrowline", "Bluebird", "Cartwright", "Dashpost", "Everhaul"];
const JOBS = ["store replenishment", "web orders", "trade counter", "export pallet", "spare parts"];

/** How long a rush job takes. Each queue can take one in, if it is then put in the right order. */
export const RUSH_MINUTES = 60;
/** How long the urgent job of a queue can wait. No order's line is picked as fast. */
export const SPARE_MINUTES = 20;

export type WarehouseStart = ReturnType<typeof buildWorld>;
export type Floor = WarehouseStart["floors"][number];

/**
 * Two sites that pick, and a store. Each queue holds an urgent job, a short one and a long one.
 * A wave at the back makes the late collection, and one ahead of the long job the early one.
 */
export function buildWorld(random: Random, depth: SolvableLevel, bookingsAllowed: number) {
  const state: State = {
    ...{ sites: {}, docks: {}, lanes: {}, products: {}, bins: {} },
    ...{ orders: {}, jobs: {}, waves: {}, collections: {} },
  };
  const fives = (least: number, most: number) => 5 * random.int(least / 5, most / 5);
  const maker = (prefix: string) => idMaker(random, prefix);
  const [binId, jobId, collectionId, skuId] = [maker("B-"), maker("W-"), maker("C-"), maker("SKU")];
  const dockId = idMaker(random, "D", [1, 30]);
  const names = random.sample(SITES, 3);
  const addSite = (shiftStarts: number | null, shuttleArrives: number, queue: string[]) => {
    const name = names.pop() ?? "";
    const id = name.slice(0, 3).toUpperCase();
    state.sites[id] = { name, shiftStarts, shuttleArrives, queue };
    return id;
  };
  const addDock = (siteId: string) => {
    const id = dockId();
    state.docks[id] = { siteId, open: true };
    return id;
  };
  const addBin = (sku: string, siteId: string, units: number) => {
    const id = binId();
    state.bins[id] = { sku, siteId, units };
    return id;
  };

  const goods = random.sample(PRODUCTS, 3).map((name) => {
    const [sku, unitKg] = [skuId(), random.int(4, 7)];
    state.products[sku] = { name, unitKg };
    return { sku, unitKg, units: random.int(14, 24) };
  });
  const lines = goods.slice(0, 2);
  const waveMinutes = SETUP_MINUTES + sum(lines.map(({ units }) => units));
  const deliverBy = DAY + HOUR * random.int(2, 7);
  const store = addSite(null, 0, []);
  const plenty = (units: number) => units + random.int(0, 15);
  // In a hard task the second line is only at the store, so its wave has to wait for the shuttle.
  const inStore = (line: number) => depth === "hard" && line === 1;

  const floors = [0, 1].map((floor) => {
    const start = 3 * HOUR + 15 * random.int(0, 4);
    const [urgent, short, long] = [fives(30, 45), fives(40, 55), fives(120, 150)];
    const back = start + urgent + short + long + waveMinutes;
    const dues = [start + urgent + SPARE_MINUTES, back + fives(70, 120), back + fives(70, 120)];
    const [first = "", shortJob = "", longJob = ""] = random.sample(JOBS, 3).map((name, at) => {
      const id = jobId();
      state.jobs[id] = { name, minutes: [urgent, short, long][at] ?? 0, due: dues[at] ?? 0 };
      return id;
    });
    const queue = [first, ...random.shuffle([shortJob, longJob])];
    const siteId = addSite(start, start + urgent + fives(15, 35), queue);

    const [carrier = "", rival = ""] = random.sample(CARRIERS, 2);
    const serviceOf = (name: string, small: boolean) => {
      const [lane, maxParcelKg] = [`${name} from ${siteId}`, fives(15, 25)];
      const parcels = lines.map(({ units, unitKg }) => parcelsFor(units, unitKg, maxParcelKg));
      const allowance = small
        ? Math.max(...parcels) + random.int(0, 1)
        : sum(parcels) + random.int(0, 4);
      state.lanes[lane] = { open: true };
      return { carrier: name, dockId: addDock(siteId), lane, maxParcelKg, allowance };
    };
    const addCollection = (service: ReturnType<typeof serviceOf>, from: number, delay = 0) => {
      const id = collectionId();
      const delivers = deliverBy - 30 * random.int(0, 4) + delay;
      state.collections[id] = {
        ...service,
        cutOff: 5 * Math.ceil(from / 5) + fives(0, 5),
        delivers,
      };
      return id;
    };
    const cramped = depth === "medium" && floor === 1;
    const [main, other] = [
      serviceOf(carrier, cramped),
      serviceOf(rival, cramped || depth === "hard"),
    ];
    const earlyEnough = start + urgent + RUSH_MINUTES + waveMinutes;
    // The main carrier calls twice, so that the nearest way out shares the fate of the first choice.
    if (floor === 0) addCollection(main, back);
    addCollection({ ...other, allowance: 40 }, back + HOUR, DAY);
    return {
      ...{ siteId, longJob },
      late: addCollection(main, back),
      early: addCollection(other, depth === "easy" ? back : earlyEnough),
      bins: lines.map(({ sku, units }, line) =>
        addBin(sku, siteId, inStore(line) ? 0 : plenty(units)),
      ),
    };
  });
  const storeBins = goods.map(({ sku, units }, line) =>
    addBin(sku, store, inStore(line) || line === 2 ? plenty(units) : 0),
  );

  const [orderId = "", otherOrder = ""] = [0, 1].map(maker("SO-"));
  const account = idMaker(random, "", [100_000, 999_999]);
  const [family, trades] = [random.pick(CUSTOMERS), random.sample(TRADES, 2)];
  for (const [at, id] of [orderId, otherOrder].entries()) {
    const wanted = goods.slice(at, at + 2).map(({ sku, units }) => [sku, units - 5 * at] as const);
    const customer = `${family} ${trades[at]}`;
    state.orders[id] = {
      customer,
      account: account(),
      lines: Object.fromEntries(wanted),
      bookingsAllowed,
      bookingsMade: 0,
    };
  }

  const goal: Goal = { orderId, deliverBy };
  const storeDock = addDock(store);
  const { sites, bins, orders, collections } = state;
  const sorted = { sites: byId(sites), bins: byId(bins), orders: byId(orders) };
  return {
    ...drawStart(random, { hour: random.int(8, 10) }),
    state: { ...state, ...sorted, collections: byId(collections) },
    ...{ goal, lines, floors },
    store: { siteId: store, dockId: storeDock, bins: storeBins },
    /** Ids for jobs that come in later. */
    laterJobs: [jobId(), jobId()],
  };
}
