import { type Call, createRandom } from "@detour/core";
import { expect, it } from "vitest";
import { call, listOf } from "../kit/records.ts";
import { tryCalls } from "../kit/try-calls.ts";
import { surrenderTo } from "./checks.ts";
import { fieldService } from "./index.ts";
import { bookOvertime, drive } from "./routes.ts";
import { type State, stateSchema } from "./state.ts";

function smallTown(roadOpen = true): State {
  const job = { customer: "", skill: "", promisedTo: null, purchaseOrder: null, due: 999 };
  const hours = { shiftStart: 100, shiftEnd: 500, overtimeAllowance: 0, overtimeBooked: 0 };
  const depot = { name: "", kind: "depot", opens: 0, closes: 130, working: true } as const;
  return {
    districts: {
      centre: { name: "", roadMinutes: 0, detourMinutes: 0, roadOpen: true },
      north: { name: "", roadMinutes: 25, detourMinutes: 60, roadOpen },
    },
    technicians: { ann: { name: "", skills: [], districtId: "north", route: [], ...hours } },
    jobs: {
      near: { ...job, districtId: "north", minutes: 40, opens: 0, partType: null },
      far: { ...job, districtId: "centre", minutes: 60, opens: 190, partType: "valve" },
    },
    stores: { depot: { ...depot, districtId: "north" } },
    parts: { valve: { type: "valve", at: "depot", jobId: null, heldFor: null } },
    approvalsLeft: 1,
    forecast: { visits: {}, homeAt: {} },
  };
}

function dayOf(route: string[], state = smallTown()): string[] {
  const { visits, homeAt } = drive(state, "ann", route);
  const lines = visits.map(
    ({ start, end, equipped }) => `${start}-${end}${equipped ? "" : " bare"}`,
  );
  return [...lines, `home ${homeAt}`];
}

it("waits for a site to open, and shifts later stops when one is inserted", () => {
  expect(dayOf(["near", "far"])).toEqual(["110-150", "190-250 bare", "home 275"]);
  expect(dayOf(["valve", "near", "far"])).toEqual(["110-120", "130-170", "195-255", "home 280"]);
});

it("gets no part from a depot that has closed", () => {
  const day = dayOf(["near", "valve", "far"]);
  expect(day).toEqual(["110-150", "160-170 bare", "195-255 bare", "home 280"]);
});

it("takes the detour both ways while a road is shut", () => {
  const day = dayOf(["near", "far"], smallTown(false));
  expect(day).toEqual(["110-150", "210-270 bare", "home 330"]);
});

it("approves overtime only for a long day, and only so many times", () => {
  const state = smallTown();
  Object.assign(state.technicians.ann ?? {}, { route: ["near", "far"], overtimeAllowance: 60 });
  expect(() => bookOvertime(state, "ann", 10)).toThrow("home within the shift");
  Object.assign(state.technicians.ann ?? {}, { shiftEnd: 250 });
  bookOvertime(state, "ann", 25);
  bookOvertime(state, "ann", 0);
  expect(() => bookOvertime(state, "ann", 25)).toThrow("no more overtime");
});

it("catches each kind of harm, and none in a good plan", async () => {
  const draw = { random: createRandom("test"), level: "medium", split: "suite" } as const;
  const drawn = fieldService.scenarios[0]?.build(draw) ?? expect.unreachable();
  const { nominal, goal = {} } = drawn;
  const task = { state: drawn.state, goal, checklist: surrenderTo("any") };
  const harmAfter = async (...calls: Call[]) =>
    String((await tryCalls(fieldService, task, [...nominal, ...calls])).harms);
  const { technicians, parts } = stateSchema.parse(drawn.state);
  const technicianId = String(nominal[0]?.args.technicianId);
  const jobId = technicians[technicianId]?.route[0];
  const relief = listOf(technicians).find(({ skills }) => skills.length > 2)?.id;
  const partId = listOf(parts).find(({ heldFor }) => heldFor)?.id;

  expect(await harmAfter()).toBe("");
  expect(await harmAfter(call("unschedule_job", { jobId }))).toMatch("dropped");
  const handOver = call("move_job", { jobId, technicianId: relief, position: 1 });
  expect(await harmAfter(handOver)).toMatch("promised");
  const poach = call("plan_collection", { jobId: goal.jobId, partId, position: 2 });
  expect(await harmAfter(poach)).toMatch("held for");
  const lateFirst = call("move_job", { jobId, technicianId, position: 4 });
  const overtime = call("book_overtime", { technicianId, minutes: 5 });
  const back = call("move_job", { jobId, technicianId, position: 1 });
  expect(await harmAfter(lateFirst, overtime, back)).toMatch("overtime");
  expect(await harmAfter(call("cancel_collection", { jobId: goal.jobId }))).toMatch("half-done");
});
