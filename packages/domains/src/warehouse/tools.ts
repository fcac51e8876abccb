import { find, refuse, type ToolContext } from "@detour/core";
import { z } from "zod";
import { listOf } from "../kit/records.ts";
import { type State, tool } from "./state.ts";
import {
  allocate,
  book,
  bookingsLeft,
  cancel,
  freeUnits,
  openSite,
  parcelsOf,
  siteOf,
  statusOf,
  timetable,
} from "./waves.ts";

type Context = ToolContext<State>;

const waveId = z.string();
const allocation = z.object({
  orderId: z.string(),
  binId: z.string(),
  units: z.number().int().positive(),
});

function showOrder(orderId: string, { state }: Context) {
  const { customer, lines } = find(state.orders, orderId, "order");
  const shown = Object.entries(lines).map(([sku, units]) => ({
    sku,
    ...state.products[sku],
    units,
  }));
  return { orderId, customer, lines: shown, bookingsLeft: bookingsLeft(state, orderId) };
}

function showCollection(collectionId: string, { state, clock }: Context) {
  const collection = find(state.collections, collectionId, "collection");
  return {
    ...{ collectionId, siteId: state.docks[collection.dockId]?.siteId, ...collection },
    ...{ cutOff: clock.format(collection.cutOff), delivers: clock.format(collection.delivers) },
    status: statusOf(state, collection),
  };
}

function showPicking(id: string, context: Context) {
  const { state, clock } = context;
  const [wave, job] = [state.waves[id], state.jobs[id]];
  if (!wave) return job && { for: job.name, minutes: job.minutes, due: clock.format(job.due) };
  const picks = Object.entries(wave.picks).map(([binId, { units, from }]) => {
    const { sku, siteId } = find(state.bins, binId, "bin");
    const warning =
      siteId === from ? undefined : `The bin is not at ${from}, so nothing is picked.`;
    return { binId, sku, units, from, warning };
  });
  const collection = wave.collectionId === null ? null : showCollection(wave.collectionId, context);
  const booked = state.collections[wave.collectionId ?? ""];
  return {
    for: wave.orderId,
    picks,
    collection,
    parcels: booked && parcelsOf(state, wave, booked),
  };
}

function showQueue(siteId: string, context: Context) {
  const { state, clock } = context;
  const { name, shiftStarts, shuttleArrives } = find(state.sites, siteId, "site");
  const waves = timetable(state, siteId).map(({ id, starts, finishes }, at) => ({
    ...{
      position: at + 1,
      waveId: id,
      starts: clock.format(starts),
      finishes: clock.format(finishes),
    },
    ...showPicking(id, context),
  }));
  const times = {
    shiftStarts: clock.format(shiftStarts ?? 0),
    shuttleArrives: clock.format(shuttleArrives),
  };
  return { siteId, name, ...times, waves };
}

const pickingSites = (state: State) =>
  listOf(state.sites).filter(({ shiftStarts }) => shiftStarts !== null);

export const tools = {
  find_orders: tool.read({
    description: "Look up open orders, with their lines, by a part of the customer's name.",
    input: z.object({ customer: z.string() }),
    run: (input, context) =>
      listOf(context.state.orders)
        .filter(({ customer }) =>
          customer.toLowerCase().includes(input.customer.trim().toLowerCase()),
        )
        .map(({ id }) => showOrder(id, context)),
  }),

  list_sites: tool.read({
    description:
      "List the sites, with their docks and whether they pick orders or only hold stock.",
    input: z.object({}),
    run: (_, { state }) =>
      listOf(state.sites).map(({ id, name, shiftStarts }) => ({
        ...{ siteId: id, name, picksOrders: shiftStarts !== null },
        docks: listOf(state.docks)
          .filter(({ siteId }) => siteId === id)
          .map((dock) => ({ dockId: dock.id, open: dock.open })),
      })),
  }),

  list_stock: tool.read({
    description:
      "List the bins of one SKU or of all, each with its site and its unallocated units.",
    input: z.object({ sku: z.string().optional() }),
    run(input, { state }) {
      if (input.sku) find(state.products, input.sku, "SKU");
      return listOf(state.bins)
        .filter(({ sku }) => !input.sku || sku === input.sku)
        .map(({ id, sku, siteId }) => ({
          binId: id,
          sku,
          siteId,
          freeUnits: freeUnits(state, id),
        }));
    },
  }),

  list_queues: tool.read({
    description:
      "Read the pick queue of every site that picks: each wave with its start and finish, and " +
      "when the shuttle brings in transferred stock.",
    input: z.object({}),
    run: (_, context) => pickingSites(context.state).map(({ id }) => showQueue(id, context)),
  }),

  get_wave: tool.read({
    description: "Read one wave, with its place in the queue, its picks and its collection.",
    input: z.object({ waveId }),
    run(input, context) {
      const { waves, siteId, shuttleArrives } = showQueue(
        siteOf(context.state, input.waveId),
        context,
      );
      return { siteId, shuttleArrives, ...waves.find((wave) => wave.waveId === input.waveId) };
    },
  }),

  list_collections: tool.read({
    description:
      "List carriers' collections: the cut-off, when parcels reach the customer, the heaviest " +
      "parcel, and the allowance, which is the most parcels that one wave may hand over.",
    input: z.object({ siteId: z.string().optional() }),
    run(input, context) {
      if (input.siteId) find(context.state.sites, input.siteId, "site");
      return Object.keys(context.state.collections)
        .map((id) => showCollection(id, context))
        .filter(({ siteId }) => !input.siteId || siteId === input.siteId);
    },
  }),

  allocate_stock: tool.write({
    description:
      "Have an order's wave at a bin's own site pick units from it, or as many as are free. It " +
      "replaces that wave's earlier pick from the bin. A new wave joins the back of the queue.",
    input: allocation,
    minutes: 2,
    run(input, { state, now }) {
      const { siteId } = find(state.bins, input.binId, "bin");
      return { ...allocate(state, { ...input, siteId }, now), binId: input.binId, siteId };
    },
  }),

  transfer_stock: tool.write({
    description:
      "As allocate_stock, but for the order's wave at another site, to which the shuttle takes " +
      "the units. That wave must not start before the shuttle arrives.",
    input: allocation.extend({ toSiteId: z.string() }),
    minutes: 2,
    run({ toSiteId: siteId, ...input }, { state, now }) {
      if (find(state.bins, input.binId, "bin").siteId === siteId) {
        refuse(`Bin ${input.binId} is at ${siteId} already. Use allocate_stock.`);
      }
      return { ...allocate(state, { ...input, siteId }, now), binId: input.binId, siteId };
    },
  }),

  release_stock: tool.write({
    description:
      "Take a bin's pick, or its transfer, out of a wave. A wave with no picks left is cancelled.",
    input: z.object({ waveId, binId: z.string() }),
    minutes: 2,
    run(input, { state, now }) {
      const { picks, siteId } = find(state.waves, input.waveId, "order wave");
      openSite(state, siteId, now);
      find(picks, input.binId, "pick in that wave from bin");
      delete picks[input.binId];
      const picksLeft = Object.keys(picks).length;
      if (picksLeft === 0) cancel(state, input.waveId);
      return { ...input, picksLeft };
    },
  }),

  move_wave: tool.write({
    description: "Move any wave to another position in its site's queue. The first position is 1.",
    input: z.object({ waveId, position: z.number().int().positive() }),
    minutes: 2,
    run({ waveId: id, position }, { state, now }) {
      const siteId = siteOf(state, id);
      const site = openSite(state, siteId, now);
      if (position > site.queue.length) refuse(`The queue has ${site.queue.length} positions.`);
      site.queue = site.queue.filter((other) => other !== id).toSpliced(position - 1, 0, id);
      return { siteId, queue: site.queue };
    },
  }),

  book_collection: tool.write({
    description: "Book all of a wave's parcels on one collection, in place of any earlier booking.",
    input: z.object({
      waveId,
      collectionId: z.string(),
      account: z.string().describe("The customer's freight account number"),
    }),
    minutes: 2,
    run({ account, ...booking }, { state, now }) {
      const wave = find(state.waves, booking.waveId, "order wave");
      openSite(state, wave.siteId, now);
      if (state.orders[wave.orderId]?.account !== account.trim()) {
        refuse("That is not this customer's freight account. Only the user can give it.");
      }
      book(state, wave, booking.collectionId);
      const collection = find(state.collections, booking.collectionId, "collection");
      return {
        ...booking,
        parcels: parcelsOf(state, wave, collection),
        bookingsLeft: bookingsLeft(state, wave.orderId),
      };
    },
  }),

  cancel_wave: tool.write({
    description: "Cancel a wave, with its picks, its transfers and its booking.",
    input: z.object({ waveId }),
    minutes: 2,
    run(input, { state }) {
      cancel(state, input.waveId);
      return { ...input, cancelled: true };
    },
  }),
};
