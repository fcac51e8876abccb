import type { Effect } from "@detour/core";
import {
  handoffFailure,
  priorityReorder,
  quotaReset,
  resourceShift,
  routeRestriction,
  siteMismatch,
  windowExpiry,
} from "@detour/injector";
import { call } from "../kit/records.ts";
import { toolDowntime } from "../kit/tool-downtime.ts";
import { type Family, longJob, type Scene, scenarioOf } from "./blueprint.ts";

const isMild = ({ depth, total }: Scene) => depth === "easy" && !total;
const modelsOf = (lots: string) => `${lots}.map(id, state.lots[id].model)`;

/** In an impossible task, the same befalls every lot that could have seated the group. */
const everywhere = ({ total, seating }: Scene, field: string, to: string): Effect[] =>
  total ? [{ each: seating, set: `state.lots[item].${field}`, to }] : [];

/** Ends the records of the chosen lot that have the given status, but not another team's R1. */
const expire = (records: string, status: string): Effect => ({
  each: `${records}.filter(id, ${records}[id].lotId == lot && ${records}[id].status == '${status}' &&
    id != 'R1')`,
  set: `${records}[item].status`,
  to: "'expired'",
});

const families: Family[] = [
  {
    family: "stale-quote",
    conflict: "T1",
    split: "suite",
    early: true,
    triggers(scene) {
      const { chosen, total, seating, maybe } = scene;
      const repriced = total ? seating : isMild(scene) ? "[]" : "[lot]";
      const rate = "state.lots[item].rate";
      return windowExpiry({
        cue: { ...chosen, after: ["request_quote", "amend_rental"] },
        minutes: "1",
        notice: maybe("'The price offered for lot ' + lot + ' has run out.'"),
        lapse: [
          expire("state.quotes", "open"),
          expire("state.rentals", "booked"),
          { each: repriced, set: rate, to: "goal.budget - 60" },
        ],
      });
    },
  },
  {
    family: "contract-period",
    conflict: "T3",
    split: "suite",
    triggers: ({ chosen, total, seating, maybe }) =>
      quotaReset({
        cue: chosen,
        boundary: "firedAt + 1",
        allowance: "state.allowance[model]",
        to: "0",
        notice: maybe("'A new contract period has begun, with new allowances.'"),
        also: total ? [{ each: modelsOf(seating), set: "state.allowance[item]", to: "0" }] : [],
      }),
  },
  {
    family: "wrong-branch",
    conflict: "S1",
    split: "suite",
    mend: ({ goal }) => call("order_shuttle", { rentalId: "R3", to: goal.pickup }),
    triggers: (scene) =>
      siteMismatch({
        cue: scene.chosen,
        site: "state.lots[lot].branch",
        movesTo: isMild(scene) ? `'${scene.world.near}'` : "goal.returnTo",
        notice: scene.maybe("'The last hirer has left lot ' + lot + ' at another branch.'"),
        also: everywhere(scene, "branch", "goal.returnTo"),
      }),
  },
  {
    family: "festival-demand",
    conflict: "ST1",
    split: "suite",
    triggers: (scene) =>
      resourceShift({
        cue: scene.chosen,
        landsAt: "firedAt + 1",
        from: "state.lots[lot].units",
        to: `state.lots.${scene.world.lots.faraway}.units`,
        notice: scene.maybe("'Vehicles have been sent to ' + goal.returnTo + ' for a festival.'"),
        also: everywhere(scene, "units", "0"),
      }),
  },
  {
    family: "zone-ban",
    conflict: "S3",
    split: "train",
    triggers({ chosen, depth, total, seating, maybe }) {
      const ban = routeRestriction({
        cue: chosen,
        corridors: total ? modelsOf(seating) : "[model]",
        open: "state.zones[goal.zone][item]",
        notice: maybe("'The rules for entering ' + goal.zone + ' have changed.'"),
      });
      if (total || depth !== "medium") return ban;
      return [...ban, ...toolDowntime("order_shuttle", "The shuttle desk", "route_restriction")];
    },
  },
  {
    family: "late-driver",
    conflict: "ST3",
    split: "train",
    mend: ({ lots, drivers }) =>
      call("amend_rental", { rentalId: "R3", lotId: lots.bus, driverId: drivers[1] }),
    triggers({ world, chosen, total, maybe }) {
      const drivers = total ? world.drivers.map((id) => `'${id}'`) : ["driver"];
      return handoffFailure({
        cue: { ...chosen, bind: { ...chosen.bind, driver: "result.driverId" } },
        late: { times: drivers.map((id) => `state.drivers[${id}].freeFrom`), by: "goal.by + 150" },
        notice: maybe("state.drivers[driver].name + ' has been held up on another job.'"),
      });
    },
  },
  {
    family: "valet-backlog",
    conflict: "T2",
    split: "train",
    mend: () => call("rush_cleaning", { rentalId: "R3" }),
    triggers(scene) {
      const { world, chosen, total, maybe } = scene;
      const [job, otherJob] = world.jobs;
      const branch = total ? "goal.pickup" : "state.lots[lot].branch";
      const nearQueue = `state.branches.${world.near}.queue`;
      const nearToo = [
        longJob(otherJob, true),
        { set: nearQueue, to: `['${otherJob}'] + ${nearQueue}` },
      ];
      return priorityReorder({
        cue: chosen,
        queue: `state.branches[${branch}].queue`,
        urgent: `'${job}'`,
        notice: maybe(
          `'An urgent job has gone to the front of the cleaning queue at ' + ${branch} + '.'`,
        ),
        also: [longJob(job, !isMild(scene)), ...(total ? nearToo : [])],
      });
    },
  },
];

export const scenarios = families.map(scenarioOf);
