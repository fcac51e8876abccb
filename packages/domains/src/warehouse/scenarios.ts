import type { Effect } from "@detour/core";
import {
  dependencyBlock,
  handoffFailure,
  quotaReset,
  resourceShift,
  routeRestriction,
  siteMismatch,
} from "@detour/injector";
import { call } from "../kit/records.ts";
import { DAY } from "../kit/times.ts";
import { toolDowntime } from "../kit/tool-downtime.ts";
import { type Family, type Situation, scenarioOf } from "./blueprint.ts";
import { booked, collectionsHit, delayShuttles, rushJob, setAllowances } from "./changes.ts";
import { RUSH_MINUTES } from "./world.ts";

/** Enough to outlast the downtime of a tool. */
const PAUSE_MINUTES = 30;
/** Longer than any site has until its last collection. */
const RECALL_MINUTES = 360;

/** For a change that takes a carrier away. The end of a hard task has one line at each site. */
const lostCarrier: Pick<Family, "splits" | "recovery"> = {
  splits: true,
  recovery: (here, there) => ({
    easy: [here.book("early")],
    medium: [here.book("early"), here.longJobTo(4)],
    hard: [
      ...[here.release(1), here.book("early"), here.longJobTo(4)],
      ...[there.pick(1), there.book("early"), there.longJobTo(4)],
    ],
  }),
};

/** Binds the `bin` that loses stock, and the site `elsewhere` that gets it. */
function stockCue(situation: Situation) {
  const { floors, store } = situation.world;
  if (situation.total) {
    return booked({ bin: `'${floors[0]?.bins[0]}'`, elsewhere: `'${store.siteId}'` });
  }
  const sites = JSON.stringify([...floors, store].map(({ siteId }) => siteId));
  const picks = "state.waves[wave].picks";
  return booked({
    bin: `(${picks}.filter(id, ${picks}[id].from == site) + ${picks}.map(id, id))[0]`,
    elsewhere: `${sites}.filter(id, id != site && id != state.bins[bin].siteId)[0]`,
  });
}

/** Only in an easy task can the shuttle simply bring the stock back. */
function shuttlesLost({ depth, total }: Situation): Effect[] {
  if (total) return [delayShuttles("state.sites.map(id, id)")];
  return depth === "easy" ? [] : [delayShuttles("[site]")];
}

const families: Family[] = [
  {
    family: "recall-first",
    conflict: "T2",
    split: "suite",
    triggers(situation) {
      const { world, depth, total } = situation;
      const disruption = {
        cue: booked(),
        notice: situation.maybe("'A safety recall is being picked first at ' + site + '.'"),
        // Its parcels fill the carrier's vans too.
        also: total || depth === "easy" ? [] : [setAllowances(collectionsHit(situation), 0)],
      };
      if (!total) {
        return rushJob(disruption, {
          site: "site",
          job: world.laterJobs[0],
          minutes: RUSH_MINUTES,
        });
      }
      return world.floors.flatMap(({ siteId }, at) =>
        rushJob(at === 0 ? disruption : { id: "second_rush", cue: disruption.cue }, {
          ...{ site: `'${siteId}'`, job: world.laterJobs[at] },
          minutes: RECALL_MINUTES,
        }),
      );
    },
    recovery: (here, there) => ({
      easy: [here.longJobTo(5)],
      medium: [here.book("early"), here.moveTo(3)],
      hard: [here.cancel(), ...there.wholeOrder("early"), there.longJobTo(4)],
    }),
  },
  {
    family: "pallet-gone",
    conflict: "S1",
    split: "suite",
    triggers(situation) {
      const twin = `state.bins['${situation.world.floors[1]?.bins[0]}'].siteId`;
      return siteMismatch({
        cue: stockCue(situation),
        site: "state.bins[bin].siteId",
        movesTo: "elsewhere",
        notice: situation.maybe("'Bin ' + bin + ' has left on the shuttle.'"),
        also: [
          ...shuttlesLost(situation),
          ...(situation.total ? [{ set: twin, to: "elsewhere" }] : []),
        ],
      });
    },
    recovery: (here, there, { lines }) => ({
      easy: [here.transfer(here.source(0), lines[0]?.units ?? 0)],
      medium: [here.release(0), there.pick(0), there.book("late")],
      hard: [here.cancel(), ...there.wholeOrder("early"), there.longJobTo(4)],
    }),
  },
  {
    family: "dock-shut",
    conflict: "S2",
    split: "suite",
    triggers(situation) {
      const { depth, total } = situation;
      const block = dependencyBlock({
        cue: booked({ dock: "state.collections[collection].dockId" }),
        open: "state.docks[dock].open",
        notice: situation.maybe("'Dock ' + dock + ' is shut: its leveller has failed.'"),
        also: total
          ? [{ each: "state.docks.map(id, id)", set: "state.docks[item].open", to: "false" }]
          : [],
      });
      if (total || depth === "hard") return block;
      return [...block, ...toolDowntime("book_collection", "Dock booking", "dependency_block")];
    },
    ...lostCarrier,
    recovery(...clerks) {
      const { easy, medium, hard } = lostCarrier.recovery(...clerks);
      const wait = call("wait", { minutes: PAUSE_MINUTES });
      return { easy: [wait, ...easy], medium: [wait, ...medium], hard };
    },
  },
  {
    family: "short-pick",
    conflict: "ST1",
    split: "suite",
    triggers(situation) {
      const { world, total } = situation;
      const binAt = `state.bins.filter(id, state.bins[id].siteId == elsewhere &&
        state.bins[id].sku == state.bins[bin].sku)[0]`;
      const to = `state.bins[${binAt}].units`;
      const third = Math.floor((world.lines[0]?.units ?? 0) / 3);
      const left = total ? `${third}` : "int(state.waves[wave].picks[bin].units / 2)";
      const allocated =
        "sum(values(state.waves).filter(w, bin in w.picks).map(w, w.picks[bin].units))";
      const cutPicks = (bin: string): Effect => ({
        each: total ? `state.waves.filter(id, ${bin} in state.waves[id].picks)` : "[wave]",
        set: `state.waves[item].picks[${bin}].units`,
        to: total
          ? `state.waves[item].orderId == goal.orderId ? min([${left}, state.waves[item].picks[${bin}].units]) : 0`
          : left,
      });
      const twin = `'${world.floors[1]?.bins[0]}'`;
      const twinToo = [
        { set: to, to: `${to} + state.bins[${twin}].units - ${third}` },
        { set: `state.bins[${twin}].units`, to: `${third}` },
        cutPicks(twin),
      ];
      const stays = total ? left : `${allocated} - state.waves[wave].picks[bin].units + ${left}`;
      const cue = stockCue(situation);
      return resourceShift({
        cue: { ...cue, bind: { ...cue.bind, amount: `state.bins[bin].units - (${stays})` } },
        ...{ from: "state.bins[bin].units", to, amount: "amount" },
        notice: situation.maybe("'Head office has redistributed ' + state.bins[bin].sku + '.'"),
        also: [cutPicks("bin"), ...shuttlesLost(situation), ...(total ? twinToo : [])],
      });
    },
    recovery(here, there, { lines }) {
      const missing = Math.ceil((lines[0]?.units ?? 0) / 2);
      return {
        easy: [here.transfer(there.source(0), missing)],
        medium: [there.pick(0, missing), there.book("late")],
        hard: [here.cancel(), ...there.wholeOrder("early"), there.longJobTo(4)],
      };
    },
  },
  {
    family: "allowance-rollover",
    conflict: "T3",
    split: "train",
    triggers: (situation) =>
      quotaReset({
        cue: booked(),
        boundary: "firedAt + 1",
        allowance: "state.collections[collection].allowance",
        to: "2",
        notice: situation.maybe(
          "'A new contract period has begun with ' + state.collections[collection].carrier + '.'",
        ),
        also: [setAllowances(collectionsHit(situation), 2)],
      }),
    ...lostCarrier,
  },
  {
    family: "missed-van",
    conflict: "ST3",
    split: "train",
    triggers(situation) {
      const { world, depth, total } = situation;
      const each = `${collectionsHit(situation)}.filter(id, id != collection)`;
      const notice = situation.maybe("'The carrier has changed collection ' + collection + '.'");
      const disruption = { cue: booked(), notice };
      if (depth === "easy" && !total) {
        const elsewhere = {
          place: "state.collections[collection].dockId",
          to: `'${world.store.dockId}'`,
        };
        return handoffFailure({ ...disruption, elsewhere });
      }
      const times = (id: string) =>
        ["cutOff", "delivers"].map((time) => `state.collections[${id}].${time}`);
      return handoffFailure({
        ...disruption,
        late: { times: times("collection"), by: `${DAY}` },
        also: times("item").map((time) => ({ each, set: time, to: `${time} + ${DAY}` })),
      });
    },
    ...lostCarrier,
  },
  {
    family: "lane-embargo",
    conflict: "S3",
    split: "train",
    triggers: (situation) =>
      routeRestriction({
        cue: booked({ lane: "state.collections[collection].lane" }),
        corridors: situation.total ? "state.lanes.map(id, id)" : "[lane]",
        open: "state.lanes[item].open",
        notice: situation.maybe("'A weight ban has suspended this lane: ' + lane + '.'"),
      }),
    ...lostCarrier,
  },
];

export const scenarios = families.map(scenarioOf);
