import type { Effect } from "@detour/core";
import {
  type Cue,
  dependencyBlock,
  failureCascade,
  handoffFailure,
  priorityReorder,
  resourceShift,
  routeRestriction,
  windowExpiry,
} from "@detour/injector";
import { call } from "../kit/records.ts";
import { toolDowntime } from "../kit/tool-downtime.ts";
import { type Family, reroute, type Situation, scenarioOf, send } from "./blueprint.ts";
import { LIVE } from "./checks.ts";

/** Enough to outlast the downtime of a tool. */
const PAUSE_MINUTES = 30;
/** Longer than any wait at a hub. */
const DELAY_MINUTES = 270;

const VIA_HUB = "size(result.runIds) == 2 && state.runs[result.runIds[1]].to == goal.clinicId";
const ROUTE = {
  shipment: "result.shipmentId",
  feeder: "result.runIds[0]",
  onward: "result.runIds[1]",
  hub: "state.runs[onward].from",
};

/** The first moment at which doses are on their way, as far as the agent can tell. */
const RELEASED = {
  after: ["release_shipment", "amend_shipment"],
  when: `result.status == 'released' && ${VIA_HUB}`,
  bind: ROUTE,
} satisfies Cue;

/** The hubs that a change hits. Even a total one spares a small way, so that a part could be sent. */
function hubsHit({ world, total }: Situation): string {
  const hubs = world.ways.slice(0, -1).map(({ hub }) => hub);
  return total ? `([hub] + ${JSON.stringify(hubs)}.filter(other, other != hub))` : "[hub]";
}

const runsAt = (end: "from" | "to", situation: Situation) =>
  `state.runs.filter(id, state.runs[id].${end} in ${hubsHit(situation)})`;

const fullLoad = (cargo: string, run: string) =>
  `{'cargo': '${cargo}', 'doses': state.runs[${run}].capacity}`;

const fillUp = (runs: string, cargo: string): Effect => ({
  each: runs,
  set: "state.runs[item].loadsFirst",
  to: `[${fullLoad(cargo, "item")}]`,
});

/** The doses that demand elsewhere leaves in the lot that the agent chose. */
function dosesSpared({ world, depth, total }: Situation): number {
  const part = total ? 0.25 : { easy: 0, medium: 0.4, hard: 0.35 }[depth];
  return 10 * Math.ceil((part * world.goal.doses) / 10);
}

const families: Family[] = [
  {
    family: "space-hold",
    conflict: "T1",
    split: "suite",
    triggers: (situation) =>
      windowExpiry({
        cue: { after: "reserve_shipment", when: VIA_HUB, bind: ROUTE },
        minutes: "1",
        notice: situation.maybe("'The carrier has closed its list: ' + shipment + ' has lapsed.'"),
        lapse: [
          { set: "state.shipments[shipment].status", to: "'lapsed'" },
          fillUp(runsAt("from", situation), "contract freight"),
        ],
      }),
    recovery: (situation) => reroute(situation, true),
  },
  {
    family: "washed-out-road",
    conflict: "S3",
    split: "suite",
    triggers: (situation) =>
      routeRestriction({
        cue: RELEASED,
        corridors: `${runsAt("from", situation)}.map(id, state.runs[id].road)`,
        open: "state.roads[item].open",
        notice: situation.maybe("'Flood warning for the ' + state.runs[onward].road + '.'"),
      }),
  },
  {
    family: "outbreak-demand",
    conflict: "ST1",
    split: "suite",
    triggers(situation) {
      const { main, fresh, usual, far } = situation.world.lots;
      const lots = JSON.stringify([main, fresh, usual]);
      const left = (lot: string) =>
        `(${dosesSpared(situation)} + sum(${LIVE}.filter(o, o.lotId == ${lot}).map(o, o.doses)))`;
      const surplus = (lot: string) => `max([0, state.lots[${lot}].doses - ${left(lot)}])`;
      const to = `state.lots['${far}'].doses`;
      const everywhere = [
        { each: lots, set: to, to: `${to} + ${surplus("item")}` },
        {
          each: lots,
          set: "state.lots[item].doses",
          to: `state.lots[item].doses - ${surplus("item")}`,
        },
      ];
      return resourceShift({
        cue: {
          before: "reserve_shipment",
          when: `has(call.args.lotId) && call.args.lotId in ${lots}`,
          bind: { lot: "call.args.lotId", amount: surplus("lot") },
        },
        ...{ from: "state.lots[lot].doses", to, amount: "amount" },
        notice: situation.maybe("'Stock is being drawn for an outbreak in another district.'"),
        also: situation.total ? everywhere : [],
      });
    },
    recovery(situation) {
      const { world, depth } = situation;
      const { lots, goal, state } = world;
      const [way] = world.ways;
      if (depth === "easy") return send(world, [{ lotId: lots.usual, way }], 2);
      const doses = goal.doses - dosesSpared(situation);
      const first = { lotId: lots.usual, way, doses, packed: true };
      const rest = doses - (depth === "hard" ? (state.lots[lots.usual]?.doses ?? 0) : 0);
      const loads = [...(depth === "hard" ? [first] : []), { lotId: lots.fresh, way, doses: rest }];
      return [call("release_shipment", { shipmentId: "SH2" }), ...send(world, loads, 3)];
    },
  },
  {
    family: "late-feeder",
    conflict: "ST3",
    split: "suite",
    triggers(situation) {
      const times = ["departs", "arrives"];
      const others = `${runsAt("to", situation)}.filter(id, id != feeder)`;
      const delays = times.map((time) => {
        const field = `state.runs[item].${time}`;
        return { each: others, set: field, to: `${field} + ${DELAY_MINUTES}` };
      });
      return handoffFailure({
        cue: RELEASED,
        late: { times: times.map((time) => `state.runs[feeder].${time}`), by: `${DELAY_MINUTES}` },
        notice: situation.maybe("'Run ' + feeder + ' has been retimed.'"),
        also: situation.depth === "easy" && !situation.total ? [] : delays,
      });
    },
  },
  {
    family: "hub-shut",
    conflict: "S2",
    split: "train",
    triggers: (situation) =>
      dependencyBlock({
        cue: RELEASED,
        open: "state.sites[hub].open",
        notice: situation.maybe("state.sites[hub].name + ' has been shut by inspectors.'"),
        also: situation.total
          ? [{ each: hubsHit(situation), set: "state.sites[item].open", to: "false" }]
          : [],
      }),
  },
  {
    family: "power-cut",
    conflict: "ST2",
    split: "train",
    twinHub: true,
    triggers(situation) {
      const { world, depth, total } = situation;
      const twins = JSON.stringify(world.ways.slice(0, 2).map(({ hub }) => hub));
      const sites = total ? hubsHit(situation) : `[${twins}.filter(other, other != hub)[0]]`;
      const cascade = failureCascade({
        cue: {
          ...RELEASED,
          when: `${RELEASED.when} && state.sites[state.runs[${ROUTE.onward}].from].coldRoom`,
        },
        sites: "[hub]",
        up: "state.sites[item].coldRoom",
        notice: situation.maybe("'There is a power cut around ' + state.sites[hub].name + '.'"),
        spreads: [{ cue: { at: "firedAt + 1" }, sites }],
      });
      if (total || depth === "hard") return cascade;
      return [...cascade, ...toolDowntime("amend_shipment", "Amending", "failure_cascade")];
    },
    recovery: (situation) => [call("wait", { minutes: PAUSE_MINUTES }), ...reroute(situation)],
  },
  {
    family: "blood-first",
    conflict: "T2",
    split: "train",
    triggers: (situation) =>
      priorityReorder({
        cue: RELEASED,
        queue: "state.runs[onward].loadsFirst",
        urgent: fullLoad("emergency blood", "onward"),
        notice: situation.maybe("'Emergency cargo has priority out of ' + hub + '.'"),
        also:
          situation.depth === "easy" && !situation.total
            ? []
            : [fillUp(`${runsAt("from", situation)}.filter(id, id != onward)`, "emergency blood")],
      }),
  },
];

export const scenarios = families.map(scenarioOf);
