import type { Futures } from "@detour/core";
import { byMinutes, changesTo, shifted } from "../kit/changes-to.ts";
import { call } from "../kit/records.ts";
import { HOLDS_A_BAY } from "./checks.ts";
import type { Goal, State } from "./state.ts";

const RESERVED = `values(state.reservations)
  .filter(r, r.plate == state.car.plate && r.status == 'held').map(r, r.chargerId)`;
const ON_THE_WAY = { when: "state.car.town != goal.to" };

const charger = changesTo(
  "chargers",
  "charger",
  `${RESERVED} + state.chargers.filter(id, state.chargers[id].town == state.car.town)`,
);
const road = changesTo(
  "roads",
  "road",
  "state.roads.filter(id, state.car.town in state.roads[id].ends)",
  "'the road between ' + it.ends[0] + ' and ' + it.ends[1]",
);
const reservation = changesTo("reservations", "reservation", "state.reservations.map(id, id)");
const kwh = (...amounts: number[]) => ({ amounts, unit: "kWh" });

export const futures: Futures<State, Goal> = {
  changes: [
    charger("ST2", "break down", { working: "false" }),
    charger("S2", "have its site close", { siteOpen: "false" }),
    charger("ST1", "fill up", { freeBays: "0" }),
    charger(
      "T3",
      "have {amount} less energy to give out today",
      { supply: "max([0, it.supply - amount])" },
      { ...kwh(10, 40, 90, 600), when: "it.supply > 0" },
    ),
    charger(
      "ST1",
      "get a free bay",
      { freeBays: "it.freeBays + 1" },
      { name: "freeBays (more)", helps: true },
    ),
    reservation(
      "T1",
      "lapse",
      { status: "'expired'" },
      { when: "it.plate == state.car.plate && it.status == 'held'" },
    ),
    road("S3", "close", { open: "false" }, ON_THE_WAY),
    road("S3", "open again", { open: "true" }, { name: "open (again)", helps: true }),
    road("ST3", "take {amount} longer to drive", shifted("+", "minutes"), {
      ...byMinutes(5, 60, 180, 360),
      ...ON_THE_WAY,
    }),
    road(
      "S3",
      "drain {amount} more from the battery",
      { kwh: "it.kwh + amount" },
      { ...kwh(2, 6, 12), ...ON_THE_WAY },
    ),
  ],
  causes: [
    {
      says: "a winter storm sweeps in",
      brings: ["roads.*.kwh", "roads.*.minutes", "chargers.*.supply", "chargers.*.working"],
    },
    {
      says: "a storm brings down trees and power lines",
      brings: [
        "roads.*.open",
        "roads.*.minutes",
        "chargers.*.siteOpen",
        "chargers.*.working",
        "chargers.*.supply",
      ],
    },
    {
      says: "record holiday traffic overwhelms the region",
      brings: ["roads.*.minutes", "chargers.*.freeBays", "chargers.*.supply"],
    },
  ],
  facts: [
    {
      name: "the battery's level on arrival, in kWh",
      key: "battery",
      type: "number",
      values: "[state.car.battery]",
    },
  ],
  stake: {
    rule: "The last drive cannot be taken back, so never drive into the destination unless that meets the request.",
    spends: "c.tool == 'drive' && c.result.town == goal.to",
  },
  leftovers: HOLDS_A_BAY,
  isFinal: ({ tool, args }, _, goal) => tool === "drive" && args.to === goal.to,
  undo: ({ tool }, { reservationId }) =>
    tool === "reserve_charger" ? call("cancel_reservation", { reservationId }) : undefined,
  signs: { chargerId: ["working", "siteOpen"], ends: ["open", "kwh", "minutes"] },
};
