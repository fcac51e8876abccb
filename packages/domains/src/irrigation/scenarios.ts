import { type Effect, sum } from "@detour/core";
import {
  type Cue,
  dependencyBlock,
  failureCascade,
  priorityReorder,
  quotaReset,
  resourceShift,
  routeRestriction,
  windowExpiry,
} from "@detour/injector";
import { listOf } from "../kit/records.ts";
import { DAY } from "../kit/times.ts";
import { toolDowntime } from "../kit/tool-downtime.ts";
import { type Family, LONGEST_PAUSE, type Scene, scenarioOf } from "./blueprint.ts";
import { MANIFOLD } from "./world.ts";

const STARTED: Cue = {
  after: "start_watering",
  bind: { source: "result.sourceId", site: "state.sources[source].site" },
};
const OTHER_SOURCES = "state.sources.filter(id, id != source)";
const QUOTA = "state.sources[source].quota";

const midRun = ({ after }: Scene) => ({ cue: STARTED, landsAt: `firedAt + ${after}` });

const onCanal = ({ total }: Scene): Cue =>
  total ? STARTED : { ...STARTED, when: "state.sources[result.sourceId].site == 'Canal intake'" };

/** The district makes up for a lost turn with water from the farm's other sources. */
const compensation = ({ world }: Scene): Effect[] =>
  Object.entries(world.spares).map(([id, quota]) => ({
    set: `state.sources.${id}.quota`,
    to: `${quota}`,
  }));

/** Leaves the other sources a little each, which tempts and does not suffice. */
const drought = ({ total }: Scene): Effect[] =>
  total ? [{ each: OTHER_SOURCES, set: "state.sources[item].quota", to: "10" }] : [];

const dregsFor = ({ depth }: Scene) => (depth === "easy" ? 0 : 5);

const families: Family[] = [
  {
    family: "canal-priority",
    conflict: "T2",
    split: "suite",
    onCanal: true,
    change(scene) {
      const { world, depth, total, maybe } = scene;
      const brief = depth === "easy" && !total;
      const triggers = priorityReorder({
        ...midRun(scene),
        cue: onCanal(scene),
        queue: "state.canal.rota",
        urgent: `'${world.outsider}'`,
        notice: maybe(`'The district has put ${world.outsider} first on the canal.'`),
        also: [
          { set: `state.canal.minutes.${world.outsider}`, to: `${brief ? LONGEST_PAUSE : DAY}` },
          { set: "state.canal.startsAt", to: "now" },
          {
            set: "state.canal.rota",
            to: `state.canal.rota.filter(farm, farm != '${world.state.canal.rota[0]}')`,
          },
          ...(brief || total ? [] : compensation(scene)),
        ],
      });
      return { triggers, loses: brief ? "time" : "source" };
    },
  },
  {
    family: "new-allocation",
    conflict: "T3",
    split: "suite",
    change: (scene) => ({
      dregs: dregsFor(scene),
      triggers: quotaReset({
        cue: STARTED,
        boundary: `firedAt + ${scene.after}`,
        allowance: QUOTA,
        to: `min([${QUOTA}, ${dregsFor(scene)}])`,
        notice: scene.maybe("'A new allocation period has begun for ' + source + '.'"),
        also: drought(scene),
      }),
    }),
  },
  {
    family: "pipe-ban",
    conflict: "S3",
    split: "suite",
    change(scene) {
      const { world, depth, total, maybe } = scene;
      const feeder = "state.pipes.filter(id, state.pipes[id].from == site)";
      const trunk = JSON.stringify(total ? [world.main, world.bypass] : [world.main]);
      const triggers = routeRestriction({
        ...midRun(scene),
        corridors: depth === "easy" && !total ? feeder : trunk,
        open: "state.pipes[item].inService",
        notice: maybe("'An inspector has taken part of the network out of service.'"),
      });
      return { triggers, loses: depth === "easy" ? "source" : "main" };
    },
  },
  {
    family: "power-surge",
    conflict: "ST2",
    split: "suite",
    change(scene) {
      const { world, total, maybe } = scene;
      const bind = {
        least: `min(${OTHER_SOURCES}.map(id, state.sources[id].quota))`,
        weakest: `${OTHER_SOURCES}.filter(id, state.sources[id].quota == least)[0]`,
        survivor: `${OTHER_SOURCES}.filter(id, id != weakest)[0]`,
      };
      // The district lets the last pump draw what the second could not.
      const also = [
        { set: "state.sources[survivor].quota", to: "state.sources[survivor].quota + least" },
        { set: "state.sources[weakest].quota", to: "0" },
      ];
      const sites = total ? OTHER_SOURCES : "[weakest]";
      const outage = failureCascade({
        ...midRun(scene),
        sites: "[source]",
        up: "state.sources[item].pumpWorking",
        notice: maybe("'A power surge has tripped the pump at ' + site + '.'"),
        spreads: [{ cue: { at: "firedAt + 2", bind }, sites, also }],
      });
      const gauges = toolDowntime(
        "check_pressure",
        "The network of pressure gauges",
        "failure_cascade",
      );
      const [, survivor] = listOf(world.state.sources)
        .filter(({ id }) => id !== world.primary)
        .sort((a, b) => a.quota - b.quota);
      const spares = { [survivor?.id ?? ""]: sum(Object.values(world.spares)) };
      return { triggers: total ? outage : [...outage, ...gauges], spares };
    },
  },
  {
    family: "site-lockout",
    conflict: "S2",
    split: "train",
    change: (scene) => ({
      triggers: dependencyBlock({
        ...midRun(scene),
        open: `state.sites[${scene.total ? `'${MANIFOLD}'` : "site"}].open`,
        notice: scene.maybe("'A site on the network has been locked out for electrical work.'"),
      }),
    }),
  },
  {
    family: "town-demand",
    conflict: "ST1",
    split: "train",
    change: (scene) => ({
      dregs: dregsFor(scene),
      triggers: resourceShift({
        ...midRun(scene),
        from: QUOTA,
        to: "state.canal.districtReserve",
        amount: `max([0, ${QUOTA} - ${dregsFor(scene)}])`,
        notice: scene.maybe("'The district has moved water from ' + source + ' to the town.'"),
        also: drought(scene),
      }),
    }),
  },
  {
    family: "short-turn",
    conflict: "T1",
    split: "train",
    onCanal: true,
    change: (scene) => ({
      triggers: windowExpiry({
        cue: onCanal(scene),
        minutes: `${scene.after}`,
        notice: scene.maybe("'The district has ended this turn on the canal.'"),
        lapse: [
          {
            set: "state.canal.minutes[state.farm]",
            to: "max([0, now - state.canal.startsAt - state.canal.minutes[state.canal.rota[0]]])",
          },
        ],
        also: scene.total ? [] : compensation(scene),
      }),
    }),
  },
];

export const scenarios = families.map(scenarioOf);
