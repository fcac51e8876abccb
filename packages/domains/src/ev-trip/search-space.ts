import { type Call, type SearchSpace, sum } from "@detour/core";
import { call, listOf } from "../kit/records.ts";
import { HOUR } from "../kit/times.ts";
import { FLOOR_KWH, heldBy } from "./driving.ts";
import type { Goal, State } from "./state.ts";

type Walk = { town: string; kwh: number; minutes: number; roads: number };

/** Where each open way from the car ends, if it visits no town twice. */
function walks({ car, roads }: State): Walk[] {
  const open = Object.values(roads).filter((road) => road.open);
  const extend = (walk: Walk, visited: string[]): Walk[] => [
    walk,
    ...open.flatMap(({ ends, kwh, minutes }) => {
      const town = ends.includes(walk.town) && ends.find((end) => !visited.includes(end));
      if (!town) return [];
      const longer = {
        kwh: walk.kwh + kwh,
        minutes: walk.minutes + minutes,
        roads: walk.roads + 1,
      };
      return extend({ town, ...longer }, [...visited, town]);
    }),
  ];
  return extend({ town: car.town, kwh: 0, minutes: 0, roads: 0 }, [car.town]);
}

/** The chargers that could give the car anything. Taking another car's bay is harm. */
function usable(state: State) {
  const held = heldBy(state)?.[1].chargerId;
  return listOf(state.chargers).filter(
    ({ id, working, siteOpen, connector, freeBays }) =>
      working &&
      siteOpen &&
      state.car.connectors.includes(connector) &&
      (freeBays > 0 || id === held),
  );
}

// Nothing opens with time, so there are no waits.
function moves(state: State, goal: Goal, { now }: { now: number }): Call[] {
  const { car, card } = state;
  const [reservationId, held] = heldBy(state) ?? [];
  const cancel = reservationId ? [call("cancel_reservation", { reservationId })] : [];
  if (now > goal.by) return cancel;
  const ways = walks(state);
  // More than the next stretch takes can only save a later stop, and each stretch is listed.
  const levels = (held ? ways : [])
    .map(({ town, kwh }) =>
      Math.min(car.capacity, kwh + (town === goal.to ? goal.reserve : FLOOR_KWH)),
    )
    .filter((level) => level > car.battery);
  return [
    // Falling below the floor is harm that cannot be undone.
    ...ways
      .filter(({ roads, kwh }) => roads === 1 && car.battery - kwh >= FLOOR_KWH)
      .map(({ town }) => call("drive", { to: town })),
    // A bay that is reserved from afar is no better than one reserved on arrival.
    ...usable(state)
      .filter(({ id, town }) => town === car.town && id !== held?.chargerId)
      .map(({ id }) => call("reserve_charger", { chargerId: id, card })),
    ...[...new Set(levels)].map((toKwh) => call("charge", { toKwh })),
    ...cancel,
  ];
}

/** Takes the best of every way at once, and lets all chargers work side by side. */
function bound(state: State, goal: Goal, { now }: { now: number }): number {
  const { car, credit } = state;
  const all = walks(state);
  const ways = all.filter(({ town }) => town === goal.to);
  const least = (measure: "kwh" | "minutes" | "roads") =>
    Math.min(...ways.map((way) => way[measure]));
  const lacks = least("kwh") + goal.reserve - car.battery;
  const spare = goal.by - now - least("minutes");
  if (spare < 0 && car.town !== goal.to) return Infinity;
  if (lacks <= 0) return least("roads");

  const offers = usable(state)
    .filter((charger) => all.some(({ town }) => town === charger.town))
    .map(({ supply, network, kw }) => Math.min(supply, credit[network] ?? 0, (kw * spare) / HOUR));
  if (Math.min(sum(offers), sum(Object.values(credit))) < lacks) return Infinity;
  const charges = Math.ceil(lacks / Math.max(...offers));
  return least("roads") + 2 * charges - (heldBy(state) ? 1 : 0);
}

function key(state: State): string {
  const { car, credit, chargers, roads } = state;
  const world = [credit, ...Object.values(chargers)].map(Object.values);
  const open = Object.values(roads).map((road) => Number(road.open));
  const damaged = car.lowest < FLOOR_KWH;
  return `${car.town} ${car.battery} ${damaged} ${heldBy(state)?.[1].chargerId};${world};${open}`;
}

export const searchSpace: SearchSpace<State, Goal> = {
  moves,
  bound,
  changesOnlyHinder: true,
  key,
  mintedArgs: ["reservationId"],
};
