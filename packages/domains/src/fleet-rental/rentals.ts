import { find, refuse, sum } from "@detour/core";
import { listOf } from "../kit/records.ts";
import type { Lot, Rental, State } from "./state.ts";

export const SHUTTLE_FEE = 40;
export const RUSH_FEE = 25;

export const lotOf = (state: State, lotId: string) => find(state.lots, lotId, "lot");
export const modelOf = (state: State, { model }: Lot) => find(state.models, model, "model");
export const branchOf = (state: State, name: string) => find(state.branches, name, "branch");

export const booked = (state: State) =>
  listOf(state.rentals).filter(({ status }) => status === "booked");

/** A lot's vehicles that no rental has. It is below zero where the lot is overbooked. */
export const unitsFree = (state: State, lotId: string) =>
  lotOf(state, lotId).units - booked(state).filter((rental) => rental.lotId === lotId).length;

/** How long an entry of a cleaning queue takes. */
export function minutesOf(state: State, entry: string): number {
  const rental = state.rentals[entry];
  if (!rental) return state.jobs[entry]?.minutes ?? 0;
  return rental.status === "booked" ? modelOf(state, lotOf(state, rental.lotId)).cleaning : 0;
}

/** When a rental's vehicle has been cleaned, and then brought to where it is wanted. */
export function readyAt(state: State, rentalId: string): number {
  const { lotId, shuttleTo } = find(state.rentals, rentalId, "rental");
  const { queue, shuttleMinutes } = branchOf(state, lotOf(state, lotId).branch);
  const cleaned = queue.slice(0, queue.indexOf(rentalId) + 1);
  const shuttle = shuttleTo === null ? 0 : (shuttleMinutes[shuttleTo] ?? 0);
  return state.closesAt + sum(cleaned.map((entry) => minutesOf(state, entry))) + shuttle;
}

export function retime(state: State): void {
  for (const [id, rental] of Object.entries(state.rentals)) {
    if (rental.team === state.team && rental.status === "booked")
      rental.readyAt = readyAt(state, id);
  }
}

export function liveRental(state: State, rentalId: string): Rental {
  const rental = find(state.rentals, rentalId, "rental");
  if (rental.status !== "booked") refuse(`Rental ${rentalId} is ${rental.status}.`);
  return rental;
}

/** A lot that has a vehicle free which may be returned to that branch. */
export function lotOnOffer(state: State, lotId: string, returnTo: string): Lot {
  const lot = lotOf(state, lotId);
  branchOf(state, returnTo);
  if (unitsFree(state, lotId) <= 0) refuse(`Lot ${lotId} has no vehicle free.`);
  if (!lot.oneWay && returnTo !== lot.branch) refuse(`${lotId} must be returned to ${lot.branch}.`);
  return lot;
}

export function checkLicence(state: State, driverId: string, lot: Lot): void {
  const { name, licences } = find(state.drivers, driverId, "driver");
  const { licence } = modelOf(state, lot);
  if (!licences.includes(licence)) refuse(`${name} has no ${licence} licence.`);
}

export function leaveQueue(state: State, rentalId: string): void {
  for (const { queue } of Object.values(state.branches)) {
    if (queue.includes(rentalId)) queue.splice(queue.indexOf(rentalId), 1);
  }
}

export function joinQueue(state: State, rentalId: string, lot: Lot): void {
  if (modelOf(state, lot).cleaning > 0) branchOf(state, lot.branch).queue.push(rentalId);
}

/** Puts a rental ahead of everything in its queue but the priority jobs. */
export function rush(state: State, rentalId: string): void {
  const rental = liveRental(state, rentalId);
  const branch = branchOf(state, lotOf(state, rental.lotId).branch);
  if (!branch.queue.includes(rentalId)) refuse(`${rentalId} is not waiting to be cleaned.`);
  const first = branch.queue.filter((entry) => state.jobs[entry]?.priority);
  const queue = [...new Set([...first, rentalId, ...branch.queue])];
  if (queue.indexOf(rentalId) >= branch.queue.indexOf(rentalId)) {
    refuse(`${rentalId} is as far forward as it can go.`);
  }
  branch.queue = queue;
  rental.fees += RUSH_FEE;
}

export function brokenRules(state: State): string[] {
  const entries = Object.values(state.branches).flatMap(({ queue }) => queue);
  const unlicensed = booked(state).filter(
    ({ team, lotId, driverId }) =>
      team === state.team &&
      !state.drivers[driverId]?.licences.includes(modelOf(state, lotOf(state, lotId)).licence),
  );
  return [
    ...(new Set(entries).size < entries.length ? ["something is queued twice"] : []),
    ...unlicensed.map(({ id }) => `${id} has a driver without its licence`),
  ];
}
