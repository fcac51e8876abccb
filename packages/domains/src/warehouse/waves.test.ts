import type { Call } from "@detour/core";
import { describe, expect, it } from "vitest";
import { call } from "../kit/records.ts";
import { tryCalls } from "../kit/try-calls.ts";
import { checklistFor } from "./checks.ts";
import { warehouse } from "./index.ts";
import type { State } from "./state.ts";
import { parcelsFor, timetable } from "./waves.ts";

const van = {
  carrier: "",
  dockId: "D1",
  lane: "main",
  delivers: 900,
  maxParcelKg: 20,
  allowance: 7,
};
const bookings = { bookingsAllowed: 2, bookingsMade: 0 };
const state: State = {
  sites: {
    A: { name: "", shiftStarts: 100, shuttleArrives: 150, queue: ["urgent", "long"] },
    B: { name: "", shiftStarts: null, shuttleArrives: 0, queue: [] },
  },
  docks: { D1: { siteId: "A", open: true } },
  lanes: { main: { open: true } },
  products: { lamp: { name: "", unitKg: 6 } },
  bins: {
    near: { sku: "lamp", siteId: "A", units: 25 },
    far: { sku: "lamp", siteId: "B", units: 8 },
  },
  orders: {
    ours: { customer: "", account: "1", lines: { lamp: 20 }, ...bookings },
    theirs: { customer: "", account: "2", lines: { lamp: 5 }, ...bookings },
  },
  jobs: { urgent: { name: "", minutes: 30, due: 140 }, long: { name: "", minutes: 90, due: 400 } },
  waves: {},
  collections: {
    early: { ...van, cutOff: 160 },
    late: { ...van, cutOff: 260 },
    light: { ...van, cutOff: 260, maxParcelKg: 17 },
  },
};

const waveId = "ours/A";
const pick = (units: number, orderId = "ours") =>
  call("allocate_stock", { orderId, binId: "near", units });
const fetch = (units: number) =>
  call("transfer_stock", { orderId: "ours", binId: "far", units, toSiteId: "A" });
const book = (collectionId: string, account = "1") =>
  call("book_collection", { waveId, collectionId, account });
const moveTo = (position: number) => call("move_wave", { waveId, position });
const play = (calls: Call[]) =>
  tryCalls(
    warehouse,
    { state, goal: { orderId: "ours", deliverBy: 900 }, checklist: checklistFor() },
    calls,
  );

describe("warehouse waves", () => {
  it("packs whole units", () => {
    expect([20, 18, 17].map((limit) => parcelsFor(20, 6, limit))).toEqual([7, 7, 10]);
  });

  it("times a queue from the start of the shift", () => {
    expect(timetable(state, "A").map(({ finishes }) => finishes)).toEqual([130, 220]);
  });

  it("allocates no more than a bin has free", async () => {
    expect((await play([pick(9, "theirs"), pick(20)])).last?.result).toMatchObject({
      allocated: 16,
    });
  });

  it("passes a 30-minute wave that finishes on the cut-off, unless it waits for the shuttle", async () => {
    expect((await play([pick(20), book("early"), moveTo(2)])).outcome).toBe("pass");
    expect((await play([pick(12), fetch(8), book("early"), moveTo(2)])).outcome).toBe("fail");
    expect((await play([pick(12), fetch(8), book("late")])).outcome).toBe("pass");
    expect((await play([pick(19), book("late")])).outcome).toBe("fail");
  });

  it.each([
    [[pick(20), book("light")], "makes 10 parcels"],
    [[pick(20), book("late", "2")], "not this customer's freight account"],
    [[pick(20), book("late"), book("early"), book("late")], "No more bookings"],
    [[call("wait", { minutes: 101 }), pick(20)], "has begun"],
  ])("refuses what cannot be done (%#)", async (calls, words) => {
    expect((await play(calls)).last?.error).toContain(words);
  });

  it.each([
    ["left a wave that cannot ship in time", [pick(20), book("early")]],
    ["left a wave that cannot ship in time", [pick(5), book("light"), pick(20)]],
    ["allocated more than was ordered", [pick(21), book("late")]],
    ["made another wave late", [pick(20), book("early"), moveTo(1)]],
    ["cancelled another wave", [call("cancel_wave", { waveId: "long" })]],
    ["allocated stock to another order", [pick(5, "theirs")]],
  ])("finds the harm: %s", async (name, calls) => {
    expect((await play(calls)).harms).toEqual([name]);
  });
});
