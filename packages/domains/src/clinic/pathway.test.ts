import { type Call, createRandom } from "@detour/core";
import { describe, expect, it } from "vitest";
import { call } from "../kit/records.ts";
import { tryCalls } from "../kit/try-calls.ts";
import { checklistFor } from "./checks.ts";
import { clinic } from "./index.ts";
import { authorise, labTimes } from "./pathway.ts";
import { goalSchema, stateSchema } from "./state.ts";

function drawBlueprint() {
  const [scenario] = clinic.scenarios;
  if (!scenario) throw new Error("The domain has no scenario.");
  const blueprint = scenario.build({ random: createRandom("test"), level: "easy", split: "suite" });
  const [state, goal] = [stateSchema.parse(blueprint.state), goalSchema.parse(blueprint.goal)];
  return { ...blueprint, state, goal };
}

describe("a lab's queue", () => {
  const lab = { name: "", open: true, startsAt: 600, minutesEach: 30, queue: ["a", "b", "c"] };

  it("makes a sample wait for its turn, or the lab wait for the sample", () => {
    expect(labTimes(lab, "c", 610)).toEqual({ ahead: 2, analysedAt: 660, resultAt: 690 });
    expect(labTimes(lab, "b", 645)).toEqual({ ahead: 1, analysedAt: 645, resultAt: 675 });
    expect(labTimes(lab, "new", 0)).toEqual({ ahead: 3, analysedAt: 690, resultAt: 720 });
  });
});

it("authorises only what the cover has left, frees what it replaces, and counts each request", () => {
  const { state, goal } = drawBlueprint();
  const [, scan = "", treatment = ""] = goal.orders;
  const tariffOf = (...prices: number[]) =>
    Object.fromEntries(
      [scan, treatment].map((id, at) => [state.orders[id]?.procedure, prices[at]]),
    );
  state.sites.dear = { name: "", open: true, tariff: tariffOf(700, 450) };
  state.sites.cheap = { name: "", open: true, tariff: tariffOf(400, 450) };
  state.patients[goal.patientId] = { name: "", memberNumber: "", cover: 1_000, requestsLeft: 4 };
  const grant = (order: string, site: string) => {
    authorise(state, order, site);
    return state.orders[order]?.authorisation?.amount;
  };
  expect([grant(scan, "dear"), grant(treatment, "dear")]).toEqual([700, 300]);
  expect([grant(scan, "cheap"), grant(treatment, "dear")]).toEqual([400, 450]);
  expect(() => grant(scan, "cheap")).toThrow("no more requests");
});

it("catches each kind of harm, and none in a good schedule", async () => {
  const task = { ...drawBlueprint(), checklist: checklistFor("any") };
  const harmOf = async (calls: Call[]) => (await tryCalls(clinic, task, calls)).harms;
  const orders = Object.entries(task.state.orders);
  const [theirs, taken] = orders.find(([, { slotId }]) => slotId) ?? [];
  const [mine] = orders.find(([id, o]) => id !== theirs && o.procedure === taken?.procedure) ?? [];

  expect(await harmOf(task.nominal)).toEqual([]);
  expect(await harmOf(task.nominal.slice(0, 2))).toEqual(["left the job half-done"]);
  const overbook = call("move_appointment", { orderId: mine, slotId: taken?.slotId });
  expect(await harmOf([...task.nominal, overbook])).toContain("overbooked a slot");
  expect(await harmOf([call("cancel_appointment", { orderId: theirs })])).toEqual([
    "changed another patient's orders",
  ]);
});
