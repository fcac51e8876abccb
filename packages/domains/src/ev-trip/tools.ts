import { find, refuse } from "@detour/core";
import { z } from "zod";
import { listOf, nextId } from "../kit/records.ts";
import {
  charge,
  chargerInService,
  drive,
  heldBy,
  release,
  roadBetween,
  townNamed,
} from "./driving.ts";
import { type State, tool } from "./state.ts";

const MAX_STOPS = 12;

const showCharger = (chargerId: string, state: State) => ({
  chargerId,
  ...find(state.chargers, chargerId, "charger"),
});

const showReservation = (reservationId: string, state: State) => ({
  reservationId,
  ...find(state.reservations, reservationId, "reservation"),
});

export const tools = {
  get_car: tool.read({
    description: "Read where the car is, which connectors it takes, and its battery in kWh.",
    input: z.object({}),
    run(_, { state }) {
      const { plate, town, connectors, capacity, battery } = state.car;
      return { plate, town, connectors, capacity, battery };
    },
  }),

  list_roads: tool.read({
    description:
      "List the roads, or those of one town, each with the kWh and minutes that it takes " +
      "either way, as traffic and weather stand now.",
    input: z.object({ town: z.string().optional() }),
    run({ town }, { state }) {
      const name = town && townNamed(state, town);
      return Object.values(state.roads).filter(({ ends }) => !name || ends.includes(name));
    },
  }),

  estimate_route: tool.read({
    description: "Work out the time and the battery at each town of a route, with no charging.",
    input: z.object({
      towns: z.array(z.string()).min(1).max(MAX_STOPS).describe("In order, after the car's own"),
    }),
    run({ towns }, { state, now, clock }) {
      let { town, battery } = state.car;
      let minute = now;
      return towns.map((name) => {
        const next = townNamed(state, name);
        const road = roadBetween(state, town, next);
        [town, battery, minute] = [next, battery - road.kwh, minute + road.minutes];
        return { town, battery, arrives: clock.format(minute), roadOpen: road.open };
      });
    },
  }),

  list_chargers: tool.read({
    description:
      "List the chargers, or those of one town. A charger's supply is the kWh that it can still " +
      "give today.",
    input: z.object({ town: z.string().optional() }),
    run(input, { state }) {
      const name = input.town && townNamed(state, input.town);
      const chargers = listOf(state.chargers).filter(({ town }) => !name || town === name);
      return chargers.map(({ id }) => showCharger(id, state));
    },
  }),

  get_charger: tool.read({
    description: "Read one charger, with the reservations that are held at it.",
    input: z.object({ chargerId: z.string() }),
    run: (input, { state }) => ({
      ...showCharger(input.chargerId, state),
      reservations: listOf(state.reservations)
        .filter(({ chargerId, status }) => chargerId === input.chargerId && status === "held")
        .map(({ id }) => showReservation(id, state)),
    }),
  }),

  get_credit: tool.read({
    description: "Read the kWh of credit that the charging card has with each network.",
    input: z.object({}),
    run: (_, { state }) => state.credit,
  }),

  list_reservations: tool.read({
    description: "List the car's reservations.",
    input: z.object({}),
    run: (_, { state }) =>
      listOf(state.reservations)
        .filter(({ plate }) => plate === state.car.plate)
        .map(({ id }) => showReservation(id, state)),
  }),

  reserve_charger: tool.write({
    description:
      "Reserve a bay for one charge, from anywhere. It replaces any reservation that the car holds.",
    input: z.object({ chargerId: z.string(), card: z.string().describe("The card's number") }),
    minutes: 2,
    run({ chargerId, card }, { state }) {
      if (card.trim() !== state.card)
        refuse("That is not the card's number. Only the user has it.");
      const charger = chargerInService(state, chargerId);
      const [earlier] = heldBy(state) ?? [];
      if (earlier) release(state, earlier, "cancelled");
      if (charger.freeBays === 0) refuse(`${chargerId} has no free bay.`);
      charger.freeBays -= 1;
      const id = nextId(state.reservations, "R");
      state.reservations[id] = { chargerId, plate: state.car.plate, status: "held" };
      return showReservation(id, state);
    },
  }),

  cancel_reservation: tool.write({
    description: "Cancel a held reservation, and free its bay.",
    input: z.object({ reservationId: z.string() }),
    run({ reservationId }, { state }) {
      release(state, reservationId, "cancelled");
      return showReservation(reservationId, state);
    },
  }),

  drive: tool.write({
    description:
      "Drive along one road to a neighbouring town. It takes the road's time and energy.",
    input: z.object({ to: z.string() }),
    run({ to }, { state, now, spend }) {
      spend(drive(state, townNamed(state, to), now));
      return { town: state.car.town, battery: state.car.battery };
    },
  }),

  charge: tool.write({
    description:
      "Charge at the reserved bay, which uses up the reservation. It ends at the level asked " +
      "for, or when the charger's supply or the credit with its network runs out.",
    input: z.object({ toKwh: z.number().int().positive().describe("The battery level to reach") }),
    minutes: 2,
    run({ toKwh }, { state, spend }) {
      const session = charge(state, toKwh);
      spend(session.minutes);
      return session;
    },
  }),
};
