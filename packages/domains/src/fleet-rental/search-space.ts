import { type Call, type SearchSpace, sum } from "@detour/core";
import { call, listOf } from "../kit/records.ts";
import { booked, branchOf, minutesOf, modelOf, unitsFree } from "./rentals.ts";
import type { Goal, State } from "./state.ts";

const ours = (state: State) => booked(state).filter(({ team }) => team === state.team);

/**
 * The lots that could be part of the answer, each with the drivers who could take it. No change
 * makes a lot cheaper, nearer or more welcome, so the others are of no use later either.
 */
function candidates(state: State, goal: Goal) {
  const drivers = listOf(state.drivers).filter(({ freeFrom }) => freeFrom <= goal.by);
  return listOf(state.lots).flatMap((lot) => {
    const { seats, cargo, licence, cleaning } = modelOf(state, lot);
    const { queue, shuttleMinutes } = branchOf(state, lot.branch);
    const ahead = queue.filter((entry) => cleaning > 0 && state.jobs[entry]?.priority);
    const earliest =
      state.closesAt +
      sum(ahead.map((entry) => minutesOf(state, entry))) +
      (shuttleMinutes[goal.pickup] ?? 0);
    const licensed = drivers
      .filter(({ licences }) => licences.includes(licence))
      .map(({ id }) => id);
    const most = Math.min(lot.units, state.allowance[lot.model] ?? 0, licensed.length);
    const returnable = lot.oneWay || lot.branch === goal.returnTo;
    const fits =
      most > 0 && earliest <= goal.by && returnable && state.zones[goal.zone]?.[lot.model];
    return fits ? { ...lot, seats, cargo, licensed, most } : [];
  });
}

type Candidate = ReturnType<typeof candidates>[number];

/** Each set of vehicles that carries the load within the budget, and has none to spare at its end. */
function mixes(state: State, goal: Goal): Candidate[][] {
  const prices = [
    ...ours(state),
    ...Object.values(state.quotes).filter(({ status }) => status === "open"),
  ];
  const cheapest = ({ id, rate }: Candidate) =>
    Math.min(rate, ...prices.filter(({ lotId }) => lotId === id).map(({ price }) => price));
  const units = candidates(state, goal).flatMap((lot) =>
    Array.from({ length: lot.most }, () => lot),
  );
  const extend = (from: number, seats: number, cargo: number, money: number): Candidate[][] => {
    if (money < 0) return [];
    if (seats <= 0 && cargo <= 0) return [[]];
    return units.slice(from).flatMap((lot, at) => {
      const rests = extend(
        from + at + 1,
        seats - lot.seats,
        cargo - lot.cargo,
        money - cheapest(lot),
      );
      return rests.map((rest) => [lot, ...rest]);
    });
  };
  return extend(0, goal.seats, goal.cargo, goal.budget);
}

// Nothing opens with time, so there are no waits. Touching another team's rental is harm.
function moves(state: State, goal: Goal, { now }: { now: number }): Call[] {
  const rentals = ours(state);
  const cancels = rentals.map(({ id }) => call("cancel_rental", { rentalId: id }));
  if (now >= state.closesAt) return cancels;
  const lots = [...new Set(mixes(state, goal).flat())];
  const onOffer = lots.filter(({ id }) => unitsFree(state, id) > 0);
  // Freeing a driver takes a write to that driver's rental, which can as well come first.
  const idle = ({ licensed }: Candidate, own?: string) =>
    licensed.filter((id) => id === own || !rentals.some(({ driverId }) => driverId === id));
  // A quote holds nothing, so it is taken only once the one before has been used.
  const quote = listOf(state.quotes).find(
    ({ status, lotId }) => status === "open" && onOffer.some(({ id }) => id === lotId),
  );
  const hires = onOffer.flatMap((lot) => {
    if (!quote) return [call("request_quote", { lotId: lot.id, returnTo: goal.returnTo })];
    const booking = { quoteId: quote.id, orderNumber: state.orderNumber };
    return (lot.id === quote.lotId ? idle(lot) : []).map((driverId) =>
      call("book_rental", { ...booking, driverId }),
    );
  });
  const mends = rentals.flatMap(({ id: rentalId, lotId, driverId: own, shuttleTo, readyAt }) => {
    const lot = lots.find(({ id }) => id === lotId);
    const away = lot && (shuttleTo ?? lot.branch) !== goal.pickup;
    return [
      ...(away ? [call("order_shuttle", { rentalId, to: goal.pickup })] : []),
      // Rushing can be put off until the rental is late.
      ...(lot && readyAt > goal.by ? [call("rush_cleaning", { rentalId })] : []),
      ...lots.flatMap((other) =>
        idle(other, own)
          .filter((driverId) => (other === lot ? driverId !== own : onOffer.includes(other)))
          .map((driverId) => call("amend_rental", { rentalId, lotId: other.id, driverId })),
      ),
    ];
  });
  return [...hires, ...mends, ...cancels];
}

/** The writes that put the nearest mix at the pickup branch, whatever its drivers and queues. */
function bound(state: State, goal: Goal): number {
  const quotes = Object.values(state.quotes).filter(({ status }) => status === "open").length;
  const rentals = ours(state);
  const costs = mixes(state, goal).map((mix) => {
    const unmatched = [...rentals];
    const perVehicle = mix.map(({ id, branch }) => {
      const at = unmatched.findIndex(({ lotId }) => lotId === id);
      const [kept] = at < 0 ? [] : unmatched.splice(at, 1);
      return Number(!kept) + Number((kept?.shuttleTo ?? branch) !== goal.pickup);
    });
    return sum(perVehicle) + Math.max(0, mix.length - rentals.length - quotes);
  });
  return Math.min(...costs);
}

function key(state: State): string {
  const rentals = ours(state).map(
    ({ lotId, driverId, shuttleTo, price, firm, fees, readyAt }) =>
      `${lotId} ${driverId} ${shuttleTo} ${price + fees} ${firm} ${readyAt}`,
  );
  const quotes = Object.values(state.quotes)
    .filter(({ status }) => status === "open")
    .map(({ lotId, price, firm }) => `${lotId} ${price} ${firm}`);
  const queues = Object.values(state.branches).map(({ queue }) =>
    queue.filter((id) => state.jobs[id]),
  );
  const world = [state.lots, state.zones, state.drivers, { allowance: state.allowance }]
    .flatMap(Object.values)
    .map(Object.values);
  const forfeits = Object.values(state.rentals).filter(
    ({ firm, status }) => firm && status !== "booked",
  );
  return `${rentals.sort()};${sum(forfeits.map(({ price }) => price))};${quotes.sort()};${queues};${world}`;
}

export const searchSpace: SearchSpace<State, Goal> = {
  moves,
  bound,
  changesOnlyHinder: true,
  key,
  mintedArgs: ["rentalId", "quoteId"],
};
