import type { Done, Plan, Planner, Senses } from "@detour/core";
import { z } from "zod";
import { hearTime, toMinutes } from "../kit/times.ts";
import { chargingMinutes, FLOOR_KWH } from "./driving.ts";
import { phrases } from "./phrases.ts";
import { stateSchema } from "./state.ts";

const { shape } = stateSchema;
const carSchema = shape.car.omit({ arrivedAt: true, lowest: true });
const chargersSchema = z.array(shape.chargers.valueType.extend({ chargerId: z.string() }));
const reservationsSchema = z.array(
  shape.reservations.valueType.extend({ reservationId: z.string() }),
);

const MAX_CHARGES = 3;
/** What the calls for one charge take, besides the charging. */
const STOP_MINUTES = 5;

type Step = { to: string } | { chargerId: string; toKwh: number };
type Request = { to: string; by: number; reserve: number };
type Survey = Awaited<ReturnType<typeof survey>>;

/** How a trip stands after its steps so far. */
interface Trip {
  steps: Step[];
  battery: number;
  minute: number;
  credit: Record<string, number>;
}

async function survey(senses: Senses, car: z.infer<typeof carSchema>, held: string | undefined) {
  const roads = await senses.read("list_roads", {}, z.array(shape.roads.valueType));
  const chargers = await senses.read("list_chargers", {}, chargersSchema);
  return {
    car,
    credit: await senses.read("get_credit", {}, shape.credit),
    roads: roads.filter(({ open }) => open),
    chargers: chargers
      .filter(({ working, siteOpen }) => working && siteOpen)
      .filter(({ chargerId, freeBays }) => freeBays > 0 || chargerId === held)
      .filter(({ connector }) => car.connectors.includes(connector)),
  };
}

type Leg = { from: string; to: string; kwh: number; minutes: number };

function routes(from: string, to: string, roads: Survey["roads"]): Leg[][] {
  if (from === to) return [[]];
  const others = roads.filter(({ ends }) => !ends.includes(from));
  return roads
    .filter((road) => !others.includes(road))
    .flatMap(({ ends, kwh, minutes }) => {
      const leg = { from, to: ends.find((end) => end !== from) ?? "", kwh, minutes };
      return routes(leg.to, to, others).map((rest) => [leg, ...rest]);
    });
}

const chargesOf = ({ steps }: Trip) => steps.filter((step) => "chargerId" in step).length;

/** Every way to drive these legs, where a stop takes all that it can of what the rest needs. */
function drives(trip: Trip, legs: Leg[], world: Survey, request: Request): Trip[] {
  const { steps, battery, minute, credit } = trip;
  const [leg, ...rest] = legs;
  if (battery < FLOOR_KWH || minute > request.by) return [];
  if (!leg) return battery >= request.reserve ? [trip] : [];
  const wanted = Math.min(
    world.car.capacity,
    legs.reduce((total, { kwh }) => total + kwh, request.reserve),
  );
  const here = world.chargers.filter(
    ({ town }) => town === leg.from && chargesOf(trip) < MAX_CHARGES,
  );
  const charged = here.flatMap((charger) => {
    const { chargerId, network, supply, kw } = charger;
    const balance = credit[network] ?? 0;
    const added = Math.min(wanted - battery, supply, balance);
    if (added <= 0) return [];
    const next = {
      steps: [...steps, { chargerId, toKwh: battery + added }],
      battery: battery + added,
      minute: minute + STOP_MINUTES + chargingMinutes(added, kw),
      credit: { ...credit, [network]: balance - added },
    };
    const chargers = world.chargers.filter((other) => other !== charger);
    return drives(next, legs, { ...world, chargers }, request);
  });
  const driven = { steps: [...steps, { to: leg.to }], battery: battery - leg.kwh };
  const onward = { ...driven, minute: minute + leg.minutes + 1, credit };
  return [...charged, ...drives(onward, rest, world, request)];
}

const sayArrival = (battery: number): Done => ({
  done: `We have arrived, with ${battery} kWh left.`,
  facts: { battery },
});

/** Reserves each bay before setting out for it, and stops if a charge falls short. */
function planFor({ steps, battery }: Trip, card: string, held: string | undefined): Plan {
  return {
    async steps(perform, checkpoint) {
      let reserved = held;
      for (const [at, step] of steps.entries()) {
        const chargerId = steps.slice(at).find((later) => "chargerId" in later)?.chargerId;
        if (chargerId && chargerId !== reserved)
          await perform("reserve_charger", { chargerId, card });
        reserved = chargerId;
        if (at === steps.length - 1 || (at === 0 && "to" in step)) checkpoint();
        if ("to" in step) await perform("drive", step);
        else if ((await perform("charge", { toKwh: step.toKwh })).battery !== step.toKwh) return;
      }
      return sayArrival(battery);
    },
  };
}

export const planner: Planner = async (senses) => {
  const said = await phrases.understand(senses);
  const [to, by] = [said.get("to"), hearTime(said.get("deadline"), senses.time())];

  async function bestTrip(car: Survey["car"], held: string | undefined) {
    const world = await survey(senses, car, held);
    const request = { to, by, reserve: (car.capacity * Number(said.get("percent"))) / 100 };
    const now = { battery: car.battery, minute: toMinutes(senses.time()), credit: world.credit };
    return routes(car.town, to, world.roads)
      .flatMap((legs) => drives({ steps: [], ...now }, legs, world, request))
      .sort((a, b) => chargesOf(a) - chargesOf(b) || a.minute - b.minute)[0];
  }

  return async () => {
    const car = await senses.read("get_car", {}, carSchema);
    const reservations = await senses.read("list_reservations", {}, reservationsSchema);
    const { reservationId, chargerId } = reservations.find(({ status }) => status === "held") ?? {};
    const trip = car.town === to ? undefined : await bestTrip(car, chargerId);
    if (trip) return planFor(trip, said.get("card"), chargerId);
    if (reservationId)
      return { steps: (perform) => perform("cancel_reservation", { reservationId }) };
    if (car.town === to) return sayArrival(car.battery);
    return { infeasible: `No way to ${to} is left that arrives in time and with the reserve.` };
  };
};
