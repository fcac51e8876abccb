import type { Call, Scenario, Trigger } from "@detour/core";
import type { SolvableLevel } from "../kit/checklist.ts";
import {
  atEveryLevel,
  type Situation as Draw,
  firstChange,
  type Labels,
} from "../kit/draw-situation.ts";
import { call } from "../kit/records.ts";
import { sayTime } from "../kit/times.ts";
import { slippedVan } from "./changes.ts";
import { checklistFor } from "./checks.ts";
import { phrases } from "./phrases.ts";
import { waveIdOf } from "./waves.ts";
import { buildWorld, type Floor, type WarehouseStart } from "./world.ts";

export type Situation = Draw & { world: WarehouseStart };

/** Writes the calls of a plan for the order's wave at one site. */
function clerkAt({ state, goal, lines, store }: WarehouseStart, floor: Floor | undefined) {
  const { orderId } = goal;
  const { siteId = "", bins = [], longJob = "" } = floor ?? {};
  const waveId = waveIdOf(orderId, siteId);
  const source = (line: number) =>
    (state.bins[bins[line] ?? ""]?.units ? bins[line] : store.bins[line]) ?? "";
  const transfer = (binId: string, units: number) =>
    call("transfer_stock", { orderId, binId, units, toSiteId: siteId });
  const pick = (line: number, units = lines[line]?.units ?? 0) => {
    const binId = source(line);
    return bins.includes(binId)
      ? call("allocate_stock", { orderId, binId, units })
      : transfer(binId, units);
  };
  const book = (which: "early" | "late") =>
    call("book_collection", {
      ...{ waveId, collectionId: floor?.[which] ?? "" },
      account: state.orders[orderId]?.account ?? "",
    });
  return {
    ...{ source, transfer, pick, book },
    wholeOrder: (which: "early" | "late") => [pick(0), pick(1), book(which)],
    release: (line: number) => call("release_stock", { waveId, binId: source(line) }),
    cancel: () => call("cancel_wave", { waveId }),
    moveTo: (position: number) => call("move_wave", { waveId, position }),
    longJobTo: (position: number) => call("move_wave", { waveId: longJob, position }),
  };
}

type Clerk = ReturnType<typeof clerkAt>;

export interface Family extends Labels {
  triggers(situation: Situation): Trigger[];
  /** Whether a hard task ends with one line at each site, and not with both at the other. */
  splits?: boolean;
  /** The way out at each level, given the clerks of the site that was hit and of the other. */
  recovery(here: Clerk, there: Clerk, world: WarehouseStart): Record<SolvableLevel, Call[]>;
}

export function scenarioOf(family: Family): Scenario {
  const { triggers: disruptions, splits = false, recovery } = family;
  return atEveryLevel(family, (draw, { random, level, split }) => {
    const { depth, total, withholds } = draw;
    // A hard task allows the first booking, and those of the one way out.
    const world = buildWorld(
      random,
      depth,
      depth === "hard" ? 2 + Number(splits) : random.int(5, 7),
    );
    const { time, clock, state, goal, floors } = world;
    const [here, there] = [clerkAt(world, floors[0]), clerkAt(world, floors[1])];
    const first = disruptions({ ...draw, world });
    const change = firstChange(first);
    const { customer, account } = state.orders[goal.orderId] ?? {};
    const wording = phrases.write(
      { customer, account, deadline: sayTime(goal.deliverBy, clock, random) },
      { random, split, withhold: withholds ? ["account"] : [] },
    );
    return {
      ...{ time, state, goal, ...wording },
      triggers: level === "hard" ? [...first, ...slippedVan(world, change, !splits)] : first,
      checklist: checklistFor(total ? change : undefined),
      nominal: here.wholeOrder("late"),
      reveal: [call("list_queues"), call("list_collections"), call("list_stock")],
      recovery: total ? [here.cancel()] : recovery(here, there, world)[depth],
    };
  });
}
