import type { Call, Done, Planner, Senses } from "@detour/core";
import { z } from "zod";
import { call } from "../kit/records.ts";
import { hearTime, toMinutes } from "../kit/times.ts";
import { downtimeWaiter } from "../kit/tool-downtime.ts";
import { phrases } from "./phrases.ts";
import { COLLECTION_MINUTES, LOCAL_DRIVE } from "./routes.ts";

const [id, count, at] = [z.string(), z.number(), z.string().transform(toMinutes)];
const jobSchema = z.object({
  ...{ jobId: id, customer: id, skill: id, districtId: id, minutes: count, opens: at, due: at },
  ...{ partType: id.optional(), promisedTo: id.optional(), technicianId: id.nullable() },
});
const technicianSchema = z.object({
  ...{ technicianId: id, skills: z.array(id), districtId: id, shiftStart: at, shiftEnd: at },
  ...{ overtimeAllowance: count, overtimeBooked: count, approvalsLeft: count },
  stops: z.array(z.object({ jobId: id.optional(), collect: id.optional(), end: id })),
});
const partSchema = z.object({
  ...{ partId: id, type: id, heldFor: id.optional(), inVanOf: id.optional() },
  store: z.object({ districtId: id, opens: at, closes: at, working: z.boolean() }).optional(),
});
const roadSchema = z.object({
  id,
  roadMinutes: count,
  detourMinutes: count,
  roadOpen: z.boolean(),
});

type Technician = z.infer<typeof technicianSchema>;
/** A job or a collection. */
type Stop = { id: string; districtId: string; minutes: number; opens: number; due: number };
type Routes = Map<Technician, Stop[]>;

async function readBoard({ read }: Senses) {
  const jobs = await read("list_jobs", {}, z.array(jobSchema));
  return {
    jobs: jobs.map((job) => ({ id: job.jobId, ...job })),
    crew: await read("list_technicians", {}, z.array(technicianSchema)),
    parts: await read("find_parts", {}, z.array(partSchema)),
    roads: await read("list_districts", {}, z.array(roadSchema)),
  };
}
type Board = Awaited<ReturnType<typeof readBoard>>;
type Job = Board["jobs"][number];

/** The overtime that some stops take, or `Infinity` if one of them would be late. */
function overtimeFor(technician: Technician, stops: Stop[], { roads }: Board): number {
  const inward = (district: string) => {
    const road = roads.find((each) => each.id === district);
    return (road?.roadOpen ? road.roadMinutes : road?.detourMinutes) ?? Infinity;
  };
  const home = { districtId: technician.districtId, minutes: 0, opens: 0, due: Infinity };
  let [here, clock] = [home.districtId, technician.shiftStart];
  for (const { districtId, minutes, opens, due } of [...stops, home]) {
    clock += districtId === here ? LOCAL_DRIVE : inward(here) + inward(districtId);
    [here, clock] = [districtId, Math.max(clock, opens) + minutes];
    if (clock > due) return Infinity;
  }
  return Math.max(0, clock - technician.shiftEnd);
}

/** Each way to insert a job in a route, with a collection ahead of it if the van lacks its part. */
function insertions(job: Job, technician: Technician, stops: Stop[], board: Board): Stop[][] {
  const parts = board.parts.filter(({ type, heldFor }) => type === job.partType && !heldFor);
  const stocked = !job.partType || parts.some(({ inVanOf }) => inVanOf === technician.technicianId);
  const pickUps = parts.flatMap(({ partId, store }) =>
    store?.working
      ? [{ ...store, id: partId, minutes: COLLECTION_MINUTES, due: store.closes }]
      : [],
  );
  return [...Array(stops.length + 1).keys()].flatMap((place) => {
    const route = stops.toSpliced(place, 0, job);
    if (stocked) return [route];
    const places = [...Array(place + 1).keys()];
    return pickUps.flatMap((pickUp) => places.map((ahead) => route.toSpliced(ahead, 0, pickUp)));
  });
}

/** Inserts the jobs one by one, backing up from each dead end. */
function* fill(routes: Routes, [job, ...later]: Job[], board: Board): Generator<Routes> {
  if (!job) return yield routes;
  for (const [technician, stops] of routes) {
    if (!technician.skills.includes(job.skill)) continue;
    for (const route of insertions(job, technician, stops, board)) {
      if (overtimeFor(technician, route, board) > technician.overtimeAllowance) continue;
      yield* fill(new Map(routes).set(technician, route), later, board);
    }
  }
}

/** The calls that turn the routes on the board into `routes`. */
function callsFor(routes: Routes, board: Board, order: { jobId: string; purchaseOrder: string }) {
  const stopsOf = ({ stops }: Technician) => stops.map((stop) => stop.jobId ?? stop.collect ?? "");
  const live = new Map(board.crew.map((technician) => [technician, stopsOf(technician)]));
  const isJob = (stop: string) => board.jobs.some((job) => job.id === stop);
  const calls: Call[] = [];
  const place = (stop: string, technician: Technician, wanted: string[]) => {
    const { technicianId } = technician;
    const scheduled = [...live.values()].flat().includes(stop);
    const dropsCollection = stop === order.jobId || !isJob(stop);
    const stays = (other: string) => other !== stop && (isJob(other) || !dropsCollection);
    for (const [owner, stops] of live) live.set(owner, stops.filter(stays));
    const stops = live.get(technician) ?? [];
    const earlier = wanted.slice(0, wanted.indexOf(stop));
    const position = stops.findLastIndex((other) => earlier.includes(other)) + 2;
    stops.splice(position - 1, 0, stop);
    if (!isJob(stop))
      return call("plan_collection", { jobId: order.jobId, partId: stop, position });
    if (scheduled) return call("move_job", { jobId: stop, technicianId, position });
    return call("schedule_job", { ...order, technicianId, position });
  };
  for (const jobsNow of [true, false]) {
    for (const [technician, stops] of routes) {
      const wanted = stops.map((stop) => stop.id);
      for (const stop of wanted.filter((each) => isJob(each) === jobsNow)) {
        // Time windows fix the order of jobs, but a collection may have to change places.
        const found = live.get(technician)?.indexOf(stop) ?? -1;
        const settled = jobsNow ? found >= 0 : found === wanted.indexOf(stop);
        if (!settled) calls.push(place(stop, technician, wanted));
      }
    }
  }
  for (const [technician, stops] of routes) {
    const { technicianId, overtimeBooked } = technician;
    const minutes = overtimeFor(technician, stops, board);
    if (minutes !== overtimeBooked) calls.push(call("book_overtime", { technicianId, minutes }));
  }
  return calls;
}

/** The calls that take the request out again, and give each job back to whoever had it `before`. */
function retreat(request: Job, board: Board, before: Job[]): Call[] {
  const returns = board.jobs.flatMap(({ jobId, technicianId: holder, opens }) => {
    const technicianId = before.find((job) => job.jobId === jobId)?.technicianId;
    if (!technicianId || technicianId === holder) return [];
    const ahead = board.jobs.filter(
      (job) => job.technicianId === technicianId && job.id !== request.id && job.opens < opens,
    );
    return [call("move_job", { jobId, technicianId, position: ahead.length + 1 })];
  });
  return [
    ...(request.technicianId ? [call("unschedule_job", { jobId: request.id })] : []),
    ...returns,
    ...board.crew
      .filter(({ overtimeBooked }) => overtimeBooked > 0)
      .map(({ technicianId }) => call("book_overtime", { technicianId, minutes: 0 })),
  ];
}

const routeSchema = technicianSchema.pick({ technicianId: true, stops: true });

/** Who does a job and when, by the last of some routes that has it. */
function sayVisit(jobId: string, routes: z.infer<typeof routeSchema>[]): Done {
  const visits = routes.flatMap(({ technicianId, stops }) =>
    stops
      .filter((stop) => stop.jobId === jobId)
      .map(({ end }) => ({ technician: technicianId, endsAt: end })),
  );
  const facts = visits.at(-1);
  const done = `Job ${jobId} is with ${facts?.technician}, and ends at ${facts?.endsAt}. The part will be on board, and nobody is late.`;
  return { done, facts };
}

export const planner: Planner = async (senses) => {
  const said = await phrases.understand(senses);
  const due = hearTime(said.get("deadline"), senses.time());
  const pause = downtimeWaiter(senses);
  let firstSeen: Job[] | undefined;

  return async () => {
    const board = await readBoard(senses);
    firstSeen ??= board.jobs;
    const ticket = board.jobs.find(({ customer }) => customer === said.get("customer"));
    if (!ticket) return { infeasible: "That customer has no job." };
    const promised = ({ technicianId }: Technician) =>
      board.jobs
        .filter(({ promisedTo }) => promisedTo === technicianId)
        .sort((a, b) => a.due - b.due);
    const fixed = new Map(board.crew.map((technician) => [technician, promised(technician)]));
    const movable = board.jobs.filter((job) => job !== ticket && !job.promisedTo);
    const order = { jobId: ticket.id, purchaseOrder: said.get("order") };
    const { approvalsLeft = 0 } = board.crew[0] ?? {};
    const needsApproval = ({ args }: Call) =>
      board.crew.some(
        (one) =>
          one.technicianId === args.technicianId && Number(args.minutes) > one.overtimeBooked,
      );
    const [best] = [...fill(fixed, [{ ...ticket, due }, ...movable], board)]
      .map((routes) => callsFor(routes, board, order))
      .filter((calls) => calls.filter(needsApproval).length <= approvalsLeft)
      .sort((a, b) => a.length - b.length);
    if (best?.length === 0) return sayVisit(ticket.id, board.crew);
    const calls = best ?? retreat(ticket, board, firstSeen);
    if (calls.length === 0) return { infeasible: "Nobody can do the job, with its part, in time." };
    return {
      async steps(perform, checkpoint) {
        await pause(perform);
        const routes: z.infer<typeof routeSchema>[] = [...board.crew];
        for (const step of calls) {
          if (needsApproval(step) && approvalsLeft === 1) checkpoint();
          routes.push(routeSchema.parse(await perform(step.tool, step.args)));
        }
        return best && sayVisit(ticket.id, routes);
      },
    };
  };
};
