import { type Clock, type Random, sum, type TaskTime } from "@detour/core";
import type { SolvableLevel } from "../kit/checklist.ts";
import { byId, idMaker } from "../kit/records.ts";
import { drawStart, HOUR } from "../kit/times.ts";
import { OUTLET_DROP } from "./hydraulics.ts";
import type { Goal, Pipe, State } from "./state.ts";

const FARMS = "Ashcombe Brookside Coldharbour Dunmore Elmstead Foxley Greystone".split(" ");
const PLOTS = "North South East West Top Low Long Mill".split(" ");
const CROPS = {
  sprinkler: ["Lucerne", "Maize", "Pasture", "Potatoes", "Barley"],
  drip: ["Orchard", "Vineyard", "Olives", "Melons", "Berries"],
};
const SITES = { well: "Well house", reservoir: "Dam wall", canal: "Canal intake" };
export const MANIFOLD = "Yard manifold";
const HEADER = "Field header";
/** What the bypass loses beyond the main: too much for sprinklers, and less than a booster adds. */
const BYPASS_LOSS = 60;
const FIELD_COUNTS = { easy: 1, medium: 2, hard: 3 };
/** What a hard task allows beyond watering its fields in turn: less than half of its long watering. */
const HARD_SLACK_MINUTES = 165;

export interface IrrigationStart {
  time: TaskTime;
  clock: Clock;
  state: State;
  goal: Goal;
  /** The source that can do the whole job with the valves as they are. */
  primary: string;
  /** The two other sources, with quotas that between them can do it too. */
  spares: Record<string, number>;
  main: string;
  bypass: string;
  /** A farm that is not on the canal's rota. */
  outsider: string;
}

/** With `onCanal`, the spare sources start with next to nothing, so that the canal must be used. */
export function buildWorld(
  random: Random,
  depth: SolvableLevel,
  onCanal: boolean,
): IrrigationStart {
  const [farm = "", ahead = "", behind = "", outsider = ""] = random.sample(FARMS, 4);
  const pipes: State["pipes"] = {};
  const pipeId = idMaker(random, "P", [10, 99]);
  const addPipe = (from: string, to: string, loss: number, rest: Partial<Pipe> = {}) => {
    const id = pipeId();
    pipes[id] = { from, to, loss, owner: farm, valveOpen: true, inService: true, turned: false };
    Object.assign(pipes[id], rest);
    return id;
  };
  const atHeader = 5 * random.int(56, 80);
  const mainLoss = 5 * random.int(4, 9);
  const main = addPipe(MANIFOLD, HEADER, mainLoss);
  const bypass = addPipe(MANIFOLD, HEADER, mainLoss + BYPASS_LOSS, { valveOpen: false });
  addPipe(MANIFOLD, HEADER, mainLoss + 5, { valveOpen: false, owner: behind });

  const fields: State["fields"] = {};
  const needs: Goal["needs"] = {};
  const fieldId = idMaker(random, "F", [10, 99]);
  const count = FIELD_COUNTS[depth];
  let inTurn = 0;
  const systems = random.shuffle(["sprinkler", "drip"] as const);
  for (const [at, plot] of random.sample(PLOTS, count + 1).entries()) {
    const [id, loss, flow] = [fieldId(), 5 * random.int(1, 8), random.int(2, 5)];
    const system = systems[at] ?? "sprinkler";
    const [under, over] =
      system === "drip" ? [5 * random.int(24, 30), 15] : [5 * random.int(5, 9), 120];
    const owner = at === count && random.chance(0.5) ? behind : farm;
    addPipe(HEADER, id, loss, { owner });
    fields[id] = {
      ...{ name: `${plot} ${random.pick(CROPS[system])}`, owner, system, flow },
      ...{ minPressure: atHeader - loss - under, maxPressure: atHeader - loss + over },
      ...{ received: 0, wateredUntil: 0, damaged: false },
    };
    if (at >= count) continue;
    const [short, long] = [random.int(5, 6), random.int(82, 94)];
    const minutes = 5 * (depth !== "hard" ? random.int(6, 12) : at < count - 1 ? short : long);
    needs[id] = flow * minutes;
    inTurn += minutes;
  }

  const total = sum(Object.values(needs));
  const share = (least: number, most: number) =>
    5 * Math.ceil((total * random.int(least, most)) / 500);
  const splits = depth === "hard" || (depth === "medium" && random.chance(0.5));
  const others = random.shuffle(["well", "reservoir"] as const);
  const kinds = onCanal
    ? (["canal", ...others] as const)
    : random.shuffle(["canal", ...others] as const);
  const sources: State["sources"] = {};
  const spares: IrrigationStart["spares"] = {};
  const sourceId = idMaker(random, "S", [10, 99]);
  for (const [at, kind] of kinds.entries()) {
    const [id, loss, site] = [sourceId(), 5 * random.int(2, 9), SITES[kind]];
    const valveOpen = at === 0 || depth === "easy" || (depth === "medium" && splits);
    addPipe(site, MANIFOLD, loss, { valveOpen });
    const spare = splits ? share(52, 62) : at === 1 ? share(100, 115) : share(15, 40);
    if (at > 0) spares[id] = spare;
    const quota = at === 0 ? share(120, 160) : onCanal ? 5 * random.int(0, 2) : spare;
    const head = atHeader + OUTLET_DROP + loss + mainLoss + 5 * random.int(0, 2);
    sources[id] = { kind, site, head, booster: false, pumpWorking: true, quota };
  }

  const minutes = { [ahead]: 3 * HOUR, [farm]: 15 * HOUR, [behind]: 8 * HOUR, [outsider]: 0 };
  const startsAt = 15 * random.int(-2, 3) - 3 * HOUR;
  const sites = [...Object.values(SITES), MANIFOLD, HEADER].map((site) => [site, { open: true }]);
  const state = {
    ...{ farm, sites: Object.fromEntries(sites), waterings: {} },
    ...{ sources: byId(sources), pipes: byId(pipes), fields: byId(fields) },
    canal: {
      startsAt,
      rota: [ahead, farm, behind],
      minutes,
      districtReserve: 100 * random.int(20, 90),
    },
  };
  const tight = Math.max(0, startsAt + 3 * HOUR) + inTurn + HARD_SLACK_MINUTES;
  return {
    ...drawStart(random, { hour: random.int(5, 8) }),
    ...{ state, spares, main, bypass, outsider, primary: Object.keys(sources)[0] ?? "" },
    goal: { needs, by: 15 * (depth === "hard" ? Math.ceil(tight / 15) : random.int(42, 52)) },
  };
}
