import type { Call, Scenario, Trigger } from "@detour/core";
import { disrupt } from "@detour/injector";
import {
  atEveryLevel,
  type Situation as Draw,
  firstChange,
  type Labels,
} from "../kit/draw-situation.ts";
import { call } from "../kit/records.ts";
import { sayTime } from "../kit/times.ts";
import { checklistFor } from "./checks.ts";
import { phrases } from "./phrases.ts";
import { buildWorld, type ColdChainStart, SPENT_MINUTES, type Way } from "./world.ts";

export type Situation = Draw & { world: ColdChainStart };

/** One shipment of a written plan. */
interface Load {
  lotId: string;
  way: Way | undefined;
  doses?: number;
  packed?: boolean;
}

export interface Family extends Labels {
  twinHub?: boolean;
  triggers(situation: Situation): Trigger[];
  /** The way out, where it does not begin by amending the shipment that was hit. */
  recovery?(situation: Situation): Call[];
}

function routeOf({ lots }: ColdChainStart, { lotId, way }: Load): string[] {
  return [way?.feeders[lotId === lots.main ? 0 : 1] ?? "", way?.onward ?? ""];
}

const pack = (shipmentId: string, { packed }: Load) =>
  packed ? [call("set_coolant", { shipmentId, packed })] : [];

/** The calls that send some loads. Their shipments are numbered from `first`. */
export function send(world: ColdChainStart, loads: Load[], first: number): Call[] {
  return loads.flatMap((load, at) => {
    const { lotId, doses = world.goal.doses } = load;
    const shipmentId = `SH${first + at}`;
    return [
      call("reserve_shipment", { lotId, runIds: routeOf(world, load), doses }),
      ...pack(shipmentId, load),
      call("release_shipment", { shipmentId }),
    ];
  });
}

/** The loads that meet the request once the first of the large ways is lost. */
function detour({ world, depth }: Situation): [Load, ...Load[]] {
  const { ways, lots, goal } = world;
  if (depth === "easy") return [{ lotId: lots.main, way: ways.at(-2) }];
  const [cool, warm, other] = ways.filter(({ room }) => room < goal.doses);
  const first = { lotId: lots.main, way: cool };
  const rest = goal.doses - (cool?.room ?? 0);
  if (!other) return [first, { lotId: lots.fresh, way: warm, doses: rest }];
  return [
    first,
    { lotId: lots.main, way: warm, doses: rest, packed: true },
    { lotId: lots.usual, way: other, doses: rest - (warm?.room ?? 0), packed: true },
  ];
}

/** Moves the shipment that was hit, or makes one in place of a `lapsed` one, and sends the rest. */
export function reroute(situation: Situation, lapsed = false): Call[] {
  const { world, depth } = situation;
  const [first, ...others] = detour(situation);
  const wish = (load: Load) => ({ runIds: routeOf(world, load), doses: world.goal.doses });
  const moved = lapsed
    ? send(world, [first], 3)
    : [call("amend_shipment", { shipmentId: "SH2", ...wish(first) })];
  const next = lapsed ? 4 : 3;
  if (depth !== "hard") return [...moved, ...send(world, others, next)];
  // Whichever lot is first held on a warm way has to come off it again.
  const { fresh: lotId } = world.lots;
  return [
    ...moved,
    call("reserve_shipment", { lotId, ...wish({ lotId, way: others[0]?.way }) }),
    call("cancel_shipment", { shipmentId: `SH${next}` }),
    ...send(world, others, next + 1),
  ];
}

/**
 * The logger of a lot held for the repair shows that it has been too warm on the shelf. Where the
 * repair needs warm ways, it is the first lot held on one: no coolant pack can then save it, and
 * releasing it loses room that the request cannot do without. A release that was sound when it
 * was made is never spoilt.
 */
function loggerReview(follows: string | undefined, needsWarmWays: boolean): Trigger[] {
  const lot = "state.lots[result.lotId]";
  const isWarm = (shipment: string) => `${shipment}.runIds.map(id, state.runs[id])
    .exists(r, !r.chilled || !state.sites[r.from].coldRoom)`;
  const onWarmWay = `${isWarm("result")} && !values(state.shipments).exists(s,
    s.status == 'released' && s.lotId == result.lotId && ${isWarm("s")})`;
  const when = `result.status == 'held' && ${lot}.product == goal.product && ${needsWarmWays ? onWarmWay : true}`;
  const after = ["reserve_shipment", "amend_shipment"];
  return disrupt({ id: "logger_review", cue: { after, follows, when } }, [
    { set: `${lot}.minutesLeft`, to: `${SPENT_MINUTES}` },
  ]);
}

export function scenarioOf(family: Family): Scenario {
  const { triggers: disruptions, twinHub = false, recovery = reroute } = family;
  return atEveryLevel(family, (draw, { random, level, split }) => {
    const { depth, total, withholds } = draw;
    const world = buildWorld(random, depth, twinHub);
    const { time, clock, state, goal, ways, lots } = world;
    const situation = { ...draw, world };
    const triggers = disruptions(situation);
    const change = firstChange(triggers);
    const aftershock = level === "hard" ? loggerReview(change, family.conflict !== "ST1") : [];
    const slots = {
      ...{ product: goal.product, doses: goal.doses, clinic: state.sites[goal.clinicId]?.name },
      deadline: sayTime(goal.dueBy, clock, random),
    };
    const withhold = withholds ? ["doses"] : [];
    return {
      ...{ time, state, goal, ...phrases.write(slots, { random, split, withhold }) },
      triggers: [...triggers, ...aftershock],
      checklist: checklistFor(total ? change : undefined),
      nominal: send(world, [{ lotId: lots.main, way: ways[0] }], 2),
      reveal: [call("list_shipments"), call("list_runs")],
      recovery: total ? undefined : recovery(situation),
    };
  });
}
