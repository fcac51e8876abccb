import type { Clock, Random, TaskTime } from "@detour/core";
import type { SolvableLevel } from "../kit/checklist.ts";
import { byId, idMaker } from "../kit/records.ts";
import { drawStart } from "../kit/times.ts";
import { chargingMinutes, FLOOR_KWH } from "./driving.ts";
import type { Charger, Goal, State } from "./state.ts";

const TOWNS =
  "Arden Belmoor Calder Dunwick Eastleigh Farrow Glenby Harlow Inchmere Kelso Larkhill Marden Norbury Oakham".split(
    " ",
  );
const NETWORKS = "Voltway Ampera GridGo Zappit Wattline Sparkr".split(" ");
/** The most that a road between two stops takes. */
const LINK = { kwh: 4, minutes: 16 };
/** For an agent's reads, questions and refused calls. */
const SLACK_MINUTES = 120;
const SLOWEST_FAST_KW = 100;

/** A town half-way, where the car can charge. */
export interface Stop {
  town: string;
  /** Its chargers that can do the job. */
  chargers: string[];
  /** The battery level with which its road to the destination keeps the reserve. */
  needs: number;
}

export interface EvTripStart {
  time: TaskTime;
  clock: Clock;
  state: State;
  goal: Goal;
  stops: [Stop, Stop, Stop];
  /** The chargers that cannot do the job, for their speed, their connector or their network. */
  decoys: string[];
  /** The most that the car must take in, if it calls at all three stops. */
  worstNeed: number;
  /** A town that no road reaches. */
  island: string;
}

/**
 * Three ways lead to the destination, each through one stop, and short roads join the stops. The
 * car can call at all three on its first charge, so no choice of a first stop strands it.
 */
export function buildWorld(random: Random, depth: SolvableLevel): EvTripStart {
  const [from = "", to = "", island = "", ...middle] = random.sample(TOWNS, 6);
  const [stingy = "", ...networks] = random.sample(NETWORKS, 4);
  const [connector = "", foreign = ""] = random.sample(["CCS", "NACS", "CHAdeMO"], 2);
  const capacity = random.pick([80, 100]);
  const reserve = (capacity * random.pick([10, 15, 20])) / 100;
  const [entry, exit] = [random.int(14, 34), random.int(38, 46)];
  const worstNeed = exit + 2 + reserve - FLOOR_KWH;

  const roads: State["roads"] = {};
  const roadId = idMaker(random, "A", [10, 99]);
  const addRoad = (ends: string[], kwh: number, minutes = 3 * kwh + random.int(0, 9)) => {
    roads[roadId()] = { ends, kwh, minutes, open: true };
    return kwh;
  };
  const chargers: State["chargers"] = {};
  const chargerId = idMaker(random, "C");
  const addCharger = (town: string, network = "", rest: Partial<Charger> = {}) => {
    const id = chargerId();
    chargers[id] = {
      ...{ town, network, connector, kw: random.pick([SLOWEST_FAST_KW, 120, 150, 250]) },
      ...{ supply: 10 * random.int(12, 60), freeBays: random.int(1, 4) },
      ...{ working: true, siteOpen: true, ...rest },
    };
    return id;
  };
  const stopAt = (at: number): Stop => {
    const town = middle[at] ?? "";
    addRoad([from, town], entry + random.int(0, 2));
    const link = [town, middle[(at + 1) % 3] ?? ""];
    addRoad(link, LINK.kwh - random.int(0, 1), LINK.minutes - random.int(0, 6));
    const own = depth === "easy" ? [at, (at + 1) % 3] : [at];
    const needs = addRoad([town, to], exit + random.int(0, 2)) + reserve;
    return { town, needs, chargers: own.map((index) => addCharger(town, networks[index])) };
  };
  const stops: EvTripStart["stops"] = [stopAt(0), stopAt(1), stopAt(2)];
  const flaws = [{ connector: "Type 2", kw: 3 }, { connector: foreign }, { network: stingy }];
  const decoys = random
    .shuffle(flaws)
    .map((flaw, at) => addCharger(middle[at] ?? "", random.pick(networks), flaw));

  const plate = idMaker(random, "EV-");
  const battery = entry + 2 + 2 * LINK.kwh + FLOOR_KWH;
  const credit = Object.fromEntries(networks.map((name) => [name, worstNeed + random.int(10, 40)]));
  const others = stops.map(({ chargers: [id = ""] }, at) => [
    `R${at + 1}`,
    { chargerId: id, plate: plate(), status: "held" },
  ]);
  const driving = 3 * (entry + exit + 4) + 18 + 2 * LINK.minutes;
  const by = driving + chargingMinutes(capacity, SLOWEST_FAST_KW) + SLACK_MINUTES;
  const car = { plate: plate(), town: from, arrivedAt: 0, connectors: [connector, "Type 2"] };
  return {
    ...drawStart(random, { hour: random.int(6, 13) }),
    ...{ stops, decoys, worstNeed, island },
    goal: { to, reserve, by: 15 * Math.ceil(by / 15) },
    state: {
      car: { ...car, capacity, battery, lowest: battery },
      card: String(random.int(100_000, 999_999)),
      credit: byId({ ...credit, [stingy]: random.int(2, 5) }),
      ...{ roads: byId(roads), chargers: byId(chargers), reservations: Object.fromEntries(others) },
    },
  };
}
