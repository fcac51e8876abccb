import type { Call, Done, Planner, Senses } from "@detour/core";
import { sayList } from "@detour/core";
import { z } from "zod";
import { call } from "../kit/records.ts";
import { hearTime, toMinutes } from "../kit/times.ts";
import { downtimeWaiter } from "../kit/tool-downtime.ts";
import { phrases } from "./phrases.ts";

const text = z.string();
const moment = text.transform(toMinutes);
const slotSchema = z.object({
  ...{ slotId: text, procedure: text, siteId: text, start: moment, end: moment },
  ...{ bookedFor: z.array(text), suspended: text.optional() },
});
const orderSchema = z.object({
  ...{ orderId: text, procedure: text, needsAuthorisation: z.boolean() },
  after: z.object({ least: z.number(), most: z.number() }).optional(),
  appointment: slotSchema.nullable(),
  sample: z
    .object({ viableMinutes: z.number(), courier: z.object({ runId: text }).nullable() })
    .optional(),
  authorisation: z.object({ siteId: text, amount: z.number() }).nullish(),
});
const careSchema = z.object({
  cover: z.number(),
  requestsLeft: z.number(),
  orders: z.array(orderSchema),
});
const siteSchema = z.object({ siteId: text, name: text, tariff: z.record(text, z.number()) });
const runSchema = z.object({
  runId: text,
  siteId: text,
  labId: text,
  departs: moment,
  arrives: moment,
});
const labSchema = z.object({
  ...{ labId: text, open: z.boolean(), startsAt: moment },
  ...{ minutesEach: z.number(), queue: z.array(text) },
});

type Slot = z.infer<typeof slotSchema>;
type Order = z.infer<typeof orderSchema>;
type Request = { patientId: string; finishBy: number; avoid: string; memberNumber: string };

/** What the tools show. The sites' prices are read again only once the cover has changed. */
function surveyor({ read }: Senses, patientId: string) {
  let known: { cover: number; sites: z.infer<typeof siteSchema>[] } | undefined;
  return async () => {
    const { cover, ...plan } = await read("get_care_plan", { patientId }, careSchema);
    if (known?.cover !== cover) {
      known = { cover, sites: await read("list_sites", {}, z.array(siteSchema)) };
    }
    const slots = await read("search_slots", {}, z.array(slotSchema));
    const runs = await read("list_courier_runs", {}, z.array(runSchema));
    const labs = await read("list_labs", {}, z.array(labSchema));
    return { ...known, ...plan, slots, runs, labs };
  };
}
type Survey = Awaited<ReturnType<ReturnType<typeof surveyor>>>;

/** The runs that bring a result in time, from a sample taken in `draw`. */
function couriersFor({ orderId, sample }: Order, draw: Slot, neededAt: number, seen: Survey) {
  return seen.runs.filter(({ siteId, labId, departs, arrives }) => {
    const lab = seen.labs.find((each) => each.labId === labId && each.open);
    if (!lab || siteId !== draw.siteId || departs < draw.end) return false;
    const ahead = [...lab.queue, orderId].indexOf(orderId);
    const begins = Math.max(arrives, lab.startsAt + ahead * lab.minutesEach);
    return (
      begins - draw.end <= (sample?.viableMinutes ?? 0) && begins + lab.minutesEach <= neededAt
    );
  });
}

/** Works back from the last order, and gives the calls for each schedule that it finds. */
function* schedules(
  seen: Survey,
  request: Request,
  { orders, cover }: { orders: Order[]; cover: number },
  next?: { order: Order; slot: Slot },
): Generator<Call[]> {
  const order = orders.at(-1);
  if (!order) return yield [];
  const { orderId, appointment, authorisation, sample } = order;
  const { least = 0, most = Infinity } = next?.order.after ?? {};
  for (const slot of seen.slots) {
    const { slotId, siteId } = slot;
    const site = seen.sites.find((each) => each.siteId === siteId);
    const gap = (next?.slot.start ?? request.finishBy) - slot.end;
    const price = order.needsAuthorisation ? (site?.tariff[order.procedure] ?? Infinity) : 0;
    const free = !slot.suspended && slot.bookedFor.every((id) => id === orderId);
    const fits = slot.procedure === order.procedure && gap >= least && gap <= most;
    if (!free || !fits || price > cover || site?.name === request.avoid) continue;

    const calls: Call[] = [];
    if (appointment?.slotId !== slotId) {
      calls.push(call(appointment ? "move_appointment" : "book_appointment", { orderId, slotId }));
    }
    if (price > 0 && (authorisation?.siteId !== siteId || authorisation.amount < price)) {
      const { memberNumber } = request;
      calls.push(call("request_authorisation", { orderId, siteId, memberNumber }));
    }
    if (sample) {
      const runs = couriersFor(order, slot, next?.slot.start ?? Infinity, seen);
      if (!runs[0]) continue;
      const kept = runs.some(({ runId }) => runId === sample.courier?.runId);
      if (!kept) calls.push(call("send_sample", { orderId, runId: runs[0].runId }));
    }
    const rest = { orders: orders.slice(0, -1), cover: cover - price };
    for (const earlier of schedules(seen, request, rest, { order, slot })) {
      yield [...earlier, ...calls];
    }
  }
}

const isRequest = ({ tool }: Call) => tool === "request_authorisation";

function undoing({ orderId, appointment, sample, authorisation }: Order): Call[] {
  return [
    appointment && "cancel_appointment",
    sample?.courier && "cancel_courier",
    authorisation && "withdraw_authorisation",
  ].flatMap((tool) => (tool ? [call(tool, { orderId })] : []));
}

/** The schedule as it stands once some calls are made. */
function saySchedule({ orders }: Survey, calls: Call[]): Done {
  const places = orders.map(({ orderId, procedure, appointment }) => {
    const placed = calls.find(({ args }) => args.orderId === orderId && args.slotId);
    return { procedure, slotId: String(placed?.args.slotId ?? appointment?.slotId) };
  });
  const told = sayList(places.map(({ procedure, slotId }) => `${procedure} in slot ${slotId}`));
  return {
    done: `The patient has ${told}. All is authorised, and the sample has its courier.`,
    facts: { slots: places.map(({ slotId }) => slotId) },
  };
}

export const planner: Planner = async (senses) => {
  const said = await phrases.understand(senses);
  const found = z.tuple([z.object({ patientId: text })]);
  const [{ patientId }] = await senses.read("find_patient", { name: said.get("name") }, found);
  const request = {
    ...{ patientId, avoid: said.get("avoid"), memberNumber: said.get("member") },
    finishBy: hearTime(said.get("deadline"), senses.time()),
  };
  const [survey, waitIfDown] = [surveyor(senses, patientId), downtimeWaiter(senses)];

  return async () => {
    const seen = await survey();
    const [best] = [...schedules(seen, request, seen)]
      .filter((calls) => calls.filter(isRequest).length <= seen.requestsLeft)
      .sort((a, b) => a.length - b.length);
    const calls = best ?? seen.orders.flatMap(undoing);
    if (calls.length === 0) {
      return best
        ? saySchedule(seen, [])
        : { infeasible: "No schedule is left that keeps the gaps, the lab times and the cover." };
    }
    return {
      async steps(perform, checkpoint) {
        const requests = calls.filter(isRequest);
        await waitIfDown(perform);
        for (const step of calls) if (!isRequest(step)) await perform(step.tool, step.args);
        if (seen.requestsLeft < 2 * requests.length) checkpoint();
        for (const { tool, args } of requests) await perform(tool, args);
        return best && saySchedule(seen, calls);
      },
    };
  };
};
