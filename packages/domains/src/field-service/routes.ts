// A technician's day: the times that an order of stops gives, and the ways to change that order.
import { find, refuse } from "@detour/core";
import { listOf } from "../kit/records.ts";
import type { State } from "./state.ts";

export const LOCAL_DRIVE = 10;
export const COLLECTION_MINUTES = 10;

function driveMinutes({ districts }: State, from: string, to: string): number {
  const toCentre = (id: string) => {
    const { roadOpen, roadMinutes, detourMinutes } = find(districts, id, "district");
    return roadOpen ? roadMinutes : detourMinutes;
  };
  return from === to ? LOCAL_DRIVE : toCentre(from) + toCentre(to);
}

export interface Visit {
  stopId: string;
  start: number;
  end: number;
  /** For a job, whether its part is on board. For a collection, whether the part is handed out. */
  equipped: boolean;
}

/** Drives a route from the start of the shift. Arriving early means waiting. */
export function drive(state: State, technicianId: string, route: readonly string[]) {
  const technician = find(state.technicians, technicianId, "technician");
  const inVan = Object.values(state.parts).filter(({ at }) => at === technicianId);
  const onBoard = inVan.map(({ type }) => type);
  let [place, time] = [technician.districtId, technician.shiftStart];
  const visits = route.map((stopId): Visit => {
    const [job, part] = [state.jobs[stopId], state.parts[stopId]];
    const store = state.stores[part?.at ?? ""];
    const { districtId, opens } = job ?? store ?? refuse(`There is no stop ${stopId}.`);
    const start = Math.max(opens, time + driveMinutes(state, place, districtId));
    [place, time] = [districtId, start + (job?.minutes ?? COLLECTION_MINUTES)];
    const handedOut = store?.working === true && time <= store.closes;
    if (part && handedOut) onBoard.push(part.type);
    const equipped = job ? job.partType === null || onBoard.includes(job.partType) : handedOut;
    return { stopId, start, end: time, equipped };
  });
  const homeward = route.length > 0 ? driveMinutes(state, place, technician.districtId) : 0;
  return { visits, homeAt: time + homeward };
}

/** Brings `state.forecast` up to date. Time does it too, for changes that no tool made. */
export function updateForecast(state: State): void {
  const forecast: State["forecast"] = { visits: {}, homeAt: {} };
  for (const [technicianId, { route }] of Object.entries(state.technicians)) {
    const { visits, homeAt } = drive(state, technicianId, route);
    forecast.homeAt[technicianId] = homeAt;
    for (const { stopId, end, equipped } of visits) {
      if (stopId in state.jobs) forecast.visits[stopId] = { technicianId, end, equipped };
    }
  }
  state.forecast = forecast;
}

export function technicianOf(stopId: string, { technicians }: State): string | undefined {
  return Object.keys(technicians).find((id) => technicians[id]?.route.includes(stopId));
}

export function collectionFor(jobId: string, { parts }: State): string | undefined {
  return Object.keys(parts).find((id) => parts[id]?.jobId === jobId);
}

export function removeStop(state: State, stopId: string): void {
  const technician = state.technicians[technicianOf(stopId, state) ?? ""];
  if (technician) technician.route = technician.route.filter((id) => id !== stopId);
}

export function dropCollection(state: State, jobId: string): void {
  const partId = collectionFor(jobId, state);
  if (partId === undefined) return;
  removeStop(state, partId);
  find(state.parts, partId, "part").jobId = null;
}

export interface Placement {
  technicianId: string;
  /** The first stop is 1. */
  position: number;
}

/** Puts a stop on a route, and takes it from where it was. Lateness is the dispatcher's to mind. */
export function placeStop(state: State, stopId: string, at: Placement, now: number): void {
  const technician = find(state.technicians, at.technicianId, "technician");
  if (technician.shiftStart <= now)
    refuse(`${technician.name} has set off, and the route is fixed.`);
  removeStop(state, stopId);
  const last = technician.route.length + 1;
  if (at.position > last) refuse(`The position on that route must be from 1 to ${last}.`);
  technician.route = technician.route.toSpliced(at.position - 1, 0, stopId);
}

export function placeJob(state: State, jobId: string, at: Placement, now: number): void {
  const { skill } = find(state.jobs, jobId, "job");
  const { name, skills } = find(state.technicians, at.technicianId, "technician");
  if (!skills.includes(skill)) refuse(`${name} is not qualified for ${skill}.`);
  if (technicianOf(jobId, state) !== at.technicianId) dropCollection(state, jobId);
  placeStop(state, jobId, at, now);
}

/** Lowering overtime is free, and gives no approval back. */
export function bookOvertime(state: State, technicianId: string, wanted: number): void {
  const technician = find(state.technicians, technicianId, "technician");
  const minutes = Math.min(wanted, technician.overtimeAllowance);
  if (minutes > technician.overtimeBooked) {
    if (drive(state, technicianId, technician.route).homeAt <= technician.shiftEnd) {
      refuse(`${technician.name} is home within the shift, so payroll will not approve overtime.`);
    }
    if (state.approvalsLeft === 0) refuse("Payroll approves no more overtime today.");
    state.approvalsLeft -= 1;
  }
  technician.overtimeBooked = minutes;
}

export function brokenRules(state: State): string[] {
  const stops = Object.values(state.technicians).flatMap(({ route }) => route);
  return [
    ...stops.filter((id, at) => stops.indexOf(id) !== at).map((id) => `${id} is visited twice`),
    ...listOf(state.parts)
      .filter(({ id, jobId }) => technicianOf(id, state) !== technicianOf(jobId ?? "", state))
      .map(({ id }) => `${id} is not on the route of its job`),
    ...listOf(state.technicians)
      .filter(({ overtimeBooked, overtimeAllowance }) => overtimeBooked > overtimeAllowance)
      .map(({ id }) => `${id} has more overtime than is allowed`),
  ];
}
