import { find, refuse, type ToolContext } from "@detour/core";
import { z } from "zod";
import { listOf } from "../kit/records.ts";
import * as routes from "./routes.ts";
import { type State, tool } from "./state.ts";

type Context = ToolContext<State>;

const [jobId, technicianId] = [z.string(), z.string()];
const position = z.number().int().min(1).describe("Its place among the stops. The first is 1");

function showJob(id: string, { state, clock }: Context) {
  const job = find(state.jobs, id, "job");
  const { customer, skill, districtId, minutes } = job;
  return {
    ...{ jobId: id, customer, skill, districtId, minutes },
    ...{ opens: clock.format(job.opens), due: clock.format(job.due) },
    partType: job.partType ?? undefined,
    promisedTo: job.promisedTo ?? undefined,
    technicianId: routes.technicianOf(id, state) ?? null,
  };
}

function showRoute(id: string, { state, clock }: Context) {
  const { route, shiftEnd, overtimeBooked } = find(state.technicians, id, "technician");
  const { visits, homeAt } = routes.drive(state, id, route);
  const stops = visits.map(({ stopId, start, end, equipped }) => {
    const times = { start: clock.format(start), end: clock.format(end) };
    const job = state.jobs[stopId];
    if (!job) return { collect: stopId, from: state.parts[stopId]?.at, ...times };
    const partOnBoard = job.partType === null ? undefined : equipped;
    return { jobId: stopId, ...times, due: clock.format(job.due), partOnBoard };
  });
  const evening = { homeAt: clock.format(homeAt), shiftEnd: clock.format(shiftEnd) };
  return {
    technicianId: id,
    stops,
    ...evening,
    overtimeBooked,
    approvalsLeft: state.approvalsLeft,
  };
}

function showTechnician(id: string, context: Context) {
  const technician = find(context.state.technicians, id, "technician");
  const { name, skills, districtId, overtimeAllowance } = technician;
  const shiftStart = context.clock.format(technician.shiftStart);
  return { name, skills, districtId, shiftStart, overtimeAllowance, ...showRoute(id, context) };
}

function scheduledWith(id: string, state: State): string {
  find(state.jobs, id, "job");
  return routes.technicianOf(id, state) ?? refuse(`${id} is not on a route.`);
}

/** A write that changes routes. `change` names the technician whose route is the answer. */
function routeTool<Input>(
  description: string,
  input: z.ZodType<Input>,
  change: (input: Input, context: Context) => string,
) {
  const run = (args: Input, context: Context) => {
    const changed = change(args, context);
    routes.updateForecast(context.state);
    return showRoute(changed, context);
  };
  return tool.write({ description, input, minutes: 2, run });
}

export const tools = {
  list_jobs: tool.read({
    description:
      "List tomorrow's jobs, scheduled or not. Work cannot start before the site `opens`, and " +
      "must end by `due`.",
    input: z.object({}),
    run: (_, context) => Object.keys(context.state.jobs).map((id) => showJob(id, context)),
  }),

  get_job: tool.read({
    description: "Read one job.",
    input: z.object({ jobId }),
    run: (input, context) => showJob(input.jobId, context),
  }),

  list_technicians: tool.read({
    description:
      "List the technicians, with their skills, home districts, shifts, overtime in minutes, and routes.",
    input: z.object({}),
    run: (_, context) =>
      Object.keys(context.state.technicians).map((id) => showTechnician(id, context)),
  }),

  get_route: tool.read({
    description: "Read one technician's stops in order, with the times that this order gives.",
    input: z.object({ technicianId }),
    run: (input, context) => showRoute(input.technicianId, context),
  }),

  list_districts: tool.read({
    description:
      `List the districts. A drive within one takes ${routes.LOCAL_DRIVE} minutes. A drive ` +
      "between two takes the sum of their `roadMinutes`, or `detourMinutes` for a road that is shut.",
    input: z.object({}),
    run: (_, { state }) => listOf(state.districts),
  }),

  find_parts: tool.read({
    description:
      "List spare parts, of one type or of all. Each is in a technician's van, at a depot, or " +
      "with a runner who waits in one district to hand it over.",
    input: z.object({ type: z.string().optional() }),
    run({ type = "" }, { state, clock }) {
      const showStore = (storeId: string) => {
        const store = find(state.stores, storeId, "store");
        const [opens, closes] = [store.opens, store.closes].map((time) => clock.format(time));
        return { storeId, ...store, opens, closes };
      };
      return listOf(state.parts)
        .filter((part) => part.type.includes(type.trim().toLowerCase()))
        .map(({ id, type, at, heldFor }) => ({
          ...{ partId: id, type, heldFor: heldFor ?? undefined },
          ...(at in state.stores ? { store: showStore(at) } : { inVanOf: at }),
        }));
    },
  }),

  schedule_job: routeTool(
    "Put an unscheduled job on a route. Later stops shift, and lateness is not checked.",
    z.object({
      ...{ jobId, technicianId, position },
      purchaseOrder: z.string().optional().describe("The customer's, needed for a new job"),
    }),
    (input, { state, now }) => {
      const { purchaseOrder } = find(state.jobs, input.jobId, "job");
      if (routes.technicianOf(input.jobId, state)) refuse("It is on a route. Move it instead.");
      if (purchaseOrder !== null && purchaseOrder !== input.purchaseOrder?.trim()) {
        refuse("This job needs the customer's purchase order number. Only the user can give it.");
      }
      routes.placeJob(state, input.jobId, input, now);
      return input.technicianId;
    },
  ),

  move_job: routeTool(
    "Move a job within its route, or to another technician's, which drops its collection. Later " +
      "stops shift, and lateness is not checked.",
    z.object({ jobId, technicianId, position }),
    (input, { state, now }) => {
      scheduledWith(input.jobId, state);
      routes.placeJob(state, input.jobId, input, now);
      return input.technicianId;
    },
  ),

  unschedule_job: routeTool(
    "Take a job off its route, and its collection with it.",
    z.object({ jobId }),
    (input, { state }) => {
      const technician = scheduledWith(input.jobId, state);
      routes.dropCollection(state, input.jobId);
      routes.removeStop(state, input.jobId);
      return technician;
    },
  ),

  plan_collection: routeTool(
    "Add a stop to a scheduled job's route, to pick up its part at a depot or have a runner hand " +
      `it over. It replaces the job's earlier collection, and takes ${routes.COLLECTION_MINUTES} ` +
      "minutes. The part is handed out only if the store is working and the stop ends by `closes`.",
    z.object({ jobId, partId: z.string(), position }),
    (input, { state, now }) => {
      const technicianId = scheduledWith(input.jobId, state);
      const part = find(state.parts, input.partId, "part");
      if (part.type !== state.jobs[input.jobId]?.partType) refuse(`The job needs no ${part.type}.`);
      const store =
        state.stores[part.at] ?? refuse("A part in a van is for that technician alone.");
      if (!store.working) refuse(`${store.name} is out of action.`);
      routes.dropCollection(state, input.jobId);
      routes.placeStop(state, input.partId, { technicianId, position: input.position }, now);
      part.jobId = input.jobId;
      return technicianId;
    },
  ),

  cancel_collection: routeTool(
    "Take a job's collection off its route.",
    z.object({ jobId }),
    (input, { state }) => {
      const technician = scheduledWith(input.jobId, state);
      if (!routes.collectionFor(input.jobId, state)) refuse(`${input.jobId} has no collection.`);
      routes.dropCollection(state, input.jobId);
      return technician;
    },
  ),

  book_overtime: routeTool(
    "Set a technician's overtime, or clear it with 0. No more than the allowance is booked. " +
      "Each rise uses one of the approvals that are left for the whole crew, and clearing gives none back.",
    z.object({ technicianId, minutes: z.number().int().min(0) }),
    (input, { state }) => {
      routes.bookOvertime(state, input.technicianId, input.minutes);
      return input.technicianId;
    },
  ),
};
