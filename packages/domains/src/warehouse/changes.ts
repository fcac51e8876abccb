// The cues and effects that the scenarios share. Strings are CEL.
import type { Effect, Trigger } from "@detour/core";
import { type Cue, type Disruption, disrupt, priorityReorder } from "@detour/injector";
import type { Situation } from "./blueprint.ts";
import { RUSH_MINUTES, SPARE_MINUTES, type World } from "./world.ts";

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
export function collectionsHit({ total }: Pick<Situation, "total">, chosen = "collection"): string {
  const kin = `state.collections[id].lane == state.collections[${chosen}].lane`;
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

/** The repair books the late collection of the other site, which is the plain way out. */
function repairCue({ floors }: World, follows: string | undefined): Cue {
  const lanes = floors.map(({ late }) => `state.collections['${late}'].lane`);
  const when = `${OURS} && ${WAVE}.siteId != site &&
    state.collections[result.collectionId].lane in [${lanes}]`;
  return { after: "book_collection", follows, when };
}

/** The shuttle is held up too, so a wave that needs it must follow every job but the longest. */
export function rushOnRepair(world: World, follows: string | undefined): Trigger[] {
  const site = `${WAVE}.siteId`;
  const floor = `state.sites[${site}]`;
  const jobs = `${floor}.queue.filter(id, id in state.jobs).map(id, state.jobs[id].minutes)`;
  const to = `${floor}.shiftStarts + sum(${jobs}) - max(${jobs}) - 10`;
  const also = [{ set: `${floor}.shuttleArrives`, to }];
  const rush = { site, job: world.laterJobs[1], minutes: RUSH_MINUTES };
  return rushJob({ id: "second_rush", cue: repairCue(world, follows), also }, rush);
}

export function smallerVanOnRepair(world: World, follows: string | undefined): Trigger[] {
  const collections = collectionsHit({ total: false }, "result.collectionId");
  return disrupt({ id: "smaller_van", cue: repairCue(world, follows) }, [
    setAllowances(collections, 2),
  ]);
}
