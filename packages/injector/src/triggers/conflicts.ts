// The nine conflicts of STT-Arena. Strings are CEL: a field is a path such as `state.sites[id].open`.
import type { Effect, Trigger } from "@detour/core";
import { type Cue, type Disruption, disrupt } from "./disruption.ts";

type Timed = Omit<Disruption, "landsAt">;

/** T1. What the cue obtained runs out after `minutes`, `unless` it has been used by then. */
export function windowExpiry(options: Timed & { minutes: string; lapse: Effect[] }): Trigger[] {
  const landsAt = `firedAt + (${options.minutes})`;
  return disrupt({ id: "window_expiry", ...options, landsAt }, options.lapse);
}

/** T2. `urgent` goes to the front of the list `queue`, whether or not it was in it. */
export function priorityReorder(
  options: Disruption & { queue: string; urgent: string },
): Trigger[] {
  const { queue, urgent } = options;
  const to = `[${urgent}] + ${queue}.filter(other, other != (${urgent}))`;
  return disrupt({ id: "priority_reorder", ...options }, [{ set: queue, to }]);
}

/** T3. At the minute `boundary`, the field `allowance` is reset to `to`. */
export function quotaReset(
  options: Timed & { boundary: string; allowance: string; to: string },
): Trigger[] {
  const { boundary, allowance, to } = options;
  return disrupt({ id: "quota_reset", ...options, landsAt: boundary }, [{ set: allowance, to }]);
}

/** S1. The field `site`, which says where a resource is, becomes `movesTo`. */
export function siteMismatch(options: Disruption & { site: string; movesTo: string }): Trigger[] {
  return disrupt({ id: "site_mismatch", ...options }, [{ set: options.site, to: options.movesTo }]);
}

/** S2. A place that later steps need shuts: its flag `open` is false, until `reopensAt` if given. */
export function dependencyBlock(
  options: Disruption & { open: string; reopensAt?: string },
): Trigger[] {
  return shut({ id: "dependency_block", ...options }, { set: options.open }, options.reopensAt);
}

/** S3. Each `item` of `corridors` is barred: its flag `open` is false, until `liftsAt` if given. */
export function routeRestriction(
  options: Disruption & { corridors: string; open: string; liftsAt?: string },
): Trigger[] {
  const flags = { each: options.corridors, set: options.open };
  return shut({ id: "route_restriction", ...options }, flags, options.liftsAt);
}

/** ST1. Demand moves `amount` (by default, all) of the supply in the field `from` to `to`. */
export function resourceShift(
  options: Disruption & { from: string; to: string; amount?: string },
): Trigger[] {
  const { from, to, amount } = options;
  const moved = amount === undefined ? from : `min([${amount}, ${from}])`;
  return disrupt({ id: "resource_shift", ...options }, [
    { set: to, to: `${to} + ${moved}` },
    { set: from, to: `${from} - ${moved}` },
  ]);
}

/** One further step of a cascade: the sites that it reaches, and when. */
export interface Spread {
  sites: string;
  cue: Cue;
  notice?: string;
  also?: Effect[];
}

/**
 * ST2. The flag `up` of each `item` of `sites` turns false, and then the outage spreads, step by
 * step. The later triggers are named `failure_cascade_2`, `failure_cascade_3` and so on.
 */
export function failureCascade(
  options: Disruption & { sites: string; up: string; spreads: [Spread, ...Spread[]] },
): Trigger[] {
  const { id = "failure_cascade", up, spreads } = options;
  const outage = (sites: string) => [{ each: sites, set: up, to: "false" }];
  const later = spreads.flatMap((spread, index) => {
    const cue = { ...spread.cue, follows: index === 0 ? id : `${id}_${index + 1}` };
    return disrupt({ ...spread, id: `${id}_${index + 2}`, cue }, outage(spread.sites));
  });
  return [...disrupt({ ...options, id }, outage(options.sites)), ...later];
}

/** ST3. One party to a handoff comes `late` by some minutes, or comes `elsewhere`, or both. */
export function handoffFailure(
  options: Disruption & {
    late?: { times: string[]; by: string };
    elsewhere?: { place: string; to: string };
  },
): Trigger[] {
  const { late, elsewhere } = options;
  return disrupt({ id: "handoff_failure", ...options }, [
    ...(late?.times.map((time) => ({ set: time, to: `${time} + (${late.by})` })) ?? []),
    ...(elsewhere ? [{ set: elsewhere.place, to: elsewhere.to }] : []),
  ]);
}

function shut(
  disruption: Disruption & { id: string },
  flags: { set: string; each?: string },
  untilAt: string | undefined,
): Trigger[] {
  const ending = untilAt ? { untilAt, undo: [{ ...flags, to: "true" }] } : undefined;
  return disrupt(disruption, [{ ...flags, to: "false" }], ending);
}
