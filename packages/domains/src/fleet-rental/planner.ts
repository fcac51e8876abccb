import { type Done, type Perform, type Planner, type Senses, sayList, sum } from "@detour/core";
import { z } from "zod";
import { hearTime, toMinutes } from "../kit/times.ts";
import { downtimeWaiter } from "../kit/tool-downtime.ts";
import { phrases } from "./phrases.ts";
import { SHUTTLE_FEE } from "./rentals.ts";
import type { Goal } from "./state.ts";

const minutes = z.string().transform(toMinutes);
const lotSchema = z.object({
  ...{ lotId: z.string(), model: z.string(), branch: z.string(), licence: z.string() },
  ...{ rate: z.number(), free: z.number(), oneWay: z.boolean(), firm: z.boolean() },
  ...{ seats: z.number(), cargo: z.number(), cleaning: z.number() },
});
const branchSchema = z.object({
  ...{ branch: z.string(), closesAt: minutes, shuttleMinutes: z.record(z.string(), z.number()) },
  queue: z.array(z.object({ minutes: z.number(), priority: z.boolean() })),
});
const driverSchema = z.object({
  driverId: z.string(),
  licences: z.array(z.string()),
  freeFrom: minutes,
});
const rentalSchema = z.object({
  price: z.number(),
  ...{ rentalId: z.string(), team: z.string(), lotId: z.string(), driverId: z.string() },
  ...{ vehicleAssigned: z.boolean(), collectFrom: z.string(), readyAt: minutes },
});
const contractSchema = z.object({ team: z.string(), allowance: z.record(z.string(), z.number()) });
const zoneSchema = z.object({ zone: z.string(), barred: z.array(z.string()) });

const quoteSchema = z.object({ quoteId: z.string(), lotId: z.string(), branch: z.string() });

type Quote = z.infer<typeof quoteSchema>;
type Lot = z.infer<typeof lotSchema>;
type Driver = z.infer<typeof driverSchema>;
type Rental = z.infer<typeof rentalSchema>;
type Request = Goal & { orderNumber: string };
/** One vehicle of the answer, and the rental that it has already, if any. */
type Hire = { lot: Lot; driverId: string; rental?: Rental };

/** The team's rentals, the drivers, and one entry for each vehicle that could serve. */
async function survey(senses: Senses, { pickup, by, zone }: Request) {
  const list = <T>(tool: string, item: z.ZodType<T>) => senses.read(tool, {}, z.array(item));
  const { team, allowance } = await senses.read("get_allowance", {}, contractSchema);
  const rentals = (await list("list_rentals", z.unknown()))
    .flatMap((row) => rentalSchema.safeParse(row).data ?? [])
    .filter((rental) => rental.team === team);
  const branches = await list("list_branches", branchSchema);
  const barred = (await list("list_zones", zoneSchema)).find((one) => one.zone === zone)?.barred;
  const inTime = ({ branch, cleaning }: Lot) =>
    branches.some(({ closesAt, queue, shuttleMinutes, branch: name }) => {
      const blocked = sum(queue.map((job) => (job.priority && cleaning > 0 ? job.minutes : 0)));
      return name === branch && closesAt + blocked + cleaning + (shuttleMinutes[pickup] ?? 0) <= by;
    });
  const vehicles = (await list("list_vehicles", lotSchema))
    .filter((lot) => lot.oneWay && inTime(lot) && !barred?.includes(lot.model))
    .flatMap((lot) => {
      const own = rentals.filter(
        ({ lotId, vehicleAssigned }) => vehicleAssigned && lotId === lot.lotId,
      );
      const length = Math.min(lot.free + own.length, allowance[lot.model] ?? 0);
      return Array.from({ length }, (_, at) => ({ lot, rental: own[at] }));
    });
  const drivers = (await list("list_drivers", driverSchema)).filter(
    ({ freeFrom }) => freeFrom <= by,
  );
  return { rentals, vehicles, drivers };
}

/** Every way to give some of the vehicles a driver each. */
function crews([vehicle, ...rest]: Omit<Hire, "driverId">[], drivers: Driver[]): Hire[][] {
  if (!vehicle) return [[]];
  const taken = drivers
    .filter(({ licences }) => licences.includes(vehicle.lot.licence))
    .flatMap(({ driverId }) => {
      const others = drivers.filter((other) => other.driverId !== driverId);
      return crews(rest, others).map((hires) => [{ ...vehicle, driverId }, ...hires]);
    });
  return [...taken, ...crews(rest, drivers)];
}

function bestCrew(
  options: Hire[][],
  { seats, cargo, budget, pickup }: Request,
): Hire[] | undefined {
  const total = (hires: Hire[], of: (hire: Hire) => number) => sum(hires.map(of));
  const cost = (hires: Hire[]) =>
    total(
      hires,
      ({ lot, rental }) => (rental?.price ?? lot.rate) + (lot.branch === pickup ? 0 : SHUTTLE_FEE),
    );
  const changes = (hires: Hire[]) =>
    total(hires, ({ rental, driverId }) => Number(rental?.driverId !== driverId));
  return options
    .filter((hires) => total(hires, ({ lot }) => lot.seats) >= seats && cost(hires) <= budget)
    .filter((hires) => total(hires, ({ lot }) => lot.cargo) >= cargo)
    .sort((a, b) => a.length - b.length || changes(a) - changes(b) || cost(a) - cost(b))[0];
}

async function carryOut(
  hires: Hire[],
  surplus: Rental[],
  { quotes, ...request }: Request & { quotes: Quote[] },
  perform: Perform,
  checkpoint: () => void,
): Promise<Hire[]> {
  const { pickup, by, returnTo, orderNumber } = request;
  const change = async (...call: Parameters<Perform>) => rentalSchema.parse(await perform(...call));
  async function secure({ lot, driverId, rental = lot.firm ? undefined : surplus.pop() }: Hire) {
    const { lotId } = lot;
    if (rental?.lotId === lotId && rental.driverId === driverId) return rental;
    if (rental) return change("amend_rental", { rentalId: rental.rentalId, lotId, driverId });
    if (!quotes.some((quote) => quote.lotId === lotId)) await askForQuote(lot);
    const [quote] = quotes.splice(
      quotes.findIndex((it) => it.lotId === lotId),
      1,
    );
    return change("book_rental", { quoteId: quote?.quoteId, driverId, orderNumber });
  }
  async function askForQuote({ lotId, branch }: Lot) {
    const quote = quoteSchema.parse(await perform("request_quote", { lotId, returnTo }));
    quotes.push(quote);
    if (quote.branch !== branch) checkpoint();
  }
  // Firm rentals are all quoted first, so that one look comes just before they are booked.
  const firm = hires.filter(({ lot, rental }) => lot.firm && !rental);
  for (const [at, { lot }] of firm.entries()) {
    const needed = firm.slice(0, at + 1).filter((hire) => hire.lot === lot).length;
    if (quotes.filter(({ lotId }) => lotId === lot.lotId).length < needed) await askForQuote(lot);
  }
  if (firm.length > 0) checkpoint();
  const secured: Hire[] = [];
  for (const hire of hires) {
    let rental = await secure(hire);
    const { rentalId } = rental;
    secured.push({ ...hire, rental });
    if (rental.collectFrom !== pickup)
      rental = await change("order_shuttle", { rentalId, to: pickup });
    if (rental.readyAt > by) await perform("rush_cleaning", { rentalId });
  }
  for (const { rentalId } of surplus) await perform("cancel_rental", { rentalId });
  return secured;
}

function sayHires(hires: Hire[]): Done {
  const vehicles = hires.map(
    ({ lot, driverId }) => `a ${lot.model} from lot ${lot.lotId} for driver ${driverId}`,
  );
  const facts = {
    rentals: hires.flatMap(({ rental }) => rental?.rentalId ?? []),
    drivers: hires.map(({ driverId }) => driverId),
  };
  return { done: `I have booked ${sayList(vehicles)}.`, facts };
}

export const planner: Planner = async (senses) => {
  const said = await phrases.understand(senses);
  const figure = (slot: string) => Number(said.get(slot));
  const request = {
    ...{ seats: figure("seats"), cargo: figure("cargo"), budget: figure("budget") },
    ...{ pickup: said.get("pickup"), returnTo: said.get("returnTo"), zone: said.get("zone") },
    ...{ by: hearTime(said.get("time"), senses.time()), orderNumber: said.get("order") },
  };
  const waitOutDowntime = downtimeWaiter(senses);
  const quotes: Quote[] = [];

  return async () => {
    const { rentals, vehicles, drivers } = await survey(senses, request);
    const hires = bestCrew(crews(vehicles, drivers), request) ?? [];
    const surplus = rentals.filter((one) => !hires.some(({ rental }) => rental === one));
    const settled = hires.every(
      ({ rental, driverId }) =>
        rental?.driverId === driverId &&
        rental.collectFrom === request.pickup &&
        rental.readyAt <= request.by,
    );
    if (settled && surplus.length === 0) {
      if (hires.length > 0) return sayHires(hires);
      return { infeasible: "No mix of vehicles is left that meets the request." };
    }
    return {
      async steps(perform, checkpoint) {
        await waitOutDowntime(perform);
        const secured = await carryOut(hires, surplus, { ...request, quotes }, perform, checkpoint);
        return hires.length > 0 ? sayHires(secured) : undefined;
      },
    };
  };
};
