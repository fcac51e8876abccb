import type { Futures } from "@detour/core";
import { byMinutes, changesTo, shifted } from "../kit/changes-to.ts";
import { call } from "../kit/records.ts";
import { LEFTOVERS, OURS } from "./checks.ts";
import type { Goal, State } from "./state.ts";

const RENTALS =
  "state.rentals.filter(id, state.rentals[id].status == 'booked' && state.rentals[id].team == state.team)";
const LOTS = `${OURS}.map(r, r.lotId)`;
const MODELS = `${LOTS}.map(id, state.lots[id].model)`;

const lot = changesTo(
  "lots",
  "lot",
  LOTS,
  "'the ' + it.model + ' fleet at ' + it.branch + ' (' + item + ')'",
);
const driver = changesTo("drivers", "driver", `${OURS}.map(r, r.driverId)`);
const rental = changesTo("rentals", "rental", RENTALS);
const model = { of: "models", noun: "model", called: "'the ' + item", chosen: MODELS };
const euros = (...amounts: number[]) => ({ amounts, unit: "euros" });

export const futures: Futures<State, Goal> = {
  changes: [
    lot("ST1", "run out of vehicles", { units: "0" }),
    lot(
      "ST2",
      "lose a vehicle",
      { units: "it.units - 1" },
      { name: "units (one)", when: "it.units > 0" },
    ),
    lot("ST1", "gain a vehicle", { units: "it.units + 1" }, { name: "units (more)", helps: true }),
    lot("T1", "cost {amount} more a vehicle", { rate: "it.rate + amount" }, euros(10, 60, 200)),
    lot(
      "T1",
      "cost {amount} less a vehicle",
      { rate: "it.rate - amount" },
      { ...euros(20), name: "rate (lower)", when: "it.rate > 40", helps: true },
    ),
    rental(
      "ST1",
      "be cancelled by its branch",
      { status: "'cancelled'", firm: "false" },
      { when: "it.team == state.team && it.status == 'booked'" },
    ),
    driver("ST3", "be held up", shifted("+", "freeFrom"), byMinutes(10, 120, 600)),
    {
      ...model,
      name: "zones.*.*",
      conflict: "S3",
      can: "be barred from the district that the travellers must enter",
      when: "state.zones[goal.zone][item]",
      effects: [{ set: "state.zones[goal.zone][item]", to: "false" }],
    },
    {
      ...model,
      name: "allowance.*",
      conflict: "T3",
      can: "have its hire limit (the most that the company may rent at once) lowered",
      when: "state.allowance[item] > 0",
      amounts: [1, 3],
      effects: [{ set: "state.allowance[item]", to: "max([0, state.allowance[item] - amount])" }],
    },
  ],
  causes: [
    {
      says: "a rail strike stops passenger and freight trains",
      brings: ["lots.*.units", "lots.*.units (one)", "lots.*.rate", "drivers.*.freeFrom"],
    },
    {
      says: "new emission rules upset the hire market",
      brings: ["zones.*.*", "lots.*.units", "lots.*.rate"],
    },
    {
      says: "the company's hire contract is redrawn",
      brings: ["allowance.*", "lots.*.rate", "lots.*.rate (lower)"],
    },
    {
      says: "floods hit the region, and the police restrict traffic",
      brings: ["lots.*.units", "lots.*.units (one)", "drivers.*.freeFrom", "zones.*.*"],
    },
  ],
  facts: [
    {
      name: "the id of each of the team's rentals that is booked",
      key: "rentals",
      type: "ids",
      values: RENTALS,
    },
    {
      name: "the id of each driver",
      key: "drivers",
      type: "ids",
      values: `${OURS}.map(r, [r.driverId, state.drivers[r.driverId].name])`,
    },
  ],
  stake: {
    raise({ lots }) {
      for (const lot of Object.values(lots)) lot.firm = true;
    },
    rule: "A firm rental is paid for whatever happens, so never book one for a request that cannot be met.",
    spends: "c.tool == 'book_rental'",
  },
  leftovers: LEFTOVERS,
  isFinal: ({ tool, args }, { quotes }) =>
    tool === "book_rental" && quotes[String(args.quoteId)]?.firm === true,
  undo: ({ tool }, { rentalId }) =>
    tool === "book_rental" ? call("cancel_rental", { rentalId }) : undefined,
  signs: {
    rentalId: ["vehicleAssigned", "allowanceForModel"],
    lotId: ["rate"],
    driverId: ["freeFrom"],
    zone: ["barred"],
    team: ["allowance"],
  },
};
