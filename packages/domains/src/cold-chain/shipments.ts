import { find, refuse, sum } from "@detour/core";
import type { Run, Shipment, State } from "./state.ts";

export const HOLD_MINUTES = 90;
export const HANDOFF_MINUTES = 15;
/** The minutes out of range that one coolant pack makes up for. */
export const COOLANT_MINUTES = 50;

export function isLive({ status }: { status: string }): boolean {
  return status === "held" || status === "released";
}

function liveWhere(state: State, test: (shipment: Shipment) => boolean): Shipment[] {
  return Object.values(state.shipments).filter((shipment) => isLive(shipment) && test(shipment));
}

export function freeDoses(state: State, lotId: string): number {
  const promised = liveWhere(state, (shipment) => shipment.lotId === lotId);
  return find(state.lots, lotId, "lot").doses - sum(promised.map(({ doses }) => doses));
}

/** Below zero where the vehicle has been given more than it can carry. */
export function freeRoom(state: State, runId: string): number {
  const { capacity, loadsFirst } = find(state.runs, runId, "run");
  const booked = liveWhere(state, ({ runIds }) => runIds.includes(runId));
  return capacity - sum([...loadsFirst, ...booked].map(({ doses }) => doses));
}

export function freePacks(state: State, siteId: string): number {
  const packed = liveWhere(
    state,
    ({ coolant, lotId }) => coolant && state.lots[lotId]?.siteId === siteId,
  );
  return find(state.sites, siteId, "site").packs - packed.length;
}

export function statusOf(state: State, { from, to, road }: Run) {
  if (!state.roads[road]?.open) return "road closed";
  return state.sites[from]?.open && state.sites[to]?.open ? "scheduled" : "site closed";
}

/** The minutes out of range over some runs and the waits between them. */
export function exposure(state: State, legs: Run[]): number {
  return sum(
    legs.map(({ from, departs, arrives, chilled, doorMinutes }, at) => {
      const wait = departs - (legs[at - 1]?.arrives ?? departs);
      const warmWait = state.sites[from]?.coldRoom ? 0 : wait;
      return warmWait + doorMinutes + (chilled ? 0 : arrives - departs);
    }),
  );
}

/** Refuses runs that cannot carry a lot one after the other. Temperature is not checked. */
function checkRoute(state: State, lotId: string, runIds: string[], now: number): void {
  let [place, ready] = [find(state.lots, lotId, "lot").siteId, now];
  for (const id of runIds) {
    const run = find(state.runs, id, "run");
    const status = statusOf(state, run);
    if (status !== "scheduled") refuse(`Run ${id} is not going: ${status}.`);
    if (run.from !== place) refuse(`Run ${id} leaves from ${run.from}, not from ${place}.`);
    if (run.departs < ready) refuse(`Run ${id} leaves before the doses could be loaded.`);
    [place, ready] = [run.to, run.arrives + HANDOFF_MINUTES];
  }
}

/** How many of the doses asked for the lot and the vehicles have left. It refuses if none. */
export function dosesThatFit(
  state: State,
  { lotId, runIds, doses }: Pick<Shipment, "lotId" | "runIds" | "doses">,
  now: number,
): number {
  checkRoute(state, lotId, runIds, now);
  const stock = freeDoses(state, lotId);
  if (stock <= 0) refuse(`Lot ${lotId} has no free doses.`);
  const rooms = runIds.map((id) => freeRoom(state, id));
  const full = runIds[rooms.findIndex((room) => room <= 0)];
  if (full) refuse(`Run ${full} has no room.`);
  return Math.min(doses, stock, ...rooms);
}

export function liveShipment(state: State, id: string): Shipment {
  const shipment = find(state.shipments, id, "shipment");
  return isLive(shipment) ? shipment : refuse(`Shipment ${id} is ${shipment.status}.`);
}

function departureOf(state: State, runIds: string[]): number {
  return find(state.runs, runIds[0] ?? "", "run").departs;
}

/** A shipment that can still be changed, since it has not left its depot. */
export function waitingShipment(state: State, id: string, now: number): Shipment {
  const shipment = liveShipment(state, id);
  if (departureOf(state, shipment.runIds) < now) refuse(`Shipment ${id} is past its departure.`);
  return shipment;
}

/** Makes a change to a shipment. If it was released, standby freight takes the room that it leaves. */
export function forfeitingRoom(state: State, shipment: Shipment, change: () => void): void {
  const before = shipment.status === "released" ? shipment.runIds : [];
  const rooms = before.map((id) => ({ id, room: Math.max(0, freeRoom(state, id)) }));
  change();
  for (const { id, room } of rooms) {
    const doses = freeRoom(state, id) - room;
    if (doses > 0) find(state.runs, id, "run").loadsFirst.push({ cargo: "standby freight", doses });
  }
}

export function lapseHolds(state: State, { to }: { to: number }): void {
  for (const shipment of Object.values(state.shipments)) {
    if (shipment.status === "held" && shipment.heldUntil <= to) shipment.status = "lapsed";
  }
}

export function brokenRules(state: State): string[] {
  return [
    ...Object.keys(state.lots)
      .filter((id) => freeDoses(state, id) < 0)
      .map((id) => `lot ${id} has promised more doses than it has`),
    ...Object.keys(state.sites)
      .filter((id) => freePacks(state, id) < 0)
      .map((id) => `${id} has used more coolant packs than it has`),
  ];
}
