import { type Call, type SearchSpace, sum } from "@detour/core";
import { call, listOf } from "../kit/records.ts";
import type { Goal, State, Wave } from "./state.ts";
import {
  freeUnits,
  parcelsFor,
  parcelsOf,
  SETUP_MINUTES,
  statusOf,
  timetable,
  unitsOf,
} from "./waves.ts";

/** Whether a site's queue has some order that keeps its jobs in time and fits in the least wave. */
function hasGap(state: State, siteId: string, cutOff: number): boolean {
  const { shiftStarts = null, queue = [] } = state.sites[siteId] ?? {};
  if (shiftStarts === null) return false;
  // If any order meets every due time, earliest due first does (Jackson's rule).
  const work = [
    ...queue.flatMap((id) => state.jobs[id] ?? []),
    { minutes: SETUP_MINUTES + 1, due: cutOff },
  ];
  return work.every(
    ({ due }) =>
      shiftStarts + sum(work.filter((other) => other.due <= due).map(({ minutes }) => minutes)) <=
      due,
  );
}

/** The order, its waves, and the collections and bins that could be of use to it. */
function survey(state: State, goal: Goal) {
  const lines = Object.entries(state.orders[goal.orderId]?.lines ?? {}).map(([sku, units]) => ({
    ...{ sku, units },
    unitKg: state.products[sku]?.unitKg ?? 1,
  }));
  const waves = listOf(state.waves).filter(({ orderId }) => orderId === goal.orderId);
  const collections = listOf(state.collections)
    .map((collection) => ({ ...collection, siteId: state.docks[collection.dockId]?.siteId ?? "" }))
    .filter((one) => one.delivers <= goal.deliverBy && statusOf(state, one) === "running")
    .filter(({ siteId, cutOff, allowance }) => allowance > 0 && hasGap(state, siteId, cutOff));
  const reaches = (from: string, to: string) =>
    collections.some(
      ({ siteId, cutOff }) =>
        siteId === to && (from === to || (state.sites[to]?.shuttleArrives ?? 0) < cutOff),
    );
  const fits = (wave: Wave) =>
    collections.filter(
      (one) => one.siteId === wave.siteId && parcelsOf(state, wave, one) <= one.allowance,
    );
  const isSound = (wave: Wave) =>
    Object.entries(wave.picks).every(
      ([binId, { from }]) => state.bins[binId]?.siteId === from && reaches(from, wave.siteId),
    );
  const missing = ({ sku, units }: { sku: string; units: number }) =>
    units - sum(waves.map((wave) => unitsOf(state, wave, sku)));
  const isBooked = (wave: Wave) => fits(wave).some(({ id }) => id === wave.collectionId);
  return { lines, waves, collections, reaches, fits, isSound, missing, isBooked };
}

type Survey = ReturnType<typeof survey>;

/** Each pick is all that is missing, or as much of it as a collection at its site has room for. */
function picks(state: State, { orderId }: Goal, view: Survey, revising: boolean): Call[] {
  const { lines, waves, collections, reaches, missing } = view;
  const sites = [...new Set(collections.map(({ siteId }) => siteId))];
  return listOf(state.bins).flatMap(({ id: binId, sku, siteId: from }) => {
    const line = lines.find((one) => one.sku === sku);
    if (!line || !(revising || line === lines.find((one) => missing(one) > 0))) return [];
    return sites
      .filter((to) => reaches(from, to))
      .flatMap((toSiteId) => {
        const wave = waves.find(({ siteId }) => siteId === toSiteId);
        const pick = wave?.picks[binId];
        if (pick && !revising) return [];
        const has = (of: string) => (wave ? unitsOf(state, wave, of) : 0);
        const most = (pick?.units ?? 0) + Math.min(missing(line), freeUnits(state, binId));
        const amounts = collections
          .filter(({ siteId }) => siteId === toSiteId)
          .map(({ allowance, maxParcelKg }) => {
            const others = lines.filter((other) => other !== line);
            const used = sum(
              others.map((other) => parcelsFor(has(other.sku), other.unitKg, maxParcelKg)),
            );
            const room = (allowance - used) * Math.floor(maxParcelKg / line.unitKg);
            return Math.min(most, room - has(sku) + (pick?.units ?? 0));
          });
        // A pick that no collection has room for could only be taken back.
        return [...new Set(revising ? [most, ...amounts] : amounts)]
          .filter((units) => units > 0 && (units !== pick?.units || from !== pick.from))
          .map((units) =>
            from === toSiteId
              ? call("allocate_stock", { orderId, binId, units })
              : call("transfer_stock", { orderId, binId, units, toSiteId }),
          );
      });
  });
}

function isInOrder(state: State, siteId: string): boolean {
  const shuttle = state.sites[siteId]?.shuttleArrives ?? 0;
  return timetable(state, siteId).every(({ id, starts, finishes }) => {
    const wave = state.waves[id];
    const due = state.jobs[id]?.due ?? state.collections[wave?.collectionId ?? ""]?.cutOff ?? 0;
    const waits = Object.values(wave?.picks ?? {}).some(({ from }) => from !== siteId);
    return finishes <= due && (!waits || starts >= shuttle);
  });
}

// Picks, bookings and queue moves end the same in any order, so bookings are offered only once the
// picks are complete, and moves once those are booked. Nothing here opens up with time, so there
// is no waiting. Other people's waves may be moved, but cancelling one is always a harm.
// Until a booking, or a wave that cannot ship, it is enough to fill the lines in turn:
// a pick that is taken back need not have been made.
function moves(state: State, goal: Goal): Call[] {
  const view = survey(state, goal);
  const { lines, waves, fits, isSound, missing, isBooked } = view;
  const account = state.orders[goal.orderId]?.account ?? "";
  const picked = lines.every((line) => missing(line) === 0) && waves.every(isSound);
  const bookings = (picked ? waves : []).flatMap((wave) =>
    fits(wave)
      .filter(({ id }) => id !== wave.collectionId)
      .map(({ id }) => call("book_collection", { waveId: wave.id, collectionId: id, account })),
  );
  const reorderings = (picked && waves.every(isBooked) ? listOf(state.sites) : [])
    .filter(({ id }) => !isInOrder(state, id))
    .flatMap(({ queue }) =>
      queue.flatMap((waveId) =>
        queue.flatMap((other, at) =>
          other === waveId ? [] : call("move_wave", { waveId, position: at + 1 }),
        ),
      ),
    );
  const revising =
    state.orders[goal.orderId]?.bookingsMade !== 0 ||
    waves.some((wave) => !isSound(wave) || fits(wave).length === 0);
  const removals = (revising ? waves : []).flatMap(({ id: waveId, picks: own }) => [
    call("cancel_wave", { waveId }),
    ...Object.keys(own).map((binId) => call("release_stock", { waveId, binId })),
  ]);
  return [...reorderings, ...bookings, ...picks(state, goal, view, revising), ...removals];
}

/** A write for each line that is short, and one for each wave that has no collection or bad picks. */
function bound(state: State, goal: Goal): number {
  const { lines, waves, collections, reaches, isSound, missing, isBooked } = survey(state, goal);
  const sites = [...new Set(collections.map(({ siteId }) => siteId))];
  const inReach = Object.values(state.bins).filter((bin) =>
    sites.some((to) => reaches(bin.siteId, to)),
  );
  const stocked = lines.every(
    ({ sku, units }) =>
      sum(inReach.filter((bin) => bin.sku === sku).map((bin) => bin.units)) >= units,
  );
  const mostKg = (site: string) =>
    Math.max(
      ...collections
        .filter(({ siteId }) => siteId === site)
        .map((one) => one.allowance * one.maxParcelKg),
    );
  const kg = sum(lines.map(({ units, unitKg }) => units * unitKg));
  if (!stocked || sum(sites.map(mostKg)) < kg) return Infinity;
  const short = lines.filter((line) => missing(line) > 0).length;
  // One pick can both mend a wave and fill a line, but it never books a wave.
  const unbooked = waves.filter(({ collectionId }) => collectionId === null).length;
  const faulty = waves.filter((wave) => !isSound(wave) || !isBooked(wave)).length;
  return Math.max(short + (waves.length === 0 ? 1 : unbooked), faulty);
}

function key({ orders, sites, docks, lanes, bins, waves, collections }: State): string {
  const own = Object.entries(waves).map(([id, { picks: taken, collectionId }]) => {
    const sorted = Object.entries(taken).map(([bin, { units, from }]) => `${bin} ${units} ${from}`);
    return `${id} ${collectionId} ${sorted.sort()}`;
  });
  const world = [sites, docks, lanes, bins, collections].flatMap(Object.values).map(Object.values);
  const bookings = Object.values(orders).map(({ bookingsMade }) => bookingsMade);
  return `${own.sort()};${bookings};${world}`;
}

export const searchSpace: SearchSpace<State, Goal> = { moves, bound, changesOnlyHinder: true, key };
