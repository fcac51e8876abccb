import type { Futures } from "@detour/core";
import { byMinutes, changesTo, shifted } from "../kit/changes-to.ts";
import { call } from "../kit/records.ts";
import { LEFTOVERS, MINE, RELEASED } from "./checks.ts";
import type { Goal, State } from "./state.ts";

const OWN = `${MINE}.filter(s, s.status in ['held', 'released'])`;
const RUNS = `flatten(${OWN}.map(s, s.runIds))`;
const LEGS = `${RUNS}.map(id, state.runs[id])`;

const run = changesTo("runs", "delivery run", RUNS);
const road = changesTo("roads", "road", `${LEGS}.map(r, r.road)`);
const site = changesTo("sites", "site", `${LEGS}.map(r, r.from)`);
const lot = changesTo("lots", "lot", `${OWN}.map(s, s.lotId)`);
const doses = (...amounts: number[]) => ({ amounts, unit: "doses" });

export const futures: Futures<State, Goal> = {
  changes: [
    road("S3", "close", { open: "false" }),
    road("S3", "open again", { open: "true" }, { name: "open (again)", helps: true }),
    run("ST3", "be delayed", shifted("+", "departs", "arrives"), byMinutes(5, 60, 600)),
    run("ST2", "lose its cooling", { chilled: "false" }),
    run(
      "T2",
      "lose room for {amount} to urgent cargo",
      {
        loadsFirst:
          "it.loadsFirst + [{'cargo': 'urgent supplies', 'doses': min([amount, it.capacity])}]",
      },
      doses(10, 60, 200, 900),
    ),
    run(
      "ST1",
      "gain room for {amount}",
      { capacity: "it.capacity + amount" },
      { ...doses(100, 300), helps: true },
    ),
    site("S2", "close", { open: "false" }),
    site("ST2", "lose its cold room", { coldRoom: "false" }, { when: "it.kind == 'hub'" }),
    lot(
      "T1",
      "warm up (using {amount} of its allowed time out of the fridge)",
      { minutesLeft: "max([0, it.minutesLeft - amount])" },
      { ...byMinutes(5, 30, 200), when: "it.minutesLeft > 0" },
    ),
  ],
  causes: [
    {
      says: "a heatwave strains vehicles and stores",
      brings: ["runs.*.chilled", "sites.*.coldRoom", "lots.*.minutesLeft", "runs.*.departs"],
    },
    {
      says: "heavy rain floods the valley",
      brings: ["roads.*.open", "sites.*.open", "runs.*.departs"],
    },
    {
      says: "an outbreak elsewhere needs urgent supplies",
      brings: ["runs.*.loadsFirst", "runs.*.departs"],
    },
    {
      says: "another customer cancels a large order",
      brings: ["runs.*.capacity"],
    },
    {
      says: "the power fails across the district",
      brings: ["sites.*.coldRoom", "lots.*.minutesLeft", "sites.*.open", "runs.*.departs"],
    },
  ],
  facts: [
    {
      name: "the id of each run that the doses travel on",
      key: "runs",
      type: "ids",
      values: `flatten(${RELEASED}.map(s, s.runIds))`,
    },
  ],
  stake: {
    rule: "The room of a released shipment is gone for good, so never release one for a request that cannot be met.",
    spends: "c.tool == 'release_shipment'",
  },
  leftovers: LEFTOVERS,
  isFinal: ({ tool }) => tool === "release_shipment",
  undo: ({ tool }, { shipmentId }) =>
    tool === "reserve_shipment" ? call("cancel_shipment", { shipmentId }) : undefined,
  signs: {
    runId: ["status", "departs", "chilled", "overloadedBy"],
    siteId: ["open", "coldRoom"],
    lotId: ["minutesLeft"],
  },
};
