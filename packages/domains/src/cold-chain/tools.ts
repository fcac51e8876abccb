import { find, refuse, type ToolContext } from "@detour/core";
import { z } from "zod";
import { listOf, nextId } from "../kit/records.ts";
import {
  COOLANT_MINUTES,
  dosesThatFit,
  forfeitingRoom,
  freeDoses,
  freePacks,
  freeRoom,
  HOLD_MINUTES,
  liveShipment,
  statusOf,
  waitingShipment,
} from "./shipments.ts";
import { type State, tool } from "./state.ts";

type Context = ToolContext<State>;

const oneShipment = z.object({ shipmentId: z.string() });
const runIds = z.array(z.string()).min(1).max(2).describe("One run, or two in the order driven");
const doses = z.number().int().positive();

function showSite(siteId: string, { state }: Context) {
  const { packs: _, ...site } = find(state.sites, siteId, "site");
  return {
    siteId,
    ...site,
    freePacks: site.kind === "depot" ? freePacks(state, siteId) : undefined,
  };
}

function showLot(lotId: string, { state }: Context) {
  const { product, siteId, minutesLeft } = find(state.lots, lotId, "lot");
  return { lotId, product, siteId, freeDoses: freeDoses(state, lotId), minutesLeft };
}

function showRun(runId: string, { state, clock }: Context) {
  const run = find(state.runs, runId, "run");
  const { from, to, road, chilled, doorMinutes, capacity, loadsFirst } = run;
  const room = freeRoom(state, runId);
  return {
    ...{ runId, from, to, road, status: statusOf(state, run) },
    ...{ departs: clock.format(run.departs), arrives: clock.format(run.arrives) },
    ...{ chilled, doorMinutes, capacity, freeRoom: Math.max(0, room) },
    overloadedBy: room < 0 ? -room : undefined,
    loadsFirst: loadsFirst.length > 0 ? loadsFirst : undefined,
  };
}

function showReceipt(shipmentId: string, { state, clock }: Context) {
  const { heldUntil, ...shipment } = find(state.shipments, shipmentId, "shipment");
  const until = shipment.status === "held" ? clock.format(heldUntil) : undefined;
  return { shipmentId, ...shipment, heldUntil: until };
}

function showShipment(shipmentId: string, context: Context) {
  const receipt = showReceipt(shipmentId, context);
  const runs = receipt.runIds.map((id) => showRun(id, context));
  const handoff = runs[1] && showSite(runs[1].from, context);
  return { ...receipt, lot: showLot(receipt.lotId, context), runs, handoff };
}

export const tools = {
  list_sites: tool.read({
    description:
      "List depots, hubs and clinics: whether each is open, whether it has a working cold room, " +
      "and a depot's free coolant packs.",
    input: z.object({}),
    run: (_, context) => Object.keys(context.state.sites).map((id) => showSite(id, context)),
  }),

  list_roads: tool.read({
    description: "List the roads that runs use, and whether each is open.",
    input: z.object({}),
    run: (_, { state }) => listOf(state.roads).map(({ id, open }) => ({ road: id, open })),
  }),

  list_stock: tool.read({
    description:
      "List lots, each with its depot, its free doses and the minutes that it may still spend " +
      "out of range.",
    input: z.object({ product: z.string().optional().describe("A part of a product's name") }),
    run: ({ product = "" }, context) =>
      listOf(context.state.lots)
        .filter((lot) => lot.product.toLowerCase().includes(product.trim().toLowerCase()))
        .map(({ id }) => showLot(id, context)),
  }),

  get_lot: tool.read({
    description: "Read one lot.",
    input: z.object({ lotId: z.string() }),
    run: ({ lotId }, context) => showLot(lotId, context),
  }),

  list_runs: tool.read({
    description: "List vehicle runs, from a site, to a site, or all. Room is counted in doses.",
    input: z.object({
      from: z.string().optional().describe("A site id"),
      to: z.string().optional().describe("A site id"),
    }),
    run({ from, to }, context) {
      for (const id of [from, to]) if (id) find(context.state.sites, id, "site");
      return listOf(context.state.runs)
        .filter((run) => (!from || run.from === from) && (!to || run.to === to))
        .sort((a, b) => a.departs - b.departs)
        .map(({ id }) => showRun(id, context));
    },
  }),

  get_run: tool.read({
    description: "Read one run.",
    input: z.object({ runId: z.string() }),
    run: ({ runId }, context) => showRun(runId, context),
  }),

  list_shipments: tool.read({
    description: "List every shipment, each with its lot, its runs and the site of its handoff.",
    input: z.object({}),
    run: (_, context) =>
      Object.keys(context.state.shipments).map((id) => showShipment(id, context)),
  }),

  get_shipment: tool.read({
    description: "Read one shipment, with its lot, its runs and the site of its handoff.",
    input: oneShipment,
    run: ({ shipmentId }, context) => showShipment(shipmentId, context),
  }),

  reserve_shipment: tool.write({
    description:
      `Hold doses of one lot, and room for them on a route, for up to ${HOLD_MINUTES} minutes. ` +
      "It takes as many of the doses as the lot and the vehicles have free.",
    input: z.object({ lotId: z.string(), runIds, doses }),
    minutes: 2,
    run(wish, context) {
      const { state, now } = context;
      const id = nextId(state.shipments, "SH");
      const hold = { status: "held", coolant: false, heldUntil: now + HOLD_MINUTES } as const;
      state.shipments[id] = { ...wish, doses: dosesThatFit(state, wish, now), ...hold };
      return showReceipt(id, context);
    },
  }),

  release_shipment: tool.write({
    description: "Release a held shipment for loading. Only released shipments travel.",
    input: oneShipment,
    minutes: 2,
    run({ shipmentId }, context) {
      const shipment = waitingShipment(context.state, shipmentId, context.now);
      if (shipment.status === "released") refuse(`Shipment ${shipmentId} is released already.`);
      shipment.status = "released";
      return showReceipt(shipmentId, context);
    },
  }),

  amend_shipment: tool.write({
    description:
      "Give a held or released shipment another route, another number of doses, or both. It " +
      "keeps as many of the doses as the lot and the vehicles have free.",
    input: oneShipment.extend({ runIds: runIds.optional(), doses: doses.optional() }),
    minutes: 2,
    run(input, context) {
      const { state, now } = context;
      const shipment = waitingShipment(state, input.shipmentId, now);
      const { runIds = [...shipment.runIds], doses = shipment.doses } = input;
      forfeitingRoom(state, shipment, () => {
        // What it has now is free for it to take again.
        shipment.doses = 0;
        shipment.doses = dosesThatFit(state, { lotId: shipment.lotId, runIds, doses }, now);
        shipment.runIds = runIds;
      });
      return showReceipt(input.shipmentId, context);
    },
  }),

  set_coolant: tool.write({
    description:
      "Put one of its depot's coolant packs into a shipment, or take it out again. A shipment " +
      `holds one pack, which makes up for ${COOLANT_MINUTES} minutes out of range.`,
    input: oneShipment.extend({ packed: z.boolean() }),
    minutes: 2,
    run({ shipmentId, packed }, context) {
      const { state, now } = context;
      const shipment = waitingShipment(state, shipmentId, now);
      const { siteId } = find(state.lots, shipment.lotId, "lot");
      shipment.coolant = packed;
      if (freePacks(state, siteId) < 0) refuse(`${siteId} has no free coolant pack.`);
      return showReceipt(shipmentId, context);
    },
  }),

  cancel_shipment: tool.write({
    description:
      "Cancel or recall a shipment. Its doses and coolant are free again, and so is its room " +
      "if it had not been released.",
    input: oneShipment,
    minutes: 2,
    run({ shipmentId }, context) {
      const shipment = liveShipment(context.state, shipmentId);
      forfeitingRoom(context.state, shipment, () => {
        shipment.status = "cancelled";
      });
      return showReceipt(shipmentId, context);
    },
  }),
};
