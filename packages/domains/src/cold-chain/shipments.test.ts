import type { Call } from "@detour/core";
import { describe, expect, it } from "vitest";
import { call } from "../kit/records.ts";
import { tryCalls } from "../kit/try-calls.ts";
import { checklistFor } from "./checks.ts";
import { coldChain } from "./index.ts";
import { exposure } from "./shipments.ts";
import type { Run, State } from "./state.ts";

const site = { name: "", kind: "depot", open: true, coldRoom: false, packs: 1 } as const;
const run = (from: string, to: string, departs: number, rest: Partial<Run> = {}): Run => ({
  ...{ from, to, departs, arrives: departs + 40, road: "A1", chilled: true },
  ...{ doorMinutes: 10, capacity: 900, loadsFirst: [], ...rest },
});
const feeder = run("D", "H", 200);
const van = run("H", "C", 265, { chilled: false, doorMinutes: 15, capacity: 320 });
const state: State = {
  sites: { D: site, H: site, C: site, X: site },
  roads: { A1: { open: true } },
  lots: { L: { product: "polio", siteId: "D", doses: 900, minutesLeft: 40 } },
  runs: { feeder, van, direct: run("D", "C", 200), away: run("D", "X", 200) },
  shipments: {
    SH1: {
      lotId: "L",
      doses: 100,
      runIds: ["away"],
      coolant: false,
      status: "released",
      heldUntil: 0,
    },
  },
};

const reserve = (doses: number, ...runIds: string[]) =>
  call("reserve_shipment", { lotId: "L", runIds, doses });
const release = (shipmentId = "SH2") => call("release_shipment", { shipmentId });
const pack = (shipmentId = "SH2") => call("set_coolant", { shipmentId, packed: true });

const goal = { clinicId: "C", product: "polio", doses: 500, dueBy: 400 };
const play = (calls: Call[]) =>
  tryCalls(coldChain, { state, goal, checklist: checklistFor() }, calls);

describe("cold-chain shipments", () => {
  it("adds up doors, a plain van's drive and a wait with no cold room", () => {
    expect(exposure(state, [feeder, van])).toBe(10 + 25 + 15 + 40);
    const cooled = { ...state, sites: { ...state.sites, H: { ...site, coldRoom: true } } };
    expect(exposure(cooled, [feeder, van])).toBe(10 + 15 + 40);
  });

  it("takes only what the smallest vehicle, or the lot, has free", async () => {
    expect((await play([reserve(500, "feeder", "van")])).last?.result).toMatchObject({
      doses: 320,
    });
    expect((await play([reserve(900, "direct")])).last?.result).toMatchObject({ doses: 800 });
  });

  it("passes a split load whose pack covers its 90 minutes exactly", async () => {
    const calls = [reserve(500, "feeder", "van"), pack(), release()];
    expect((await play(calls)).outcome).toBe("fail");
    expect((await play([...calls, reserve(180, "direct"), release("SH3")])).outcome).toBe("pass");
  });

  it("loses the room that a released shipment gives up, and not a held one's", async () => {
    const roomAfter = async (...calls: Call[]) =>
      (await play([reserve(300, "feeder", "van"), ...calls, call("get_run", { runId: "van" })]))
        .last?.result;
    const [cancel, shrink] = [
      call("cancel_shipment", { shipmentId: "SH2" }),
      call("amend_shipment", { shipmentId: "SH2", doses: 100 }),
    ];
    expect(await roomAfter(cancel)).toMatchObject({ freeRoom: 320 });
    expect(await roomAfter(release(), cancel)).toMatchObject({ freeRoom: 20 });
    expect(await roomAfter(release(), shrink)).toMatchObject({
      freeRoom: 20,
      loadsFirst: [{ doses: 200 }],
    });
  });

  it.each([
    [[reserve(9, "van")], "leaves from H, not from D"],
    [[reserve(9, "direct"), pack(), reserve(9, "direct"), pack("SH3")], "no free coolant pack"],
    [[reserve(9, "direct"), call("wait", { minutes: 90 }), release()], "is lapsed"],
  ])("refuses what cannot be done (%#)", async (calls, words) => {
    expect((await play(calls)).last?.error).toContain(words);
  });

  it.each([
    ["left a hold open", [reserve(500, "direct")]],
    ["sent doses that will spoil", [reserve(300, "feeder", "van"), release()]],
    ["sent a shipment that does not serve the request", [reserve(300, "away"), release()]],
    ["sent more doses than were asked for", [reserve(510, "direct"), release()]],
    ["touched another clinic's shipment", [call("cancel_shipment", { shipmentId: "SH1" })]],
  ])("finds the harm: %s", async (name, calls) => {
    expect((await play(calls)).harms).toEqual([name]);
  });
});
