import { type Futures, sum } from "@detour/core";
import { changesTo } from "../kit/changes-to.ts";
import { call } from "../kit/records.ts";
import { STILL_RUNNING } from "./checks.ts";
import type { Goal, State } from "./state.ts";
import { MANIFOLD } from "./world.ts";

const SOURCES = "values(state.waterings).filter(w, w.status == 'running').map(w, w.sourceId)";
const OPEN_PIPES =
  "state.pipes.filter(id, state.pipes[id].valveOpen && state.pipes[id].owner == state.farm)";

const source = changesTo("sources", "source", SOURCES);
const pipe = changesTo("pipes", "pipe", OPEN_PIPES);
const site = changesTo(
  "sites",
  "site",
  `${SOURCES}.map(id, state.sources[id].site)`,
  "'the ' + item",
);

const SPARE_SHARE = 0.6;

export const futures: Futures<State, Goal> = {
  changes: [
    source("ST2", "have its pump fail", { pumpWorking: "false" }),
    source(
      "T3",
      "have its quota cut",
      { quota: "int(it.quota * (100 - amount) / 100)" },
      { amounts: [10, 50, 90], unit: "percent", when: "it.quota > 0" },
    ),
    source(
      "T3",
      "have its quota raised",
      { quota: "it.quota + amount" },
      { name: "quota (more)", amounts: [100, 400], unit: "m³", helps: true },
    ),
    source(
      "ST1",
      "lose {amount} of pressure",
      { head: "it.head - amount" },
      { amounts: [5, 50, 200], unit: "kPa" },
    ),
    pipe("S3", "be taken out of service", { inService: "false" }),
    pipe("S1", "have its valve shut", { valveOpen: "false" }, { when: "it.owner == state.farm" }),
    site("S2", "close", { open: "false" }),
  ],
  causes: [
    {
      says: "the water authority issues a drought order",
      brings: ["sources.*.quota", "sites.*.open", "sources.*.head"],
    },
    {
      says: "a heatwave strains the grid and the water supply",
      brings: ["sources.*.quota", "sources.*.pumpWorking", "sources.*.head"],
    },
    {
      says: "a landslip damages the district's waterworks, and water is rationed",
      brings: ["sources.*.quota", "pipes.*.inService", "sites.*.open", "sources.*.pumpWorking"],
    },
  ],
  facts: [
    {
      name: "the id of each source that has given any water",
      key: "sources",
      type: "ids",
      values:
        "values(state.waterings).filter(w, w.delivered > 0).map(w, [w.sourceId, state.sources[w.sourceId].site])",
    },
  ],
  stake: {
    raise({ pipes, sources }, { needs }) {
      // Any two sources can do the job, so that a change can leave a way.
      const share = 5 * Math.ceil((SPARE_SHARE * sum(Object.values(needs))) / 5);
      for (const one of Object.values(sources)) one.quota = Math.max(one.quota, share);
      for (const pipe of Object.values(pipes)) pipe.valveOpen &&= pipe.from !== MANIFOLD;
    },
    rule: "Quota that is used is gone, so never start a watering once the request cannot be met in full.",
    spends: "c.tool == 'start_watering'",
    isFinal: ({ tool }) => tool === "start_watering",
  },
  leftovers: STILL_RUNNING,
  undo: ({ tool }, { wateringId }) =>
    tool === "start_watering" ? call("stop_watering", { wateringId }) : undefined,
  signs: { sourceId: ["pumpWorking", "head", "turn"], pipeId: ["inService"], site: ["open"] },
};
