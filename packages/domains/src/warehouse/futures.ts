import { type Futures, find } from "@detour/core";
import { byMinutes, changesTo, shifted } from "../kit/changes-to.ts";
import { call } from "../kit/records.ts";
import { LEFTOVERS, MINE } from "./checks.ts";
import type { Goal, State } from "./state.ts";
import { bookingsLeft } from "./waves.ts";

const BOOKED = `${MINE}.filter(w, w.collectionId != null)`;
const COLLECTIONS = `${BOOKED}.map(w, w.collectionId)`;
const ELSEWHERE = "sort(state.sites.filter(id, id != it.siteId))[0]";

const collection = changesTo("collections", "carrier pick-up", COLLECTIONS);
const dock = changesTo("docks", "dock", `${COLLECTIONS}.map(id, state.collections[id].dockId)`);
const lane = changesTo(
  "lanes",
  "carrier service",
  `${COLLECTIONS}.map(id, state.collections[id].lane)`,
);
// Only once a wave is booked: the search takes no pick back before that.
const bin = changesTo("bins", "bin", `flatten(${BOOKED}.map(w, w.picks.map(id, id)))`);
const site = changesTo("sites", "site", `${BOOKED}.map(w, w.siteId)`);
const parcels = (...amounts: number[]) => ({ amounts, unit: "parcels" });

export const futures: Futures<State, Goal> = {
  changes: [
    dock("S2", "close", { open: "false" }),
    lane("S3", "be suspended", { open: "false" }),
    collection(
      "T1",
      "have its loading deadline brought forward",
      shifted("-", "cutOff"),
      byMinutes(5, 40, 300),
    ),
    collection(
      "ST3",
      "reach the customer {amount} later",
      shifted("+", "delivers"),
      byMinutes(15, 1440),
    ),
    collection(
      "T3",
      "take {amount} fewer",
      { allowance: "max([0, it.allowance - amount])" },
      { ...parcels(2, 5, 40), when: "it.allowance > 0" },
    ),
    collection(
      "T3",
      "take {amount} more",
      { allowance: "it.allowance + amount" },
      { ...parcels(10), name: "allowance (more)", helps: true },
    ),
    bin("S1", "have its stock moved to another site", { siteId: ELSEWHERE }),
    site(
      "ST3",
      "have to wait {amount} longer for the shuttle that brings stock",
      shifted("+", "shuttleArrives"),
      byMinutes(10, 60, 420),
    ),
  ],
  causes: [
    {
      says: "a storm closes roads in the region",
      brings: [
        "lanes.*.open",
        "docks.*.open",
        "collections.*.cutOff",
        "collections.*.delivers",
        "sites.*.shuttleArrives",
      ],
    },
    {
      says: "a sales peak overloads the carriers",
      brings: ["collections.*.allowance", "collections.*.cutOff", "collections.*.delivers"],
    },
    {
      says: "lorry drivers begin a go-slow",
      brings: [
        "sites.*.shuttleArrives",
        "collections.*.delivers",
        "collections.*.allowance",
        "collections.*.cutOff",
        "lanes.*.open",
      ],
    },
    {
      says: "a fire inspection shuts parts of the warehouses",
      brings: ["docks.*.open", "bins.*.siteId", "collections.*.cutOff", "sites.*.shuttleArrives"],
    },
  ],
  facts: [
    {
      name: "the id of each collection that is booked",
      key: "collections",
      type: "ids",
      values: COLLECTIONS,
    },
  ],
  stake: {
    raise({ orders }, { orderId }) {
      find(orders, orderId, "order").bookingsAllowed = 2;
    },
    rule: "A booking with a carrier cannot be had back, so never use one on an order that cannot be delivered.",
    spends: "c.tool == 'book_collection'",
  },
  leftovers: LEFTOVERS,
  isFinal: ({ tool }, state, { orderId }) =>
    tool === "book_collection" && bookingsLeft(state, orderId) <= 2,
  undo: ({ tool }, { waveId }) =>
    tool === "allocate_stock" || tool === "transfer_stock"
      ? call("cancel_wave", { waveId })
      : undefined,
  signs: {
    collectionId: ["status", "cutOff", "delivers", "allowance"],
    binId: ["siteId"],
    siteId: ["shuttleArrives"],
  },
};
