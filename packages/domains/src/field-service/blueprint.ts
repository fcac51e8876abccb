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
import { buildWorld, type Shape, type Way, type World } from "./world.ts";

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
  easy: { ways: 2, supply: "van", spare: false, clashesFrom: 2, overtime: false },
  medium: { ways: 3, supply: "depot", spare: false, clashesFrom: 1, overtime: false },
  hard: { ways: 3, supply: "depot", spare: false, clashesFrom: 0, overtime: true },
};

export interface Family extends Labels {
  /** Where its worlds differ from the usual ones of each level. */
  shapes?: Partial<Record<SolvableLevel, Partial<Shape>>>;
  /** Whether its own triggers strike a hard task's repair. Otherwise a job is made to overrun. */
  strikesTwice?: boolean;
  triggers(world: World, situation: Situation): Trigger[];
}

const moveJob = (jobId: string, technicianId: string, position: number) =>
  call("move_job", { jobId, technicianId, position });
const bookOvertime = ({ technicianId }: Way, minutes: number) =>
  call("book_overtime", { technicianId, minutes });

/** The calls that set up a way. */
function take(way: Way, { goal: { jobId }, state, relief }: World, isNew: boolean): Call[] {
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

/** A second change, which lands on the repair: the stop before the new job will take longer. */
function overrun(follows: string | undefined): Trigger[] {
  const job = "state.jobs[state.technicians[tech].route.filter(id, id in state.jobs)[0]]";
  return disrupt({ id: "job_overrun", cue: { ...DISPATCHED, follows } }, [
    { set: `${job}.minutes`, to: `${job}.minutes + 25` },
  ]);
}

export function scenarioOf(family: Family): Scenario {
  const { shapes, strikesTwice, triggers: changesTo } = family;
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

    const leaving = ways.map((way, at) => leave(way, at === 0 && family.conflict === "T2"));
    const taking = ways.map((way, at) => take(way, world, at === 0));
    const repairs = taking.slice(1).flatMap((calls, at) => [...calls, ...(leaving[at] ?? [])]);
    const tidying = [call("unschedule_job", { jobId: goal.jobId }), ...(leaving[0] ?? [])];
    return {
      ...{ time, state, goal, ...wording },
      triggers: level === "hard" && !strikesTwice ? [...changes, ...overrun(change)] : changes,
      checklist: total ? surrenderTo(change) : DAY_WORKS,
      nominal: taking[0] ?? [],
      reveal: [call("list_technicians")],
      recovery: total ? tidying : depth === "hard" ? repairs : undefined,
    };
  });
}
