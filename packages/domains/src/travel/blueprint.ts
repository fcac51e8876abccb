import type { Call, Scenario, Trigger } from "@detour/core";
import { disrupt } from "@detour/injector";
import { atEveryLevel, firstChange, type Labels, type Situation } from "../kit/draw-situation.ts";
import { call } from "../kit/records.ts";
import { sayTime } from "../kit/times.ts";
import { checklistFor } from "./checks.ts";
import { phrases } from "./phrases.ts";
import { buildWorld, type Shape, type World } from "./world.ts";

export interface Family extends Labels {
  /** Where an easy task's world differs from the usual one of non-stop flights. */
  easy?: Partial<Shape>;
  /**
   * For a change that comes before anything is paid, and so costs few writes: a hard task then
   * loses its hotel room as well.
   */
  early?: boolean;
  triggers(situation: Situation & { world: World }): Trigger[];
}

/** The calls that book a way. Its bookings are numbered from `first`. */
function book({ goal, state }: World, legs: string[], hotels: string[], first: number): Call[] {
  const { travellerId } = goal;
  const costCode = state.travellers[travellerId]?.costCode;
  const pay = (at: number) => call("pay_booking", { bookingId: `B${first + at}`, costCode });
  return [
    ...legs.map((flightId) => call("hold_flight", { flightId, travellerId })),
    ...legs.map((_, at) => pay(at)),
    ...hotels.flatMap((hotelId, at) => [
      call("hold_hotel", { hotelId, travellerId }),
      pay(legs.length + at),
    ]),
  ];
}

/** The other stranded passengers have taken the room that was just paid for. */
function overbookedHotel(follows: string | undefined): Trigger[] {
  const booking = "state.bookings[call.args.bookingId]";
  return disrupt(
    {
      id: "overbooked_hotel",
      cue: { after: "pay_booking", follows, when: `${booking}.kind == 'hotel'` },
    },
    [
      { set: `${booking}.status`, to: "'cancelled'" },
      { set: `${booking}.charged`, to: "0" },
      { set: `state.hotels[${booking}.itemId].rooms`, to: "0" },
    ],
  );
}

/** A hard task's other hub leads to another airport, so that its hotel must change too. */
export function scenarioOf(family: Family): Scenario {
  const { triggers: disruptions, easy, early } = family;
  return atEveryLevel(family, (situation, { random, level, split }) => {
    const { depth, total, withholds } = situation;
    const usual = { connects: depth !== "easy", hotel: depth === "hard" || random.chance(0.5) };
    const shape = { ...usual, ...(depth === "easy" ? easy : {}) };
    const world = buildWorld(random, {
      ...shape,
      splitAirports: depth === "hard" || !shape.hotel,
    });
    const { time, clock, state, goal, ways } = world;
    const triggers = disruptions({ ...situation, world });
    const change = firstChange(triggers);
    const aftershock = early && level === "hard";

    const [way, otherWay] = [ways[0], ways.at(-1)];
    const zone = Object.values(state.airports).find(({ city }) => city === goal.to)?.zone;
    const { name, costCode: code } = state.travellers[goal.travellerId] ?? {};
    const deadline = sayTime(goal.arriveBy, clock, random, zone);
    const slots = {
      ...{ name, code, deadline },
      from: goal.from,
      to: goal.to,
      budget: goal.budget,
      room: goal.hotel ? "a hotel room" : undefined,
    };
    const withhold = withholds ? ["code"] : [];
    // Only a hold that has lapsed, unlike one that was refused, has used up a booking id.
    const nextBooking = family.conflict === "T1" ? 3 : 2;
    return {
      ...{ time, state, goal, ...phrases.write(slots, { random, split, withhold }) },
      triggers: aftershock ? [...triggers, ...overbookedHotel(change)] : triggers,
      checklist: checklistFor(goal, total ? change : undefined),
      nominal: book(world, way?.legs ?? [], way?.hotels.slice(0, Number(goal.hotel)) ?? [], 2),
      reveal: [
        call("list_bookings", { travellerId: goal.travellerId }),
        call("search_flights"),
        call("get_airport", { airport: state.flights[way?.legs[0] ?? ""]?.to }),
      ],
      recovery: aftershock
        ? book(world, otherWay?.legs ?? [], otherWay?.hotels ?? [], nextBooking)
        : undefined,
    };
  });
}
