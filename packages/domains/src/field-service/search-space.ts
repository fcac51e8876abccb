import type { Call, SearchSpace } from "@detour/core";
import { call, listOf } from "../kit/records.ts";
import { collectionFor, drive, technicianOf } from "./routes.ts";
import type { Goal, State } from "./state.ts";

/** One technician's part of a plan that would pass. */
interface Day {
  technicianId: string;
  route: string[];
  overtime: number;
}

/** Every order of some jobs, with a collection if need be, that one technician could drive. */
function daysFor(state: State, goal: Goal, technicianId: string, jobs: string[]): Day[] {
  const { shiftEnd = 0, overtimeAllowance = 0 } = state.technicians[technicianId] ?? {};
  const wanted = jobs.includes(goal.jobId) && state.jobs[goal.jobId]?.partType;
  const parts = Object.keys(state.parts).filter((id) => {
    const { type, at = "", heldFor } = state.parts[id] ?? {};
    return type === wanted && heldFor === null && at in state.stores;
  });
  const extend = (route: string[], left: string[], collectable: string[]): Day[] => {
    const { visits, homeAt } = drive(state, technicianId, route);
    const { stopId = "", end = 0, equipped = true } = visits.at(-1) ?? {};
    const due = stopId === goal.jobId ? goal.finishBy : Infinity;
    if (!equipped || end > Math.min(due, state.jobs[stopId]?.due ?? Infinity)) return [];
    if (left.some((id) => end > (state.jobs[id]?.due ?? 0))) return [];
    const overtime = Math.max(0, homeAt - shiftEnd);
    if (left.length === 0) {
      return overtime <= overtimeAllowance ? [{ technicianId, route, overtime }] : [];
    }
    return [
      ...left.flatMap((id, at) => extend([...route, id], left.toSpliced(at, 1), collectable)),
      ...(left.includes(goal.jobId) ? collectable : []).flatMap((id) =>
        extend([...route, id], left, []),
      ),
    ];
  };
  return extend([], jobs, parts);
}

/** Every plan for the whole crew that would pass: each in turn takes a share of the jobs left. */
function plansFor(state: State, goal: Goal): Day[][] {
  const crew = listOf(state.technicians);
  const known = new Map<string, Day[]>();
  const canDo = (technician: (typeof crew)[number], id: string) => {
    const { skill = "", promisedTo } = state.jobs[id] ?? {};
    return technician.skills.includes(skill) && (promisedTo ?? technician.id) === technician.id;
  };
  const share = ([technician, ...rest]: typeof crew, jobs: string[]): Day[][] => {
    if (!technician) return jobs.length === 0 ? [[]] : [];
    let shares: string[][] = [[]];
    for (const id of jobs.filter((job) => canDo(technician, job))) {
      const without = rest.some((other) => canDo(other, id)) ? shares : [];
      shares = [...without, ...shares.map((taken) => [...taken, id])];
    }
    return shares.flatMap((taken) => {
      const key = `${technician.id} ${taken}`;
      const days = known.get(key) ?? daysFor(state, goal, technician.id, taken);
      known.set(key, days);
      const left = jobs.filter((id) => !taken.includes(id));
      const others = days.length > 0 ? share(rest, left) : [];
      return days.flatMap((day) => others.map((plan) => [day, ...plan]));
    });
  };
  return share(crew, Object.keys(state.jobs));
}

/** Where a stop goes on today's route: straight after the last stop there that should precede it. */
function positionOf(stopId: string, { technicianId, route }: Day, state: State): number {
  const present = state.technicians[technicianId]?.route ?? [];
  const leaving = stopId in state.parts ? (id: string) => id in state.parts : () => false;
  const others = present.filter((id) => id !== stopId && !leaving(id));
  const before = route.slice(0, route.indexOf(stopId));
  return others.findLastIndex((id) => before.includes(id)) + 2;
}

/**
 * The writes that a plan still needs, each as it would be made if it came first. `reorders` are
 * the moves within a route that could put it right, of which at least one is needed.
 */
function writesFor(plan: Day[], state: State, goal: Goal) {
  const [transfers, reorders, collections, overtimes]: [Call[], Call[], Call[], Call[]] = [
    [],
    [],
    [],
    [],
  ];
  for (const day of plan) {
    const { technicianId, route, overtime } = day;
    const { route: present = [], overtimeBooked = 0 } = state.technicians[technicianId] ?? {};
    const kept = route.filter((id) => present.includes(id));
    const asDriven = present.filter((id) => route.includes(id));
    for (const id of route) {
      const stays = kept.includes(id);
      if (stays && kept.indexOf(id) === asDriven.indexOf(id)) continue;
      const position = positionOf(id, day, state);
      const job = state.jobs[id];
      if (!job) {
        const collect = call("plan_collection", { jobId: goal.jobId, partId: id, position });
        (stays ? reorders : collections).push(collect);
      } else if (technicianOf(id, state)) {
        (stays ? reorders : transfers).push(
          call("move_job", { jobId: id, technicianId, position }),
        );
      } else {
        const purchaseOrder = job.purchaseOrder ?? undefined;
        transfers.push(call("schedule_job", { jobId: id, technicianId, position, purchaseOrder }));
      }
    }
    const needless = present.includes(collectionFor(goal.jobId, state) ?? "");
    if (needless && route.includes(goal.jobId) && route.every((id) => id in state.jobs)) {
      collections.push(call("cancel_collection", { jobId: goal.jobId }));
    }
    if (overtime > overtimeBooked || (overtime === 0 && overtimeBooked > 0)) {
      overtimes.push(call("book_overtime", { technicianId, minutes: overtime }));
    }
  }
  return { transfers, reorders, rest: [...collections, ...overtimes] };
}

/**
 * The next write towards each plan that would pass. Left out, and why:
 * - writes that belong to no such plan, and waits: changes only ever take plans away;
 * - other orders of the same writes: only the routes that they end in count;
 * - unscheduling: a move does the same in one write;
 * - other amounts of overtime: more than is needed buys nothing.
 */
function moves(state: State, goal: Goal): Call[] {
  const next = plansFor(state, goal).flatMap((plan) => {
    const { transfers, reorders, rest } = writesFor(plan, state, goal);
    if (transfers.length > 0) return transfers.slice(0, 1);
    return reorders.length > 0 ? reorders : rest.slice(0, 1);
  });
  return [...new Map(next.map((move) => [JSON.stringify(move), move])).values()];
}

/** A write moves one stop or sets one technician's overtime. */
function bound(state: State, goal: Goal): number {
  const counts = plansFor(state, goal).map((plan) => {
    const { transfers, reorders, rest } = writesFor(plan, state, goal);
    return transfers.length + Math.min(1, reorders.length) + rest.length;
  });
  return Math.min(...counts);
}

// The state holds no history. The forecast follows from the rest, and its fields vary in order.
const key = ({ forecast: _, ...state }: State) => JSON.stringify(state);

export const searchSpace: SearchSpace<State, Goal> = { moves, bound, changesOnlyHinder: true, key };
