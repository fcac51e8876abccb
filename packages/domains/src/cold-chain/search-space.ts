import { type Call, type SearchSpace, sum } from "@detour/core";
import { call, listOf } from "../kit/records.ts";
import { COOLANT_MINUTES, exposure, HANDOFF_MINUTES, isLive, statusOf } from "./shipments.ts";
import type { Goal, Shipment, State } from "./state.ts";

/** A lot and a route on which it could arrive fit for use, with coolant if need be. */
interface Option {
  lotId: string;
  runIds: string[];
  needsPack: boolean;
}

/** The request's own shipments, and what the world has for them once others have had theirs. */
function survey(state: State, goal: Goal) {
  const live = listOf(state.shipments).filter(isLive);
  const mine = live.filter(({ runIds }) => state.runs[runIds.at(-1) ?? ""]?.to === goal.clinicId);
  const taken = (test: (shipment: Shipment) => boolean) =>
    sum(live.filter((one) => !mine.includes(one) && test(one)).map(({ doses }) => doses));
  const runs = listOf(state.runs)
    .map(({ capacity, ...run }) => {
      const first = sum(run.loadsFirst.map(({ doses }) => doses));
      return {
        ...run,
        capacity: capacity - first - taken(({ runIds }) => runIds.includes(run.id)),
      };
    })
    .filter((run) => run.capacity > 0 && statusOf(state, run) === "scheduled");
  const lots = listOf(state.lots)
    .map((lot) => ({ ...lot, doses: lot.doses - taken(({ lotId }) => lotId === lot.id) }))
    .filter(({ product, doses }) => product === goal.product && doses > 0);
  const routes = runs
    .filter(({ to, arrives }) => to === goal.clinicId && arrives <= goal.dueBy)
    .flatMap((last) => [
      [last],
      ...runs
        .filter(({ to, arrives }) => to === last.from && arrives + HANDOFF_MINUTES <= last.departs)
        .map((first) => [first, last]),
    ]);
  const options = lots.flatMap(({ id: lotId, siteId, minutesLeft }) =>
    routes
      .filter(([first]) => first?.from === siteId)
      .flatMap((legs): Option[] => {
        const over = exposure(state, legs) - minutesLeft;
        const runIds = legs.map(({ id }) => id);
        return over > COOLANT_MINUTES ? [] : [{ lotId, runIds, needsPack: over > 0 }];
      }),
  );
  const optionOf = ({ lotId, runIds }: Shipment) =>
    options.find((option) => option.lotId === lotId && `${option.runIds}` === `${runIds}`);
  return { mine, runs, lots, options, optionOf };
}

// Left out, since nothing opens up with time here and no change makes a route better:
// waiting, and any lot or route that could not deliver even with coolant.
function moves(state: State, goal: Goal): Call[] {
  const { mine, options, optionOf } = survey(state, goal);
  // Changes come only as a hold is made, so a hold gains nothing by lasting: it is settled first.
  const held = mine.find(({ status }) => status === "held");
  if (held && optionOf(held)) {
    return ["release_shipment", "cancel_shipment"].map((name) =>
      call(name, { shipmentId: held.id }),
    );
  }

  // Each load asks for all that is missing, and gets what fits. Smaller ones are left out: loads
  // share only lots and last runs, so any split can be had with no more loads by filling in turn.
  const missing = (without?: string) =>
    goal.doses -
    sum(mine.filter((one) => one.id !== without && optionOf(one)).map(({ doses }) => doses));
  const changes = (held ? [held] : mine).flatMap((shipment) => {
    const { id: shipmentId, coolant } = shipment;
    const doses = missing(shipmentId);
    const needsPack = optionOf(shipment)?.needsPack ?? false;
    return [
      call("cancel_shipment", { shipmentId }),
      ...(needsPack === coolant ? [] : [call("set_coolant", { shipmentId, packed: needsPack })]),
      ...options
        .filter(({ lotId }) => doses > 0 && lotId === shipment.lotId)
        .map(({ runIds }) => call("amend_shipment", { shipmentId, runIds, doses })),
    ];
  });
  const doses = missing();
  const additions = doses > 0 && !held ? options : [];
  return [
    ...changes,
    ...additions.map(({ lotId, runIds }) => call("reserve_shipment", { lotId, runIds, doses })),
  ];
}

/** How many of the amounts it takes to reach a total. */
function fewestFor(total: number, amounts: number[]): number {
  const largest = amounts.toSorted((a, b) => b - a);
  const last = largest.findIndex((_, at) => sum(largest.slice(0, at + 1)) >= total);
  return last < 0 ? Infinity : last + 1;
}

/** A write for each shipment that is not ready, and two for each that there are too few. */
function bound(state: State, goal: Goal): number {
  const { mine, runs, lots, options, optionOf } = survey(state, goal);
  const lastRuns = runs.filter(({ id }) => options.some(({ runIds }) => runIds.at(-1) === id));
  const usable = lots.filter(({ id }) => options.some(({ lotId }) => lotId === id));
  const loads = Math.max(
    fewestFor(
      goal.doses,
      lastRuns.map(({ capacity }) => capacity),
    ),
    fewestFor(
      goal.doses,
      usable.map(({ doses }) => doses),
    ),
  );
  const unready = mine.filter((shipment) => {
    const option = optionOf(shipment);
    return shipment.status === "held" || !option || (option.needsPack && !shipment.coolant);
  });
  return unready.length + 2 * Math.max(0, loads - mine.length);
}

function key({ shipments, sites, roads, lots, runs }: State): string {
  const live = Object.values(shipments)
    .filter(isLive)
    .map(
      ({ lotId, runIds, doses, coolant, status }) => `${[lotId, runIds, doses, coolant, status]}`,
    );
  return [
    live.sort(),
    Object.values(sites).map(({ open, coldRoom }) => [open, coldRoom]),
    Object.values(roads).map(({ open }) => open),
    Object.values(lots).map(({ doses, minutesLeft }) => [doses, minutesLeft]),
    Object.values(runs).map(({ departs, loadsFirst }) => [
      departs,
      sum(loadsFirst.map(({ doses }) => doses)),
    ]),
  ].join(";");
}

export const searchSpace: SearchSpace<State, Goal> = {
  moves,
  bound,
  changesOnlyHinder: true,
  key,
  mintedArgs: ["shipmentId"],
};
