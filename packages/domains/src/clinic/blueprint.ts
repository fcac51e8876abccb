import type { Call, Scenario, Trigger } from "@detour/core";
import { type Cue, disrupt } from "@detour/injector";
import { atEveryLevel, firstChange, type Labels, type Situation } from "../kit/draw-situation.ts";
import { onPassing } from "../kit/on-passing.ts";
import { call } from "../kit/records.ts";
import { sayTime } from "../kit/times.ts";
import { checklistFor, orderAt, PATHWAY_WORKS } from "./checks.ts";
import { phrases } from "./phrases.ts";
import { tools } from "./tools.ts";
import { buildWorld, type ClinicStart, DRAW, REVIEW, type Way } from "./world.ts";

/** The moment at which the whole pathway is in place. */
export const ARRANGED: Cue = {
  ...onPassing(PATHWAY_WORKS, tools),
  bind: { run: `${orderAt(DRAW)}.runId`, lab: "state.runs[run].labId" },
};

export interface Family extends Labels {
  /** Whether the change is to the sample's journey, so that an easy task needs spare couriers. */
  hitsSample?: boolean;
  /** Whether the change cancels the last appointment of a hard task, rather than leaving it be. */
  cancelsReview?: boolean;
  triggers(situation: Situation & { world: ClinicStart }): Trigger[];
}

/** The calls that arrange a way. The steps in `booked` have appointments already. */
function arrange(
  { state, goal }: ClinicStart,
  way: Way,
  booked: (step: number) => boolean,
): Call[] {
  const memberNumber = state.patients[goal.patientId]?.memberNumber;
  return goal.orders.flatMap((orderId, step) => {
    const slotId = way.slots[step] ?? "";
    const request = { orderId, siteId: state.slots[slotId]?.siteId, memberNumber };
    return [
      ...(state.orders[orderId]?.insured ? [call("request_authorisation", request)] : []),
      call(booked(step) ? "move_appointment" : "book_appointment", { orderId, slotId }),
      ...(step === DRAW ? [call("send_sample", { orderId, runId: way.run })] : []),
    ];
  });
}

/** A CEL map from each good slot, run and site to the run of its way. */
export function runsOfWays({ ways, state }: ClinicStart): string {
  const entries = ways.flatMap(({ slots, run }) =>
    [...slots, run, state.runs[run]?.siteId].map((id) => [id, run]),
  );
  return JSON.stringify(Object.fromEntries(entries));
}

/**
 * A second change, to whichever way the repair first turns to. It shows only in the sample's times,
 * and an agent that has that way authorised before it looks has too few requests left for the last.
 */
function setback(world: ClinicStart, follows: string | undefined, slowLab: boolean): Trigger[] {
  const named = `(has(call.args.slotId) ? call.args.slotId
    : has(call.args.runId) ? call.args.runId : call.args.siteId)`;
  const runs = runsOfWays(world);
  const cue = {
    after: ["book_appointment", "move_appointment", "send_sample", "request_authorisation"],
    follows,
    when: `${named} in ${runs} && ${runs}[${named}] != run`,
    bind: { next: `${runs}[${named}]` },
  };
  const set = slowLab ? "state.labs[state.runs[next].labId].startsAt" : "state.runs[next].arrives";
  return disrupt({ id: "sample_delay", cue }, [{ set, to: `${set} + 40` }]);
}

export function scenarioOf(family: Family): Scenario {
  const { hitsSample = false, cancelsReview = false } = family;
  return atEveryLevel(family, (situation, { random, level, split }) => {
    const { depth, total, withholds } = situation;
    const spareCouriers = hitsSample && depth === "easy";
    const world = buildWorld(random, { staggered: depth === "hard", spareCouriers });
    const { time, clock, state, goal } = world;
    const { name, memberNumber: member } = state.patients[goal.patientId] ?? {};
    const deadline = sayTime(goal.finishBy, clock, random);
    const wording = phrases.write(
      { name, member, deadline, avoid: state.sites[goal.avoid]?.name },
      { random, split, withhold: withholds ? ["member"] : [] },
    );

    const triggers = family.triggers({ ...situation, world });
    const change = firstChange(triggers);
    if (level === "hard") triggers.push(...setback(world, change, random.chance(0.5)));

    const none = { slots: [], run: "" };
    const [way = none, tried = none, last = none] = random.shuffle(world.ways);
    const repairs = [
      call("move_appointment", { orderId: goal.orders[DRAW], slotId: tried.slots[DRAW] }),
      ...arrange(world, last, (step) => !(cancelsReview && step === REVIEW)),
    ];
    return {
      ...{ time, state, goal, triggers, ...wording },
      checklist: checklistFor(total ? change : undefined),
      nominal: arrange(world, way, () => false),
      reveal: [call("get_care_plan", { patientId: goal.patientId })],
      recovery: level === "hard" ? repairs : undefined,
    };
  });
}
