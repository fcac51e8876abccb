import { type Futures, find } from "@detour/core";
import { byMinutes, changesTo, shifted } from "../kit/changes-to.ts";
import { call } from "../kit/records.ts";
import { LEFTOVERS, ORDERS } from "./checks.ts";
import type { Goal, State } from "./state.ts";

const BOOKED = `${ORDERS}.filter(o, o.slotId != null).map(o, o.slotId)`;
const SLOTS = `${BOOKED}.map(id, state.slots[id])`;
const RUNS = `${ORDERS}.filter(o, o.runId != null).map(o, o.runId)`;
const ELSEWHERE = "sort(state.sites.filter(id, id != it.siteId))[0]";

const slot = changesTo("slots", "slot", BOOKED);
const site = changesTo("sites", "site", `${SLOTS}.map(s, s.siteId)`);
const resource = changesTo(
  "resources",
  "resource",
  `flatten(${SLOTS}.map(s, [s.staffId, s.roomId, s.equipmentId]))`,
);
const run = changesTo("runs", "courier run", RUNS);
const lab = changesTo("labs", "lab", `${RUNS}.map(id, state.runs[id].labId)`);
const order = changesTo("orders", "order", "goal.orders");
const OWN = { when: "it.patientId == goal.patientId" };

const UNDOING: Record<string, string> = {
  book_appointment: "cancel_appointment",
  send_sample: "cancel_courier",
  request_authorisation: "withdraw_authorisation",
};

export const futures: Futures<State, Goal> = {
  changes: [
    slot("T1", "be withdrawn", { offered: "false" }),
    slot("ST3", "be put back", shifted("+", "start", "end"), byMinutes(5, 60, 240)),
    slot("T1", "be offered again", { offered: "true" }, { name: "offered (again)", helps: true }),
    order("ST1", "lose its appointment", { slotId: "null" }, OWN),
    order("T3", "have its authorisation revoked", { authorisation: "null" }, OWN),
    site("S2", "close", { open: "false" }),
    resource("ST2", "become unavailable", { available: "false" }),
    resource("S1", "be given over to the patients of another site", { siteId: ELSEWHERE }),
    run("ST3", "arrive {amount} later", shifted("+", "arrives"), byMinutes(5, 90, 400)),
    run("T1", "leave {amount} earlier", shifted("-", "departs"), byMinutes(5, 60)),
    lab("S2", "close", { open: "false" }),
    lab(
      "T2",
      "fall {amount} behind with its queue",
      shifted("+", "startsAt"),
      byMinutes(5, 120, 600),
    ),
    lab("T2", "start {amount} earlier", shifted("-", "startsAt"), {
      ...byMinutes(60),
      name: "startsAt (earlier)",
      helps: true,
    }),
  ],
  causes: [
    {
      says: "many staff call in sick",
      brings: [
        "slots.*.offered",
        "slots.*.start",
        "resources.*.available",
        "resources.*.siteId",
        "labs.*.startsAt",
        "runs.*.arrives",
      ],
    },
    {
      says: "heavy snow disrupts the clinics and their couriers",
      brings: ["runs.*.arrives", "runs.*.departs", "sites.*.open", "slots.*.start", "labs.*.open"],
    },
    {
      says: "a major accident brings in urgent cases",
      brings: [
        "slots.*.offered",
        "slots.*.start",
        "labs.*.startsAt",
        "resources.*.siteId",
        "runs.*.arrives",
      ],
    },
    {
      says: "the power company announces rolling cuts",
      brings: [
        "sites.*.open",
        "resources.*.available",
        "labs.*.open",
        "labs.*.startsAt",
        "slots.*.start",
      ],
    },
  ],
  facts: [
    {
      name: "the id of each slot that is booked for the patient",
      key: "slots",
      type: "ids",
      values: BOOKED,
    },
  ],
  stake: {
    raise({ patients }, { patientId }, end) {
      const patient = find(patients, patientId, "patient");
      patient.requestsLeft -= end.patients[patientId]?.requestsLeft ?? 0;
    },
    rule: "A request to the insurer cannot be had back, so never use one on care that cannot be arranged.",
    spends: "c.tool == 'request_authorisation'",
  },
  leftovers: LEFTOVERS,
  isFinal: ({ tool }, { patients, orders }, goal) =>
    tool === "request_authorisation" &&
    (patients[goal.patientId]?.requestsLeft ?? 0) <=
      goal.orders.filter((id) => orders[id]?.insured).length,
  undo({ tool, args: { orderId } }) {
    const undoing = UNDOING[tool];
    return undoing ? call(undoing, { orderId }) : undefined;
  },
  signs: {
    slotId: ["suspended", "start"],
    runId: ["departs", "arrives"],
    labId: ["open", "startsAt"],
  },
};
