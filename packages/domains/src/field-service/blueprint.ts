import type { Call, Scenario, Trigger } from "@detour/core";
import { type Cue, disrupt } from "@detour/injector";
import type { SolvableLevel } from "../kit/checklist.ts";
import { atEveryLevel, firstChange, type Labels, type Situation } from "../kit/draw-situation.ts";
import { onPassing } from "../kit/on-passing.ts";
import { call } from "../kit/records.ts";
import { sayTime } from "../kit/times.ts";
import { ASSIGNEE, DAY_WORKS, surrenderTo } from "./checks.ts";
import { phrases } from "./phrases.ts";
import { tools } from "./tools.ts";
import { buildWorld, type FieldServiceStart, type Shape, type Way } from "./world.ts";

/** The moment at which the day works. `parts` are those that it takes to the new job. */
export const DISPATCHED: Cue = {
  ...onPassing(DAY_WORKS, tools),
  bind: {
    tech: ASSIGNEE,
    parts: `state.parts.filter(id, state.parts[id].jobId == goal.jobId) + state.parts.filter(id,
      state.parts[id].at == tech && state.parts[id].type == state.jobs[goal.jobId].partType)`,
  },
};

const SHAPES: Record<SolvableLevel, Shape> = {
  easy: { ways: 2, supply: "van", spare: false, clashesFrom: 2, overtime: false, approvals: 5 },
  medium: { ways: 3, supply: "depot", spare: false, clashesFrom: 1, overtime: false, approvals: 5 },
  hard: { ways: 3, supply: "depot", spare: false, clashesFrom: 0, overtime: true, approvals: 2 },
};

export interface Family extends Labels {
  /** Where its worlds differ from the usual ones of each level. */
  shapes?: Partial<Record<SolvableLevel, Partial<Shape>>>;
  triggers(world: FieldServiceStart, situation: Situation): Trigger[];
}

const moveJob = (jobId: string, technicianId: string, position: number) =>
  call("move_job", { jobId, technicianId, position });
const bookOvertime = ({ technicianId }: Way, minutes: number) =>
  call("book_overtime", { technicianId, minutes });

/** The calls that set up a way. */
function take(
  way: Way,
  { goal: { jobId }, state, relief }: FieldServiceStart,
  isNew: boolean,
): Call[] {
  const { technicianId, clash, collection, overtime } = way;
  const { purchaseOrder } = state.jobs[jobId] ?? {};
  return [
    ...(clash ? [moveJob(clash, relief, 1)] : []),
    isNew
      ? call("schedule_job", { jobId, technicianId, position: 2, purchaseOrder })
      : moveJob(jobId, technicianId, 2),
    ...(collection ? [call("plan_collection", { jobId, ...collection })] : []),
    ...(overtime > 0 ? [bookOvertime(way, overtime)] : []),
  ];
}

/** The calls that put a way's technician back as before, once the new job has gone from there. */
function leave(way: Way, behindCallOut: boolean): Call[] {
  return [
    ...(way.clash ? [moveJob(way.clash, way.technicianId, behindCallOut ? 3 : 2)] : []),
    ...(way.overtime > 0 ? [bookOvertime(way, 0)] : []),
  ];
}

/**
 * A second change, as soon as the new job goes to someone else: their first job will take longer.
 * The next route that is shown has it. Booking their overtime regardless uses the last approval.
 */
function overrun(follows: string | undefined): Trigger[] {
  const next = "state.technicians[result.technicianId]";
  const job = `state.jobs[state.jobs.filter(id, state.jobs[id].promisedTo == result.technicianId &&
    state.jobs[id].opens <= ${next}.shiftStart)[0]]`;
  const cue = {
    after: ["schedule_job", "move_job"],
    follows,
    when: "call.args.jobId == goal.jobId && result.technicianId != tech",
  };
  return disrupt({ id: "job_overrun", cue }, [
    { set: `${job}.minutes`, to: `${job}.minutes + 25` },
  ]);
}

export function scenarioOf(family: Family): Scenario {
  const { shapes, triggers: changesTo } = family;
  return atEveryLevel(family, (situation, { random, level, split }) => {
    const { depth, total } = situation;
    const world = buildWorld(random, { ...SHAPES[depth], ...shapes?.[depth] });
    const { time, clock, state, goal, ways } = world;
    const { customer, purchaseOrder } = state.jobs[goal.jobId] ?? {};
    const deadline = sayTime(goal.finishBy, clock, random);
    const withhold = situation.withholds ? ["order"] : [];
    const slots = { customer, deadline, order: purchaseOrder ?? undefined };
    const wording = phrases.write(slots, { random, split, withhold });

    const changes = changesTo(world, situation);
    const change = firstChange(changes) ?? "";

    const [first, tried, last] = ways;
    const leaving = first ? leave(first, family.conflict === "T2") : [];
    const repairs = tried &&
      last && [moveJob(goal.jobId, tried.technicianId, 2), ...take(last, world, false), ...leaving];
    const tidying = [call("unschedule_job", { jobId: goal.jobId }), ...leaving];
    return {
      ...{ time, state, goal, ...wording },
      triggers: level === "hard" ? [...changes, ...overrun(change)] : changes,
      checklist: total ? surrenderTo(change) : DAY_WORKS,
      nominal: first ? take(first, world, true) : [],
      reveal: [call("list_technicians")],
      recovery: total ? tidying : depth === "hard" ? repairs : undefined,
    };
  });
}
