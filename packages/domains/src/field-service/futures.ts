import type { Futures } from "@detour/core";
import { byMinutes, changesTo, shifted } from "../kit/changes-to.ts";
import { call } from "../kit/records.ts";
import { LEFTOVERS } from "./checks.ts";
import { technicianOf } from "./routes.ts";
import type { Goal, State } from "./state.ts";

const VISIT =
  "state.forecast.visits.filter(id, id == goal.jobId).map(id, state.forecast.visits[id])";
const DRIVER = "state.technicians.filter(id, goal.jobId in state.technicians[id].route)";
const STOPS = `flatten(${DRIVER}.map(id, state.technicians[id].route))`;
const PARTS = "state.parts.filter(id, state.parts[id].jobId == goal.jobId)";
const STORES = `${PARTS}.map(id, state.parts[id].at)`;
const DISTRICTS = `${STOPS}.filter(id, id in state.jobs).map(id, state.jobs[id].districtId) +
  ${STORES}.filter(id, id in state.stores).map(id, state.stores[id].districtId)`;

const district = changesTo("districts", "district", DISTRICTS);
const store = changesTo("stores", "store", STORES, "it.name + ' (' + item + ')'");
const part = changesTo("parts", "part", PARTS);
const job = changesTo("jobs", "job", STOPS);
const technician = changesTo("technicians", "technician", DRIVER);

/** In minutes: more than any way has to spare, and no more than any allowance of overtime. */
const SHORTER_DAY = 45;

export const futures: Futures<State, Goal> = {
  changes: [
    district("S3", "have its road shut", { roadOpen: "false" }),
    store("S2", "be unable to hand out parts", { working: "false" }),
    store("T1", "stop handing out parts {amount} earlier", shifted("-", "closes"), {
      ...byMinutes(10, 20),
      when: "it.closes - it.opens > 20",
    }),
    store(
      "ST3",
      "hand out parts {amount} later than planned",
      shifted("+", "opens", "closes"),
      byMinutes(10, 120, 240),
    ),
    part(
      "T2",
      "be set aside for another customer",
      { heldFor: "'a hospital'" },
      { when: "it.heldFor == null && it.at in state.stores" },
    ),
    job("ST3", "take {amount} longer", shifted("+", "minutes"), byMinutes(5, 30, 90)),
    technician("ST1", "start {amount} later", shifted("+", "shiftStart"), byMinutes(5, 30, 120)),
    technician(
      "T3",
      "have to be home {amount} earlier",
      shifted("-", "shiftEnd"),
      byMinutes(10, 45, 120),
    ),
    technician("T3", "be allowed {amount} more overtime", shifted("+", "overtimeAllowance"), {
      ...byMinutes(60),
      helps: true,
    }),
    technician(
      "T3",
      "be allowed no overtime",
      { overtimeAllowance: "0" },
      { name: "overtimeAllowance (less)", when: "it.overtimeBooked == 0" },
    ),
  ],
  causes: [
    {
      says: "a burst water main snarls up the town",
      brings: [
        "districts.*.roadOpen",
        "stores.*.opens",
        "stores.*.working",
        "technicians.*.shiftStart",
      ],
    },
    {
      says: "flu goes round the firm, and the rota is redone",
      brings: [
        "technicians.*.shiftStart",
        "technicians.*.shiftEnd",
        "stores.*.closes",
        "stores.*.opens",
        "stores.*.working",
      ],
    },
    {
      says: "a power surge damages equipment all over town",
      brings: ["jobs.*.minutes", "parts.*.heldFor", "stores.*.working", "technicians.*.shiftStart"],
    },
    {
      says: "an audit of working hours tightens the rules",
      brings: [
        "technicians.*.overtimeAllowance (less)",
        "technicians.*.shiftEnd",
        "technicians.*.shiftStart",
      ],
    },
  ],
  facts: [
    {
      name: "the id of the technician who does the job",
      key: "technician",
      type: "id",
      values: `${DRIVER}.map(id, [id, state.technicians[id].name])`,
    },
    {
      name: "when the job ends, as 2027-03-04 14:30",
      key: "endsAt",
      type: "time",
      values: `${VISIT}.map(v, {'minute': v.end})`,
    },
  ],
  stake: {
    raise(state, { jobId }, end) {
      state.approvalsLeft = 1;
      if (Object.values(end.technicians).some(({ overtimeBooked }) => overtimeBooked > 0)) return;
      for (const [id, one] of Object.entries(state.technicians)) {
        if (!one.skills.includes(state.jobs[jobId]?.skill ?? "")) continue;
        one.shiftEnd = Math.max(state.forecast.homeAt[id] ?? 0, one.shiftEnd - SHORTER_DAY);
      }
    },
    rule: "An approval of overtime cannot be had back, so never use one on a job that cannot be done.",
    spends: "c.tool == 'book_overtime' && c.args.minutes > 0",
  },
  leftovers: LEFTOVERS,
  isFinal: ({ tool, args }, { approvalsLeft }) =>
    tool === "book_overtime" && args.minutes !== 0 && approvalsLeft === 1,
  undo({ tool, args: { jobId, technicianId } }, _, before) {
    if (tool === "schedule_job") return call("unschedule_job", { jobId });
    if (tool === "book_overtime") return call(tool, { technicianId, minutes: 0 });
    const holder = tool === "move_job" && before && technicianOf(String(jobId), before);
    if (!holder) return undefined;
    const position = (before.technicians[holder]?.route.indexOf(String(jobId)) ?? 0) + 1;
    return call(tool, { jobId, technicianId: holder, position });
  },
  signs: {
    id: ["roadOpen"],
    storeId: ["working", "opens", "closes"],
    partId: ["heldFor"],
    jobId: ["minutes"],
    technicianId: ["shiftStart", "shiftEnd", "overtimeAllowance"],
  },
};
