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
import { buildWorld, SPENT_MINUTES, type Way, type World } from "./world.ts";

export type Situation = Draw & { world: World };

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

function routeOf({ lots }: World, { lotId, way }: Load): string[] {
  return [way?.feeders[lotId === lots.main ? 0 : 1] ?? "", way?.onward ?? ""];
}

const pack = (shipmentId: string, { packed }: Load) =>
  packed ? [call("set_coolant", { shipmentId, packed })] : [];

/** The calls that send some loads. Their shipments are numbered from `first`. */
export function send(world: World, loads: Load[], first: number): Call[] {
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
  const rest = goal.doses - (cool?.room ?? 0);
  const last = { lotId: lots.usual, way: other, doses: rest - (warm?.room ?? 0), packed: true };
  return [
    { lotId: lots.main, way: cool, packed: depth === "hard" },
    { lotId: lots.fresh, way: warm, doses: rest },
    ...(other ? [last] : []),
  ];
}

/** Moves the shipment that was hit, or one made in place of a `lapsed` one, and sends the rest. */
export function reroute(situation: Situation, lapsed = false): Call[] {
  const { world, depth } = situation;
  const [first, ...others] = detour(situation);
  const number = lapsed ? 3 : 2;
  const shipmentId = `SH${number}`;
  // In a hard task, whichever lot is first put on a warm way has to come off it again.
  const tries = depth === "hard" ? [{ ...first, way: others[0]?.way }, first] : [first];
  return [
    ...tries.map((load, at) => {
      const wish = { runIds: routeOf(world, load), doses: world.goal.doses };
      return lapsed && at === 0
        ? call("reserve_shipment", { lotId: load.lotId, ...wish })
        : call("amend_shipment", { shipmentId, ...wish });
    }),
    ...pack(shipmentId, first),
    ...(lapsed ? [call("release_shipment", { shipmentId })] : []),
    ...send(world, others, number + 1),
  ];
}

/**
 * The logger of a lot used for the repair shows that it has been too warm on the shelf. Where the
 * repair needs warm ways, it is the first lot put on one, which no coolant pack can then save.
 */
function loggerReview(follows: string | undefined, needsWarmWays: boolean): Trigger[] {
  const lot = "state.lots[result.lotId]";
  const warm = `result.runIds.map(id, state.runs[id])
    .exists(r, !r.chilled || !state.sites[r.from].coldRoom)`;
  const when = `${lot}.product == goal.product${needsWarmWays ? ` && ${warm}` : ""}`;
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
