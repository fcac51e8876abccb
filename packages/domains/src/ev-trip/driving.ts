import { find, refuse } from "@detour/core";
import { HOUR } from "../kit/times.ts";
import type { Charger, Road, State } from "./state.ts";

/** A battery that falls below this is damaged. */
export const FLOOR_KWH = 3;

export const chargingMinutes = (kwh: number, kw: number) => Math.ceil((kwh * HOUR) / kw);

/** A town that the agent named, or a refusal that lists those on the map. */
export function townNamed(state: State, name: string): string {
  const towns = new Set(Object.values(state.roads).flatMap(({ ends }) => ends));
  if (towns.has(name)) return name;
  return refuse(
    `No road leads to ${JSON.stringify(name)}. The towns are ${[...towns].join(", ")}.`,
  );
}

export function roadBetween(state: State, from: string, to: string): Road {
  const road = Object.values(state.roads).find(
    ({ ends }) => from !== to && ends.includes(from) && ends.includes(to),
  );
  return road ?? refuse(`No single road joins ${from} and ${to}.`);
}

/** The car's held reservation, with its id. */
export const heldBy = (state: State) =>
  Object.entries(state.reservations).find(
    ([, { plate, status }]) => plate === state.car.plate && status === "held",
  );

/** Ends a held reservation, and frees its bay. */
export function release(state: State, id: string, status: "used" | "cancelled"): void {
  const reservation = find(state.reservations, id, "reservation");
  if (reservation.status !== "held") refuse(`Reservation ${id} is ${reservation.status}.`);
  reservation.status = status;
  find(state.chargers, reservation.chargerId, "charger").freeBays += 1;
}

export function chargerInService(state: State, id: string): Charger {
  const charger = find(state.chargers, id, "charger");
  if (!charger.siteOpen) refuse(`The site of ${id} is closed.`);
  if (!charger.working) refuse(`${id} is out of order.`);
  return charger;
}

/** Drives to a neighbouring town, and gives the minutes that it takes. */
export function drive(state: State, to: string, now: number): number {
  const { car } = state;
  const { kwh, minutes, open } = roadBetween(state, car.town, to);
  if (!open) refuse(`The road between ${car.town} and ${to} is closed.`);
  if (kwh > car.battery)
    refuse(`That road takes ${kwh} kWh, and the battery holds ${car.battery}.`);
  const battery = car.battery - kwh;
  const lowest = Math.min(car.lowest, battery);
  Object.assign(car, { town: to, arrivedAt: now + minutes, battery, lowest });
  return minutes;
}

/** Charges at the reserved bay, as far as the charger's supply and the network's credit go. */
export function charge(state: State, toKwh: number) {
  const { car, credit } = state;
  const [id, { chargerId }] = heldBy(state) ?? refuse("The car holds no reservation.");
  const charger = chargerInService(state, chargerId);
  const { town, connector, network, supply, kw } = charger;
  if (town !== car.town) refuse(`${chargerId} is in ${town}, and the car is in ${car.town}.`);
  if (!car.connectors.includes(connector)) refuse(`The car has no ${connector} socket.`);
  if (toKwh > car.capacity) refuse(`The battery takes ${car.capacity} kWh at most.`);
  if (toKwh <= car.battery) refuse(`The battery holds ${car.battery} kWh already.`);
  const balance = credit[network] ?? 0;
  if (balance === 0) refuse(`The card has no credit with ${network}.`);
  if (supply === 0) refuse(`${chargerId} has no supply left today.`);

  const added = Math.min(toKwh - car.battery, supply, balance);
  car.battery += added;
  charger.supply -= added;
  credit[network] = balance - added;
  release(state, id, "used");
  return { chargerId, added, minutes: chargingMinutes(added, kw), battery: car.battery };
}

export function brokenRules({ car, reservations }: State): string[] {
  const held = Object.values(reservations).filter(
    ({ plate, status }) => plate === car.plate && status === "held",
  );
  return [
    ...(car.battery > car.capacity ? ["the battery holds more than its capacity"] : []),
    ...(car.lowest > car.battery ? ["the battery is below its recorded low"] : []),
    ...(held.length > 1 ? ["the car holds two reservations"] : []),
  ];
}
