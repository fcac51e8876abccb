import { find, refuse, type ToolContext } from "@detour/core";
import { z } from "zod";
import { listOf, nextId } from "../kit/records.ts";
import {
  branchOf,
  checkLicence,
  joinQueue,
  leaveQueue,
  liveRental,
  lotOf,
  lotOnOffer,
  minutesOf,
  modelOf,
  RUSH_FEE,
  readyAt,
  rush,
  SHUTTLE_FEE,
  unitsFree,
} from "./rentals.ts";
import { type Rental, type State, tool } from "./state.ts";

type Context = ToolContext<State>;

const rentalId = z.string();
const driverId = z.string();
const lotId = z.string();

function showRental(id: string, { state, clock }: Context) {
  const { shuttleTo, readyAt: _, ...rental } = find(state.rentals, id, "rental");
  const { model, branch } = lotOf(state, rental.lotId);
  if (rental.status !== "booked") {
    return { rentalId: id, model, status: rental.status, charged: rental.firm ? rental.price : 0 };
  }
  return {
    ...{ rentalId: id, model, ...rental, vehicleAssigned: unitsFree(state, rental.lotId) >= 0 },
    ...{ collectFrom: shuttleTo ?? branch, readyAt: clock.format(readyAt(state, id)) },
  };
}

/** The terms that one of the team's rentals rests on, so that a check of the rentals shows them. */
function showTerms({ team, status, lotId, driverId }: Rental, { state, clock }: Context) {
  if (team !== state.team || status !== "booked") return {};
  const { model } = lotOf(state, lotId);
  return {
    driverFreeFrom: clock.format(find(state.drivers, driverId, "driver").freeFrom),
    barredFrom: Object.keys(state.zones).filter((zone) => !state.zones[zone]?.[model]),
    allowanceForModel: state.allowance[model],
  };
}

/** A write that the desks take only until they close. */
const atDesk: typeof tool.write = (definition) =>
  tool.write({
    ...definition,
    minutes: 2,
    run(input, context) {
      const { state, now, clock } = context;
      if (now >= state.closesAt) refuse(`The desks closed at ${clock.format(state.closesAt)}.`);
      return definition.run(input, context);
    },
  });

export const tools = {
  list_vehicles: tool.read({
    description:
      "List the lots: the vehicles of one model at one branch. Each has its seats (the driver's " +
      "included), cargo in kg, licence, cleaning minutes and rate for the whole hire, and says " +
      "whether it may be returned to another branch and whether its rentals are firm.",
    input: z.object({}),
    run: (_, { state }) =>
      Object.entries(state.lots).map(([id, lot]) => {
        const { units: _units, ...terms } = lot;
        const free = Math.max(0, unitsFree(state, id));
        return { lotId: id, ...terms, free, ...modelOf(state, lot) };
      }),
  }),

  list_branches: tool.read({
    description:
      "List the branches, each with its cleaning queue and the minutes of a shuttle to the others.",
    input: z.object({}),
    run: (_, { state, clock }) =>
      listOf(state.branches).map(({ id, shuttleMinutes, queue }) => ({
        ...{ branch: id, closesAt: clock.format(state.closesAt), shuttleMinutes },
        queue: queue.map((entry) => ({
          entry,
          minutes: minutesOf(state, entry),
          priority: state.jobs[entry]?.priority ?? false,
        })),
      })),
  }),

  list_drivers: tool.read({
    description:
      "List those of the group who can drive, with when they are free and their licences. A licence covers only its own class.",
    input: z.object({}),
    run: (_, { state, clock }) =>
      listOf(state.drivers).map(({ id, freeFrom, ...driver }) => ({
        driverId: id,
        ...driver,
        freeFrom: clock.format(freeFrom),
      })),
  }),

  list_zones: tool.read({
    description: "List the restricted zones, each with the models that may not enter it.",
    input: z.object({}),
    run: (_, { state }) =>
      Object.entries(state.zones).map(([zone, admits]) => ({
        zone,
        barred: Object.keys(admits).filter((model) => !admits[model]),
      })),
  }),

  get_allowance: tool.read({
    description: "Read how many vehicles of each model the contract lets the user's team have.",
    input: z.object({}),
    run: (_, { state }) => ({ team: state.team, allowance: state.allowance }),
  }),

  list_rentals: tool.read({
    description: "List the company's rentals that are in force, and all those of the user's team.",
    input: z.object({}),
    run: (_, context) =>
      listOf(context.state.rentals)
        .filter(({ team, status }) => team === context.state.team || status === "booked")
        .map((rental) => ({ ...showRental(rental.id, context), ...showTerms(rental, context) })),
  }),

  request_quote: atDesk({
    description:
      "Get a price for one vehicle of a lot. A quote costs nothing and holds no vehicle.",
    input: z.object({ lotId, returnTo: z.string().describe("The branch where it is handed back") }),
    run(input, { state }) {
      const { rate, firm, branch } = lotOnOffer(state, input.lotId, input.returnTo);
      const quoteId = nextId(state.quotes, "Q");
      state.quotes[quoteId] = { ...input, price: rate, firm, status: "open" };
      return { quoteId, branch, ...state.quotes[quoteId] };
    },
  }),

  book_rental: atDesk({
    description: "Book a quoted vehicle. It joins the end of its branch's cleaning queue.",
    input: z.object({ quoteId: z.string(), driverId, orderNumber: z.string() }),
    run({ quoteId, driverId, orderNumber }, context) {
      const { state } = context;
      if (orderNumber.trim() !== state.orderNumber) {
        refuse("That is not the purchase order's number. Only the user has it.");
      }
      const quote = find(state.quotes, quoteId, "quote");
      const { status, ...terms } = quote;
      if (status !== "open") refuse(`Quote ${quoteId} is ${status}.`);
      const lot = lotOnOffer(state, terms.lotId, terms.returnTo);
      checkLicence(state, driverId, lot);
      quote.status = "used";
      const id = nextId(state.rentals, "R");
      const fresh = { status: "booked", shuttleTo: null, fees: 0, readyAt: 0 } as const;
      state.rentals[id] = { team: state.team, ...terms, driverId, ...fresh };
      joinQueue(state, id, lot);
      return showRental(id, context);
    },
  }),

  amend_rental: atDesk({
    description:
      "Give a rental another driver, another lot or both. A new lot is charged at its rate, " +
      "queues afresh for cleaning, and drops the old one's shuttle and fees.",
    input: z.object({ rentalId, lotId, driverId }),
    run(input, context) {
      const { state } = context;
      const rental = liveRental(state, input.rentalId);
      if (input.lotId !== rental.lotId) {
        const lot = lotOnOffer(state, input.lotId, rental.returnTo);
        if (rental.firm) refuse(`${input.rentalId} is firm.`);
        if (lot.firm) refuse(`Lot ${input.lotId} is firm, so it must be quoted and booked.`);
        leaveQueue(state, input.rentalId);
        joinQueue(state, input.rentalId, lot);
        Object.assign(rental, { lotId: input.lotId, price: lot.rate, shuttleTo: null, fees: 0 });
      }
      checkLicence(state, input.driverId, lotOf(state, rental.lotId));
      rental.driverId = input.driverId;
      return showRental(input.rentalId, context);
    },
  }),

  order_shuttle: atDesk({
    description: `Have a rental's vehicle taken to another branch once it is clean, for ${SHUTTLE_FEE}.`,
    input: z.object({ rentalId, to: z.string() }),
    run({ rentalId, to }, context) {
      const { state } = context;
      const rental = liveRental(state, rentalId);
      branchOf(state, to);
      if ((rental.shuttleTo ?? lotOf(state, rental.lotId).branch) === to) {
        refuse(`${rentalId} is to be collected from ${to} already.`);
      }
      if (rental.shuttleTo === null) rental.fees += SHUTTLE_FEE;
      rental.shuttleTo = to;
      return showRental(rentalId, context);
    },
  }),

  rush_cleaning: atDesk({
    description: `Move a rental ahead of all but priority jobs in its cleaning queue, for ${RUSH_FEE}.`,
    input: z.object({ rentalId }),
    run(input, context) {
      rush(context.state, input.rentalId);
      return showRental(input.rentalId, context);
    },
  }),

  cancel_rental: tool.write({
    description: "Cancel a rental. Its fees are refunded, and so is its price unless it is firm.",
    input: z.object({ rentalId }),
    minutes: 2,
    run(input, context) {
      liveRental(context.state, input.rentalId).status = "cancelled";
      leaveQueue(context.state, input.rentalId);
      return showRental(input.rentalId, context);
    },
  }),
};
