import { find, refuse, sum } from "@detour/core";
import type { Collection, State, Wave } from "./state.ts";

/** A wave takes this long, and a minute for each unit. */
export const SETUP_MINUTES = 10;
/** The checks cannot count along a longer queue. */
export const MAX_QUEUE = 8;

/** An order has at most one wave at a site. */
export function waveIdOf(orderId: string, siteId: string): string {
  return `${orderId}/${siteId}`;
}

export function unitsOf(state: State, wave: Wave, sku?: string): number {
  const picks = Object.entries(wave.picks).filter(([id]) => !sku || state.bins[id]?.sku === sku);
  return sum(picks.map(([, { units }]) => units));
}

export function freeUnits(state: State, binId: string): number {
  const taken = Object.values(state.waves).map(({ picks }) => picks[binId]?.units ?? 0);
  return find(state.bins, binId, "bin").units - sum(taken);
}

/** Products are never mixed in a parcel, and a unit is never split. */
export function parcelsFor(units: number, unitKg: number, maxParcelKg: number): number {
  return Math.ceil(units / Math.floor(maxParcelKg / unitKg));
}

export function parcelsOf(state: State, wave: Wave, { maxParcelKg }: Collection): number {
  return sum(
    Object.entries(state.products).map(([sku, { unitKg }]) =>
      parcelsFor(unitsOf(state, wave, sku), unitKg, maxParcelKg),
    ),
  );
}

/** When each entry of a site's queue starts and finishes. */
export function timetable(state: State, siteId: string) {
  const { shiftStarts, queue } = find(state.sites, siteId, "site");
  let finishes = shiftStarts ?? 0;
  return queue.map((id) => {
    const [starts, wave] = [finishes, state.waves[id]];
    finishes += wave ? SETUP_MINUTES + unitsOf(state, wave) : (state.jobs[id]?.minutes ?? 0);
    return { id, starts, finishes };
  });
}

export function statusOf(state: State, { dockId, lane }: Collection) {
  if (!state.docks[dockId]?.open) return "dock closed";
  return state.lanes[lane]?.open ? "running" : "lane suspended";
}

/** A site whose queue can still be changed. */
export function openSite(state: State, siteId: string, now: number) {
  const site = find(state.sites, siteId, "site");
  if (site.shiftStarts === null) refuse(`${siteId} only holds stock. Transfer it to be picked.`);
  if (site.shiftStarts < now) refuse(`The shift at ${siteId} has begun, so its waves are fixed.`);
  return site;
}

/** Sets what an order's wave at a site takes from a bin, as far as the bin allows. */
export function allocate(
  state: State,
  {
    orderId,
    binId,
    siteId,
    units,
  }: { orderId: string; binId: string; siteId: string; units: number },
  now: number,
): { waveId: string; allocated: number } {
  const { lines } = find(state.orders, orderId, "order");
  const bin = find(state.bins, binId, "bin");
  const { queue } = openSite(state, siteId, now);
  if (lines[bin.sku] === undefined) refuse(`Order ${orderId} has no line for ${bin.sku}.`);
  const waveId = waveIdOf(orderId, siteId);
  const wave = state.waves[waveId];
  const allocated = Math.min(units, freeUnits(state, binId) + (wave?.picks[binId]?.units ?? 0));
  if (allocated === 0) refuse(`Bin ${binId} has no free units.`);
  const pick = { units: allocated, from: bin.siteId };
  if (wave) wave.picks[binId] = pick;
  else {
    state.waves[waveId] = { orderId, siteId, picks: { [binId]: pick }, collectionId: null };
    queue.push(waveId);
  }
  return { waveId, allocated };
}

/** The site in whose queue a wave or a job stands. */
export function siteOf(state: State, id: string): string {
  const found = Object.entries(state.sites).find(([, { queue }]) => queue.includes(id));
  return found?.[0] ?? refuse(`There is no wave ${JSON.stringify(id)} in any queue.`);
}

export function cancel(state: State, id: string): void {
  const site = find(state.sites, siteOf(state, id), "site");
  site.queue = site.queue.filter((other) => other !== id);
  delete state.waves[id];
}

export function bookingsLeft(state: State, orderId: string): number {
  const { bookingsAllowed, bookingsMade } = find(state.orders, orderId, "order");
  return bookingsAllowed - bookingsMade;
}

export function book(state: State, wave: Wave, collectionId: string): void {
  const collection = find(state.collections, collectionId, "collection");
  const [status, place] = [statusOf(state, collection), state.docks[collection.dockId]?.siteId];
  if (place !== wave.siteId) refuse(`${collectionId} calls at ${place}, not at ${wave.siteId}.`);
  if (status !== "running") refuse(`${collectionId} cannot be booked: ${status}.`);
  const parcels = parcelsOf(state, wave, collection);
  if (parcels > collection.allowance) {
    refuse(`The wave makes ${parcels} parcels, and ${collectionId} takes ${collection.allowance}.`);
  }
  if (bookingsLeft(state, wave.orderId) === 0)
    refuse(`No more bookings are taken for ${wave.orderId}.`);
  find(state.orders, wave.orderId, "order").bookingsMade += 1;
  wave.collectionId = collectionId;
}

export function brokenRules(state: State): string[] {
  return [
    ...Object.keys(state.bins)
      .filter((id) => freeUnits(state, id) < 0)
      .map((id) => `bin ${id} has allocated more units than it has`),
    ...Object.entries(state.waves)
      .filter(([id, { siteId }]) => !state.sites[siteId]?.queue.includes(id))
      .map(([id]) => `wave ${id} is not in its site's queue`),
    ...Object.entries(state.sites)
      .filter(([, { queue }]) => queue.length > MAX_QUEUE || new Set(queue).size < queue.length)
      .map(([id]) => `the queue at ${id} is too long, or holds a wave twice`),
  ];
}
