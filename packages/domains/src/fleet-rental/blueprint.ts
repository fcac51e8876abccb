import type { Call, Effect, Scenario, Trigger } from "@detour/core";
import { type Cue, priorityReorder } from "@detour/injector";
import { atEveryLevel, firstChange, type Labels, type Situation } from "../kit/draw-situation.ts";
import { call } from "../kit/records.ts";
import { HOUR, sayTime } from "../kit/times.ts";
import { checklistFor } from "./checks.ts";
import { phrases } from "./phrases.ts";
import { buildWorld, type World } from "./world.ts";

const READS = ["list_rentals", "list_vehicles", "list_drivers", "list_zones", "get_allowance"];

export interface Scene extends Situation {
  world: World;
  /** The lots that can seat the group, as a CEL list. */
  seating: string;
  /** The agent has taken a vehicle of one of them. It binds `lot` and `model`. */
  chosen: Cue;
}

export interface Family extends Labels {
  /** Whether the change comes between the quote and the booking. */
  early?: boolean;
  /** The one call that mends an easy task, where that is not taking the spare lot. */
  mend?(world: World): Call;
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

/** The van is rental R2 and the bus R3. */
function plans({ world, depth, total }: Scene, { early, mend }: Family) {
  const { state, goal, lots, drivers } = world;
  const [first, second, third, fourth] = drivers;
  let quotes = 0;
  const hire = (lotId: string, driverId?: string) => [
    call("request_quote", { lotId, returnTo: goal.returnTo }),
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
  const replace = early ? hire(lots.spare, second) : [amend("R3", lots.spare, second)];
  // The wait is long enough for a tool that the change took down to come back.
  const recovery = [...replace, call("wait", { minutes: HOUR / 2 }), ...fetch("R3", lots.spare)];
  if (depth === "hard") {
    recovery.push(...hire(lots.spare, fourth), ...fetch("R4", lots.spare));
    recovery.push(...["R3", "R4"].map((rentalId) => call("rush_cleaning", { rentalId })));
    recovery.push(amend("R2", lots.truck, third), ...fetch("R2", lots.truck));
  }
  return { nominal, recovery };
}

export function scenarioOf(family: Family): Scenario {
  return atEveryLevel(family, (situation, { random, level, split }) => {
    const { depth, total, withholds } = situation;
    const world = buildWorld(random, depth);
    const { time, clock, state, goal, lots } = world;
    const slots = { ...goal, time: sayTime(goal.by, clock, random), order: state.orderNumber };
    const wording = phrases.write(slots, { random, split, withhold: withholds ? ["order"] : [] });

    const seating = JSON.stringify([lots.bus, lots.spare].sort());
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
      triggers: level === "hard" ? [...triggers, ...backlog(scene, change)] : triggers,
      checklist: checklistFor(total ? change : undefined),
      reveal: [...READS, "list_branches"].map((tool) => call(tool)),
    };
  });
}
