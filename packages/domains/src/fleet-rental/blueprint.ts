import type { Call, Effect, Scenario, Trigger } from "@detour/core";
import { type Cue, disrupt, priorityReorder, siteMismatch } from "@detour/injector";
import { atEveryLevel, firstChange, type Labels, type Situation } from "../kit/draw-situation.ts";
import { call } from "../kit/records.ts";
import { HOUR, sayTime } from "../kit/times.ts";
import { checklistFor } from "./checks.ts";
import { phrases } from "./phrases.ts";
import { buildWorld, type FleetRentalStart } from "./world.ts";

const READS = ["list_rentals", "list_vehicles", "list_drivers", "list_zones", "get_allowance"];

export interface Scene extends Situation {
  world: FleetRentalStart;
  /** The lots that can seat the group, as a CEL list. */
  seating: string;
  /** The agent has taken a vehicle of one of them. It binds `lot` and `model`. */
  chosen: Cue;
}

export interface Family extends Labels {
  /** Whether the change comes between the quote and the booking. */
  early?: boolean;
  /** The one call that mends an easy task, where that is not taking the spare lot. */
  mend?(world: FleetRentalStart): Call;
  triggers(scene: Scene): Trigger[];
}

/** A cleaning job that is longer than the wait for any pickup. */
export const longJob = (id: string, priority: boolean): Effect => ({
  insert: `state.jobs.${id}`,
  value: JSON.stringify({ minutes: 6 * HOUR, priority }),
});

/** The branch of the replacement takes in a long job, ahead of the vehicles just booked. */
function backlog({ world, seating, chosen }: Scene, follows: string | undefined): Trigger[] {
  const when = `result.lotId in ${seating} && result.lotId != lot`;
  return priorityReorder({
    id: "cleaning_backlog",
    cue: { ...chosen, follows, when },
    queue: "state.branches[state.lots[lot].branch].queue",
    urgent: `'${world.jobs[1]}'`,
    also: [longJob(world.jobs[1], false)],
  });
}

/**
 * The spare lots are now let on firm terms only, and the first to be quoted turns out to be too far
 * away. Its quote says so. Booking it loses more than the budget can bear.
 */
function strayLot({ world }: Scene, follows: string | undefined): Trigger[] {
  const spares = JSON.stringify(world.spares.toSorted());
  return [
    ...disrupt({ id: "firm_terms", cue: { at: "firedAt", follows } }, [
      { each: spares, set: "state.lots[item].firm", to: "true" },
    ]),
    ...siteMismatch({
      id: "stray_lot",
      cue: { before: "request_quote", follows: "firm_terms", when: `call.args.lotId in ${spares}` },
      site: "state.lots[call.args.lotId].branch",
      movesTo: "goal.returnTo",
    }),
  ];
}

/** The van is rental R2 and the bus R3. */
function plans({ world, depth, total }: Scene, { early, mend }: Family) {
  const { state, goal, lots, spares, drivers } = world;
  const [first, second, third, fourth] = drivers;
  let quotes = 0;
  const quote = (lotId?: string) => call("request_quote", { lotId, returnTo: goal.returnTo });
  const hire = (lotId: string, driverId?: string) => [
    quote(lotId),
    call("book_rental", { quoteId: `Q${++quotes}`, driverId, orderNumber: state.orderNumber }),
  ];
  const amend = (rentalId: string, lotId: string, driverId?: string) =>
    call("amend_rental", { rentalId, lotId, driverId });
  const fetch = (rentalId: string, lotId: string) =>
    state.lots[lotId]?.branch === goal.pickup
      ? []
      : [call("order_shuttle", { rentalId, to: goal.pickup })];

  const nominal = [...hire(lots.van, third), ...hire(lots.bus, first)];
  if (total) return { nominal };
  if (depth === "easy" && mend) return { nominal, recovery: [mend(world)] };
  if (depth === "easy" && early) return { nominal, recovery: hire(lots.bus, first) };
  const spare = spares.at(-1) ?? "";
  if (depth !== "hard") {
    const replace = early ? hire(spare, second) : [amend("R3", spare, second)];
    // The wait is long enough for a tool that the change took down to come back.
    const wait = call("wait", { minutes: HOUR / 2 });
    return { nominal, recovery: [...replace, wait, ...fetch("R3", spare)] };
  }
  const carriers = early ? ["R3", "R4"] : ["R4", "R5"];
  quotes += 1;
  const recovery = [
    ...(early ? [] : [call("cancel_rental", { rentalId: "R3" })]),
    quote(spares[0]),
    ...hire(spare, second),
    ...hire(spare, fourth),
    ...carriers.flatMap((rentalId) => [
      ...fetch(rentalId, spare),
      call("rush_cleaning", { rentalId }),
    ]),
    amend("R2", lots.truck, third),
    ...fetch("R2", lots.truck),
  ];
  return { nominal, recovery };
}

export function scenarioOf(family: Family): Scenario {
  return atEveryLevel(family, (situation, { random, level, split }) => {
    const { depth, total, withholds } = situation;
    const world = buildWorld(random, depth);
    const { time, clock, state, goal, lots } = world;
    const slots = { ...goal, time: sayTime(goal.by, clock, random), order: state.orderNumber };
    const wording = phrases.write(slots, { random, split, withhold: withholds ? ["order"] : [] });

    const seating = JSON.stringify([lots.bus, ...world.spares].sort());
    const chosen = {
      after: ["book_rental", "amend_rental"],
      // A total change hits every way to seat the group, so it can come with any vehicle.
      when: total ? undefined : `result.lotId in ${seating}`,
      bind: { lot: "result.lotId", model: "state.lots[lot].model" },
    };
    const scene = { ...situation, world, seating, chosen };
    const triggers = family.triggers(scene);
    const change = firstChange(triggers);
    return {
      ...{ time, state, goal, ...wording, ...plans(scene, family) },
      triggers:
        level === "hard"
          ? [...triggers, ...strayLot(scene, change), ...backlog(scene, change)]
          : triggers,
      checklist: checklistFor(total ? change : undefined),
      reveal: [...READS, "list_branches"].map((tool) => call(tool)),
    };
  });
}
