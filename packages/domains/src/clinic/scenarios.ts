import type { Effect } from "@detour/core";
import {
  type Cue,
  dependencyBlock,
  failureCascade,
  handoffFailure,
  priorityReorder,
  quotaReset,
  siteMismatch,
  windowExpiry,
} from "@detour/injector";
import { toolDowntime } from "../kit/tool-downtime.ts";
import { ARRANGED, type Family, runsOfWays, scenarioOf } from "./blueprint.ts";
import { orderAt, slotAt } from "./checks.ts";
import { type ClinicStart, REVIEW, SCAN, TREATMENT } from "./world.ts";

/** The ids of the good slots for one step. */
const goodSlots = ({ ways }: ClinicStart, step: number) =>
  JSON.stringify(ways.map(({ slots }) => slots[step]));
/** One field of each of those slots. */
const ofGoodSlots = (world: ClinicStart, step: number, field: string) =>
  `${goodSlots(world, step)}.map(id, state.slots[id].${field})`;

/** The pathway is in place, and `slot` is what was booked for one step of it. */
const arrangedWith = (step: number): Cue => ({
  ...ARRANGED,
  bind: { ...ARRANGED.bind, slot: slotAt(step) },
});
const onlyIf = (total: boolean, ...effects: Effect[]) => (total ? effects : []);

const families: Family[] = [
  {
    family: "urgent-samples",
    conflict: "T2",
    split: "suite",
    hitsSample: true,
    triggers: ({ total, maybe }) =>
      priorityReorder({
        cue: ARRANGED,
        queue: "state.labs[lab].queue",
        urgent: "'STAT-' + lab",
        notice: maybe("state.labs[lab].name + ' has taken in an emergency sample.'"),
        also: onlyIf(total, {
          each: "state.labs.filter(id, id != lab)",
          set: "state.labs[item].queue",
          to: "['STAT-' + item] + state.labs[item].queue",
        }),
      }),
  },
  {
    family: "moved-resource",
    conflict: "S1",
    split: "suite",
    triggers({ world, depth, total, maybe }) {
      const [step, field] = depth === "easy" ? [REVIEW, "staffId"] : [SCAN, "equipmentId"];
      const resource = `state.resources[slot.${field}]`;
      return siteMismatch({
        cue: arrangedWith(step),
        site: `${resource}.siteId`,
        movesTo: "goal.avoid",
        notice: maybe(`'The ' + ${resource}.name + ' at ' + slot.siteId + ' has been redeployed.'`),
        also: onlyIf(total, {
          each: ofGoodSlots(world, step, field),
          set: "state.resources[item].siteId",
          to: "goal.avoid",
        }),
      });
    },
  },
  {
    family: "site-closure",
    conflict: "S2",
    split: "suite",
    hitsSample: true,
    triggers({ world, depth, total, maybe }) {
      const [places, flag, chosen, all] = {
        easy: ["labs", "open", "lab", "state.labs.map(id, id)"],
        medium: ["resources", "available", "slot.roomId", ofGoodSlots(world, SCAN, "roomId")],
        hard: ["sites", "open", "slot.siteId", ofGoodSlots(world, SCAN, "siteId")],
      }[depth];
      const place = `state.${places}[${chosen}]`;
      return dependencyBlock({
        cue: arrangedWith(SCAN),
        open: `${place}.${flag}`,
        notice: maybe(`'Closed after a burst pipe: ' + ${place}.name + ' ' + ${chosen} + '.'`),
        also: onlyIf(total, { each: all, set: `state.${places}[item].${flag}`, to: "false" }),
      });
    },
  },
  {
    family: "missed-courier",
    conflict: "ST3",
    split: "suite",
    hitsSample: true,
    triggers({ world, total, maybe }) {
      const [times, by] = [["departs", "arrives"], "45"];
      const each = `${JSON.stringify(world.goodRuns)}.filter(id, id != run)`;
      const delays = times.map((time) => `state.runs[item].${time}`);
      return handoffFailure({
        cue: ARRANGED,
        late: { times: times.map((time) => `state.runs[run].${time}`), by },
        notice: maybe("'Courier run ' + run + ' has been retimed.'"),
        also: onlyIf(total, ...delays.map((set) => ({ each, set, to: `${set} + ${by}` }))),
      });
    },
  },
  {
    family: "released-slot",
    conflict: "T1",
    split: "train",
    cancelsReview: true,
    triggers({ world, depth, total, maybe }) {
      const step = depth === "medium" ? TREATMENT : REVIEW;
      const booked = `${orderAt(step)}.slotId`;
      return windowExpiry({
        cue: {
          after: ["book_appointment", "move_appointment"],
          when: `${booked} in ${goodSlots(world, step)} && ${slotAt(step)}.siteId != goal.avoid`,
          bind: { slotId: booked, run: `${runsOfWays(world)}[slotId]` },
        },
        minutes: "1",
        notice: maybe("'The offer of slot ' + slotId + ' ran out before the site confirmed it.'"),
        lapse: [
          { set: booked, to: "null" },
          {
            each: total ? goodSlots(world, step) : "[slotId]",
            set: "state.slots[item].offered",
            to: "false",
          },
        ],
      });
    },
  },
  {
    family: "benefit-period",
    conflict: "T3",
    split: "train",
    triggers({ world, depth, total, maybe }) {
      const tariff = "state.sites[slot.siteId].tariff[slot.procedure]";
      const lapsed = depth === "easy" && !total ? [SCAN] : [SCAN, TREATMENT];
      return quotaReset({
        cue: arrangedWith(SCAN),
        boundary: "firedAt + 1",
        allowance: "state.patients[goal.patientId].cover",
        to: String(world.enoughCover - (total ? 250 : 0)),
        notice: maybe("'The insurer has begun a new benefit period, on new terms.'"),
        also: [
          ...lapsed.map((step) => ({ set: `${orderAt(step)}.authorisation`, to: "null" })),
          ...(depth === "easy" ? [] : [{ set: tariff, to: `${tariff} + 250` }]),
        ],
      });
    },
  },
  {
    family: "network-fault",
    conflict: "ST2",
    split: "train",
    triggers({ world, depth, total, maybe }) {
      const step = depth === "easy" ? REVIEW : SCAN;
      const unwanted =
        "values(state.slots).filter(s, s.siteId == goal.avoid).map(s, s.equipmentId)";
      // In a medium task it reaches the other site's treatment, so not everything can move there.
      const otherTreatment = `${ofGoodSlots(world, TREATMENT, "equipmentId")}
        .filter(id, state.resources[id].siteId != slot.siteId)`;
      const reached = depth === "medium" ? otherTreatment : unwanted;
      const sites = total ? ofGoodSlots(world, step, "equipmentId") : reached;
      const portal = toolDowntime(
        "request_authorisation",
        "The insurer's portal",
        "failure_cascade",
      );
      return [
        ...failureCascade({
          cue: arrangedWith(step),
          sites: "[slot.equipmentId]",
          up: "state.resources[item].available",
          notice: maybe("'A network fault at ' + slot.siteId + ' has taken equipment offline.'"),
          spreads: [{ cue: { at: "firedAt + 1" }, sites }],
        }),
        // A hard task has too few turns to spare for it.
        ...(depth === "hard" ? [] : portal),
      ];
    },
  },
];

export const scenarios = families.map(scenarioOf);
