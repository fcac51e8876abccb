// The cues and effects that the scenarios share. Strings are CEL.
import type { Effect, Trigger } from "@detour/core";
import { type Cue, type Disruption, disrupt, priorityReorder } from "@detour/injector";
import type { Situation } from "../kit/draw-situation.ts";
import { DAY } from "../kit/times.ts";
import { SPARE_MINUTES, type WarehouseStart } from "./world.ts";

const WAVE = "state.waves[result.waveId]";
const OURS = `${WAVE}.orderId == goal.orderId`;

/** The first booking that looks as if it would do. Binds its `wave`, `site` and `collection`. */
export function booked(bind: Record<string, string> = {}): Cue {
  return {
    after: "book_collection",
    when: `${OURS} && state.collections[result.collectionId].delivers <= goal.deliverBy`,
    bind: {
      wave: "result.waveId",
      site: `${WAVE}.siteId`,
      collection: "result.collectionId",
      ...bind,
    },
  };
}

/** The collections that a change hits: the same carrier's at that site, or all. */
export function collectionsHit({ total }: Situation): string {
  const kin = "state.collections[id].lane == state.collections[collection].lane";
  return `state.collections.filter(id, ${total ? "true" : kin})`;
}

export function setAllowances(collections: string, parcels: number): Effect {
  return { each: collections, set: "state.collections[item].allowance", to: `${parcels}` };
}

/** The shuttle that took stock away will not be back at these sites before their shifts end. */
export function delayShuttles(sites: string): Effect {
  const field = "state.sites[item].shuttleArrives";
  return { each: sites, set: field, to: `${field} + 480` };
}

/** A rush job goes first at a site. Other jobs get more time, but the order's wave goes last. */
export function rushJob(
  disruption: Disruption,
  { site, job, minutes }: { site: string; job: string | undefined; minutes: number },
): Trigger[] {
  const queue = `state.sites[${site}].queue`;
  const due = `state.sites[${site}].shiftStarts + ${minutes}`;
  const others = `${queue}.filter(id, id in state.jobs)`;
  const also: Effect[] = [
    {
      each: others,
      set: "state.jobs[item].due",
      to: `state.jobs[item].due + ${minutes - SPARE_MINUTES}`,
    },
    {
      insert: `state.jobs['${job}']`,
      value: `{'name': 'safety recall', 'minutes': ${minutes}, 'due': ${due}}`,
    },
    { set: queue, to: `${others} + ${queue}.filter(id, id in state.waves)` },
    ...(disruption.also ?? []),
  ];
  return priorityReorder({ ...disruption, queue, urgent: `'${job}'`, also });
}

/**
 * As the repair begins at the other site, its plain way out slips by a day. The booking tool does
 * not mind, and the order has no booking to spare. With `takenOver`, the rival sends a larger van.
 */
export function slippedVan(
  { floors }: WarehouseStart,
  follows: string | undefined,
  takenOver: boolean,
): Trigger[] {
  const cue = {
    after: ["allocate_stock", "transfer_stock"],
    follows,
    when: `${OURS} && result.siteId != site`,
  };
  const lanes = floors.map(({ late }) => `state.collections['${late}'].lane`);
  const local = "state.docks[state.collections[id].dockId].siteId == result.siteId";
  const each = `state.collections.filter(id, ${local} && state.collections[id].lane in [${lanes}])`;
  const delivers = "state.collections[item].delivers";
  const rivals = `${JSON.stringify(floors.map(({ early }) => early))}.filter(id, ${local})`;
  return disrupt({ id: "slipped_van", cue }, [
    { each, set: delivers, to: `${delivers} + ${DAY}` },
    ...(takenOver ? [setAllowances(rivals, 40)] : []),
  ]);
}
