import type { Effect } from "@detour/core";
import {
  failureCascade,
  handoffFailure,
  priorityReorder,
  quotaReset,
  routeRestriction,
  siteMismatch,
} from "@detour/injector";
import { toolDowntime } from "../kit/tool-downtime.ts";
import { DISPATCHED, type Family, scenarioOf } from "./blueprint.ts";
import { ASSIGNEE } from "./checks.ts";
import { LOCAL_DRIVE } from "./routes.ts";
import { CALL_OUT_MINUTES, type FieldServiceStart } from "./world.ts";

const TECH = "state.technicians[tech]";
const STORE = "state.parts[parts[0]].at";
const FREE_PARTS = `state.parts.filter(id, state.parts[id].heldFor == null &&
  state.parts[id].type == state.jobs[goal.jobId].partType)`;
const OTHER_STORES = `${FREE_PARTS}.map(id, state.parts[id].at).filter(id, id != ${STORE})`;
const OTHER_RUNNERS = `${OTHER_STORES}.filter(id, state.stores[id].kind == 'runner')`;
const RUNNERS: Family["shapes"] = {
  easy: { supply: "runner", spare: true },
  medium: { supply: "runner" },
  hard: { supply: "runner" },
};

/** The ids of the technicians who could do the new job. */
const crewOf = ({ ways }: FieldServiceStart) =>
  JSON.stringify(ways.map(({ technicianId }) => technicianId));

/** Adds an emergency for each of some technicians, which only their first stop can meet. */
function callOuts(each: string): Effect {
  const technician = "state.technicians[item]";
  const value = `{'customer': 'Emergency call-out', 'skill': ${technician}.skills[0],
    'districtId': ${technician}.districtId, 'minutes': ${CALL_OUT_MINUTES},
    'opens': ${technician}.shiftStart, 'due': ${technician}.shiftStart + ${CALL_OUT_MINUTES + LOCAL_DRIVE},
    'partType': null, 'promisedTo': item, 'purchaseOrder': null}`;
  return { each, insert: "state.jobs['E' + item]", value };
}

const families: Family[] = [
  {
    family: "call-out-first",
    conflict: "T2",
    split: "suite",
    triggers(world, { total, maybe }) {
      const route = "state.technicians[item].route";
      const others = `${crewOf(world)}.filter(id, id != tech)`;
      return priorityReorder({
        cue: DISPATCHED,
        queue: `${TECH}.route`,
        urgent: "'E' + tech",
        notice: maybe(`'The control room has given ' + ${TECH}.name + ' an emergency first.'`),
        also: total
          ? [callOuts(crewOf(world)), { each: others, set: route, to: `['E' + item] + ${route}` }]
          : [callOuts("[tech]")],
      });
    },
  },
  {
    family: "stock-transfer",
    conflict: "S1",
    split: "suite",
    triggers({ remote }, { total, maybe }) {
      const movesTo = `'${remote.storeId}'`;
      return siteMismatch({
        cue: DISPATCHED,
        site: "state.parts[parts[0]].at",
        movesTo,
        notice: maybe("'A stock check has found part ' + parts[0] + ' somewhere else.'"),
        also: total ? [{ each: FREE_PARTS, set: "state.parts[item].at", to: movesTo }] : [],
      });
    },
  },
  {
    family: "depot-outage",
    conflict: "ST2",
    split: "suite",
    shapes: { easy: { supply: "depot", spare: true } },
    triggers({ remote }, { depth, total, maybe }) {
      const neighbour = `[${OTHER_STORES}.filter(id, id != '${remote.storeId}')[0]]`;
      const reached = depth === "medium" ? neighbour : `['${remote.storeId}']`;
      const cascade = failureCascade({
        cue: DISPATCHED,
        sites: `[${STORE}]`,
        up: "state.stores[item].working",
        notice: maybe(`'The stock lockers at ' + state.stores[${STORE}].name + ' have failed.'`),
        spreads: [{ cue: { at: "firedAt + 1" }, sites: total ? OTHER_STORES : reached }],
      });
      const downtime = toolDowntime("plan_collection", "The stock system", "failure_cascade");
      return depth === "medium" ? [...cascade, ...downtime] : cascade;
    },
  },
  {
    family: "late-runner",
    conflict: "ST3",
    split: "suite",
    shapes: RUNNERS,
    triggers(_, { total, maybe }) {
      const by = "150";
      const timesOf = (id: string) => ["opens", "closes"].map((t) => `state.stores[${id}].${t}`);
      const delay = (set: string) => ({ each: OTHER_RUNNERS, set, to: `${set} + ${by}` });
      return handoffFailure({
        cue: DISPATCHED,
        late: { times: timesOf(STORE), by },
        notice: maybe("'The runner with part ' + parts[0] + ' will set out later.'"),
        also: total ? timesOf("item").map(delay) : [],
      });
    },
  },
  {
    family: "rerouted-runner",
    conflict: "ST3",
    split: "train",
    shapes: RUNNERS,
    triggers({ remote }, { total, maybe }) {
      const to = `'${remote.districtId}'`;
      return handoffFailure({
        cue: DISPATCHED,
        elsewhere: { place: `state.stores[${STORE}].districtId`, to },
        notice: maybe("'The hand-over of part ' + parts[0] + ' has a new meeting place.'"),
        also: total ? [{ each: OTHER_RUNNERS, set: "state.stores[item].districtId", to }] : [],
      });
    },
  },
  {
    family: "pay-period",
    conflict: "T3",
    split: "train",
    shapes: { easy: { overtime: true }, medium: { overtime: true, clashesFrom: 3 } },
    triggers: (world, { depth, total, maybe }) =>
      quotaReset({
        cue: DISPATCHED,
        boundary: "firedAt + 1",
        allowance: `${TECH}.overtimeAllowance`,
        to: depth === "easy" && !total ? "30" : "10",
        notice: maybe("'A new pay period has begun, with new overtime allowances.'"),
        also: [
          { set: `${TECH}.overtimeBooked`, to: "0" },
          ...(total
            ? [{ each: crewOf(world), set: "state.technicians[item].overtimeAllowance", to: "10" }]
            : []),
        ],
      }),
  },
  {
    family: "road-closure",
    conflict: "S3",
    split: "train",
    triggers(world, { total, maybe }) {
      const crossesTown = `state.technicians[${ASSIGNEE}].districtId != state.jobs[goal.jobId].districtId`;
      return routeRestriction({
        cue: { ...DISPATCHED, when: `${DISPATCHED.when} && ${crossesTown}` },
        corridors: `${total ? crewOf(world) : "[tech]"}.map(id, state.technicians[id].districtId)`,
        open: "state.districts[item].roadOpen",
        notice: maybe(
          `'The road out of ' + state.districts[${TECH}.districtId].name + ' will be shut tomorrow.'`,
        ),
      });
    },
  },
];

export const scenarios = families.map(scenarioOf);
