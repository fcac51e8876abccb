import { type Call, type Done, type Planner, type Senses, sayList, sum } from "@detour/core";
import { z } from "zod";
import { call } from "../kit/records.ts";
import { hearTime, toMinutes } from "../kit/times.ts";
import { downtimeWaiter } from "../kit/tool-downtime.ts";
import { phrases } from "./phrases.ts";
import { resequence } from "./resequence.ts";
import { parcelsFor, SETUP_MINUTES, waveIdOf } from "./waves.ts";

const time = z.string().transform(toMinutes);
const lineSchema = z.object({ sku: z.string(), unitKg: z.number(), units: z.number() });
const orderSchema = z.object({
  orderId: z.string(),
  lines: z.array(lineSchema),
  bookingsLeft: z.number(),
});
const binSchema = z.object({
  binId: z.string(),
  sku: z.string(),
  siteId: z.string(),
  freeUnits: z.number(),
});
const pickSchema = z.object({
  binId: z.string(),
  sku: z.string(),
  units: z.number(),
  from: z.string(),
});
const collectionSchema = z.object({
  ...{
    collectionId: z.string(),
    siteId: z.string(),
    status: z.string(),
    cutOff: time,
    delivers: time,
  },
  ...{ maxParcelKg: z.number(), allowance: z.number() },
});
const waveSchema = z.object({
  ...{ waveId: z.string(), starts: time, finishes: time, due: time.optional() },
  ...{ picks: z.array(pickSchema).default([]), collection: collectionSchema.nullish() },
});
const queueSchema = z.object({
  siteId: z.string(),
  shiftStarts: time,
  shuttleArrives: time,
  waves: z.array(waveSchema),
});

type Line = z.infer<typeof lineSchema>;
type Pick = z.infer<typeof pickSchema>;
type Request = z.infer<typeof orderSchema> & { account: string; deliverBy: number };
type View = Awaited<ReturnType<typeof look>>;
type Site = View["sites"][number];
/** Calls that give stock back come first, so that the other site can take it. */
type Work = { undo: Call[]; make: Call[] };

async function look({ read }: Senses, { orderId, deliverBy }: Request) {
  const queues = await read("list_queues", {}, z.array(queueSchema));
  const offers = await read("list_collections", {}, z.array(collectionSchema));
  const stock = await read("list_stock", {}, z.array(binSchema));
  const sites = queues.map((queue) => ({
    ...queue,
    own: queue.waves.find(({ waveId }) => waveId === waveIdOf(orderId, queue.siteId)),
    offers: offers.filter(
      ({ siteId, status, delivers }) =>
        siteId === queue.siteId && status === "running" && delivers <= deliverBy,
    ),
  }));
  const taken = sites.flatMap(({ own }) => own?.picks ?? []);
  const bins = stock.map((bin) => ({
    ...bin,
    units:
      bin.freeUnits +
      sum(taken.filter(({ binId }) => binId === bin.binId).map(({ units }) => units)),
  }));
  return { sites, bins };
}

/** Ways to share a line between the two sites: all at one, or what one has and the rest. */
function sharings({ sku, units }: Line, { sites, bins }: View): Pick[][][] {
  const stock = bins.filter((bin) => bin.sku === sku);
  const [first = 0, second = 0] = sites.map(({ siteId }) =>
    Math.min(units, sum(stock.filter((bin) => bin.siteId === siteId).map((bin) => bin.units))),
  );
  return [...new Set([units, 0, first, units - second])].flatMap((share) => {
    const left = stock.map((bin) => ({ ...bin }));
    const needs = [share, units - share];
    const picks: Pick[][] = sites.map(() => []);
    for (const local of [true, false]) {
      for (const [at, { siteId }] of sites.entries()) {
        for (const bin of left.filter((one) => (one.siteId === siteId) === local)) {
          const take = Math.min(needs[at] ?? 0, bin.units);
          if (take > 0) picks[at]?.push({ binId: bin.binId, sku, units: take, from: bin.siteId });
          [needs[at], bin.units] = [(needs[at] ?? 0) - take, bin.units - take];
        }
      }
    }
    return sum(needs) === 0 ? [picks] : [];
  });
}

/** The calls that turn a site's present wave into one with the given picks. */
function repick({ siteId, own }: Site, picks: Pick[], orderId: string) {
  const waveId = waveIdOf(orderId, siteId);
  const before = ({ binId }: Pick) => own?.picks.find((pick) => pick.binId === binId);
  const kept = picks.some(before);
  const set = ({ binId, units, from }: Pick) =>
    from === siteId
      ? call("allocate_stock", { orderId, binId, units })
      : call("transfer_stock", { orderId, binId, units, toSiteId: siteId });
  const changed = picks.filter(
    (pick) => pick.units !== before(pick)?.units || pick.from !== before(pick)?.from,
  );
  const shrinks = (pick: Pick) => pick.units < (before(pick)?.units ?? 0);
  const releases = (own?.picks ?? [])
    .filter(({ binId }) => !picks.some((pick) => pick.binId === binId))
    .map(({ binId }) => call("release_stock", { waveId, binId }));
  const undo =
    own && !kept
      ? [call("cancel_wave", { waveId })]
      : [...releases, ...changed.filter(shrinks).map(set)];
  return { waveId, kept, undo, make: changed.filter((pick) => !shrinks(pick)).map(set) };
}

const isBooking = ({ tool }: Call) => tool === "book_collection";
const size = ({ undo, make }: Work) => undo.length + make.length;
const least = (options: Work[]) => options.toSorted((a, b) => size(a) - size(b))[0];

/** The least work that ships some picks from a site and keeps its other waves in time. */
function workAt(site: Site, picks: Pick[], { orderId, lines, account }: Request): Work | undefined {
  const { waveId, kept, undo, make } = repick(site, picks, orderId);
  const jobs = site.waves.flatMap(({ waveId: id, starts, finishes, due }) =>
    due === undefined ? [] : [{ id, minutes: finishes - starts, due, ready: 0 }],
  );
  if (picks.length === 0) return { undo, make: resequence(jobs, site.shiftStarts) ?? [] };

  const unitsOf = (sku: string) =>
    sum(picks.filter((pick) => pick.sku === sku).map(({ units }) => units));
  const place = kept && site.own ? site.waves.indexOf(site.own) : jobs.length;
  const minutes = SETUP_MINUTES + sum(picks.map(({ units }) => units));
  const ready = picks.some(({ from }) => from !== site.siteId) ? site.shuttleArrives : 0;
  const options = site.offers.flatMap(({ collectionId, cutOff: due, maxParcelKg, allowance }) => {
    const parcels = sum(
      lines.map(({ sku, unitKg }) => parcelsFor(unitsOf(sku), unitKg, maxParcelKg)),
    );
    const queue = jobs.toSpliced(place, 0, { id: waveId, minutes, due, ready });
    const moves = parcels <= allowance && resequence(queue, site.shiftStarts);
    if (!moves) return [];
    const booked = kept && site.own?.collection?.collectionId === collectionId;
    const booking = booked ? [] : [call("book_collection", { waveId, collectionId, account })];
    return [{ undo, make: [...make, ...booking, ...moves] }];
  });
  return least(options);
}

function merge(works: (Work | undefined)[]): Work[] {
  const possible = works.filter((work) => work !== undefined);
  if (possible.length < works.length) return [];
  return [
    { undo: possible.flatMap(({ undo }) => undo), make: possible.flatMap(({ make }) => make) },
  ];
}

/** Whether the present waves pick all the lines, from bins that are where they were. */
function isWhole({ sites, bins }: View, lines: Line[]): boolean {
  const picks = sites.flatMap(({ own }) => own?.picks ?? []);
  const picked = (sku: string) =>
    sum(picks.filter((pick) => pick.sku === sku).map(({ units }) => units));
  return (
    lines.every(({ sku, units }) => picked(sku) === units) &&
    picks.every(({ binId, from }) => bins.some((bin) => bin.binId === binId && bin.siteId === from))
  );
}

/** How an order leaves once some calls are made. */
function sayShipping(orderId: string, { sites }: View, calls: Call[]): Done {
  const booked = new Map(sites.map(({ own }) => [own?.waveId, own?.collection?.collectionId]));
  for (const { tool, args } of calls) {
    if (tool === "cancel_wave") booked.delete(String(args.waveId));
    if (tool === "book_collection") booked.set(String(args.waveId), String(args.collectionId));
  }
  const collections = [...booked.values()].filter((id) => id !== undefined);
  const done = `Order ${orderId} is queued, leaves on ${sayList(collections)}, and will arrive in time.`;
  return { done, facts: { collections } };
}

export const planner: Planner = async (senses) => {
  const said = await phrases.understand(senses);
  const deliverBy = hearTime(said.get("deadline"), senses.time());
  const [order] = await senses.read(
    "find_orders",
    { customer: said.get("customer") },
    z.tuple([orderSchema]),
  );
  const request = { ...order, deliverBy, account: said.get("account") };
  let { bookingsLeft } = order;
  const waitOutDowntime = downtimeWaiter(senses);

  return async () => {
    const view = await look(senses, request);
    // For each site, its picks.
    const layouts = order.lines.reduce<Pick[][][]>(
      (sofar, line) =>
        sofar.flatMap((layout) =>
          sharings(line, view).map((shares) =>
            shares.map((picks, at) => [...(layout[at] ?? []), ...picks]),
          ),
        ),
      [[]],
    );
    if (isWhole(view, order.lines)) layouts.unshift(view.sites.map(({ own }) => own?.picks ?? []));
    const workFor = (layout: Pick[][]) =>
      merge(view.sites.map((site, at) => workAt(site, layout[at] ?? [], request)));
    const best = least(
      layouts.flatMap(workFor).filter(({ make }) => make.filter(isBooking).length <= bookingsLeft),
    );
    const { undo = [], make = [] } = best ?? workFor([])[0] ?? {};
    const calls = [...undo, ...make];
    if (calls.length === 0) {
      return best
        ? sayShipping(order.orderId, view, [])
        : { infeasible: "No site and carrier are left that can deliver the whole order in time." };
    }
    return {
      async steps(perform, checkpoint) {
        await waitOutDowntime(perform);
        for (const step of calls) {
          if (isBooking(step) && bookingsLeft <= 2) checkpoint();
          const result = await perform(step.tool, step.args);
          if (isBooking(step)) bookingsLeft = Number(result.bookingsLeft);
        }
        return best && sayShipping(order.orderId, view, calls);
      },
    };
  };
};
