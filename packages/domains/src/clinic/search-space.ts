import { type Call, type SearchSpace, sum } from "@detour/core";
import { call, listOf } from "../kit/records.ts";
import { labTimes, obstacleTo, ordersIn } from "./pathway.ts";
import type { Goal, Order, Slot, State } from "./state.ts";
import type { Way } from "./world.ts";

type Chain = (Slot & { id: string })[];

const priceOf = (state: State, { siteId, procedure }: Slot) =>
  state.sites[siteId]?.tariff[procedure] ?? 0;

/** Every way through the pathway that would pass, as the world stands. */
function waysThrough(state: State, goal: Goal, now: number): Way[] {
  const usable = listOf(state.slots).filter(
    (slot) =>
      slot.end <= goal.finishBy &&
      slot.siteId !== goal.avoid &&
      !obstacleTo(slot, state) &&
      ordersIn(slot.id, state).every((id) => goal.orders.includes(id)) &&
      (slot.start > now || ordersIn(slot.id, state).length > 0),
  );
  const extend = (chain: Chain, { procedure, after }: Order): Chain[] =>
    usable
      .filter((slot) => {
        const gap = slot.start - (chain.at(-1)?.end ?? 0);
        return (
          slot.procedure === procedure && (!after || (gap >= after.least && gap <= after.most))
        );
      })
      .map((slot) => [...chain, slot]);
  const orders = goal.orders.flatMap((id) => state.orders[id] ?? []);
  const chains = orders.reduce<Chain[]>((all, order) => all.flatMap((c) => extend(c, order)), [[]]);

  const [sampleId = "", viable = 0] = [goal.orders[0], orders[0]?.sample?.viableMinutes];
  const cover = state.patients[goal.patientId]?.cover ?? 0;
  const runs = listOf(state.runs);
  return chains.flatMap((chain) => {
    const [draw, scan] = chain;
    if (!draw || !scan || sum(chain.map((slot) => priceOf(state, slot))) > cover) return [];
    return runs
      .filter(({ siteId, labId, departs, arrives }) => {
        const lab = state.labs[labId];
        if (!lab?.open || siteId !== draw.siteId || departs < draw.end) return false;
        const { analysedAt, resultAt } = labTimes(lab, sampleId, arrives);
        return analysedAt <= draw.end + viable && resultAt <= scan.start;
      })
      .map(({ id }) => ({ slots: chain.map((slot) => slot.id), run: id }));
  });
}

interface Write {
  call: Call;
  /** Whether it takes the place of something that was arranged before. */
  replaces: boolean;
}

/** The fewest writes that arrange a way, step by step. */
function writesFor({ slots, run }: Way, state: State, goal: Goal): Write[] {
  const memberNumber = state.patients[goal.patientId]?.memberNumber;
  return goal.orders.flatMap((orderId, at) => {
    const [order, slotId = ""] = [state.orders[orderId], slots[at]];
    const slot = state.slots[slotId];
    if (!order || !slot) return [];
    const { authorisation, insured, runId, sample } = order;
    const { siteId } = slot;
    const writes: Write[] = [];
    const add = (tool: string, args: Call["args"], before: unknown) =>
      writes.push({ call: call(tool, { orderId, ...args }), replaces: before !== null });
    const covered =
      authorisation?.siteId === siteId && authorisation.amount >= priceOf(state, slot);
    if (insured && !covered) add("request_authorisation", { siteId, memberNumber }, authorisation);
    if (order.slotId !== slotId) {
      add(order.slotId ? "move_appointment" : "book_appointment", { slotId }, order.slotId);
    }
    if (sample && runId !== run) add("send_sample", { runId: run }, runId);
    return writes;
  });
}

const isAuthorisation = (write?: Write) => write?.call.tool === "request_authorisation";

/** The writes for each way that the patient has enough requests left for. */
function plansFor(state: State, goal: Goal, now: number): Write[][] {
  const { requestsLeft = 0 } = state.patients[goal.patientId] ?? {};
  return waysThrough(state, goal, now)
    .map((way) => writesFor(way, state, goal))
    .filter((writes) => writes.filter(isAuthorisation).length <= requestsLeft);
}

/** The next thing to undo before giving up. */
function tidying(state: State, goal: Goal): Call[] {
  const undoing = goal.orders.flatMap((orderId) => {
    const { slotId, runId, authorisation } = state.orders[orderId] ?? {};
    return Object.entries({
      cancel_appointment: slotId,
      cancel_courier: runId,
      withdraw_authorisation: authorisation,
    }).flatMap(([tool, arranged]) => (arranged ? [call(tool, { orderId })] : []));
  });
  return undoing.slice(0, 1);
}

/**
 * The next write towards each way that would pass. Left out, and why:
 * - writes that belong to no such way, and waits: changes only ever take ways away;
 * - other orders of the same writes: they commute, but for authorisations, which share the cover;
 * - cancelling while a way is left: moving, sending or requesting again does the same in one write;
 * - second thoughts while what is arranged can still be completed: they lead only to ways that
 *   could have been taken directly.
 */
function moves(state: State, goal: Goal, { now }: { now: number }): Call[] {
  const plans = plansFor(state, goal, now);
  if (plans.length === 0) return tidying(state, goal);
  const onward = plans.filter((writes) => !writes.some(({ replaces }) => replaces));
  const next = (onward.length > 0 ? onward : plans).flatMap((writes) =>
    isAuthorisation(writes[0]) && writes[0]?.replaces
      ? writes.filter(isAuthorisation)
      : writes.slice(0, 1),
  );
  return [...new Map(next.map((write) => [JSON.stringify(write.call), write.call])).values()];
}

/** Each write settles one appointment, courier or authorisation. */
function bound(state: State, goal: Goal, { now }: { now: number }): number {
  return Math.min(...plansFor(state, goal, now).map((writes) => writes.length));
}

// The state holds no history, so it is its own key.
export const searchSpace: SearchSpace<State, Goal> = { moves, bound, changesOnlyHinder: true };
