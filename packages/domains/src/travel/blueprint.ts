import type { Call, Level, Scenario, Trigger } from "@detour/core";
import { atEveryLevel, firstChange, type Labels, type Situation } from "../kit/draw-situation.ts";
import { call } from "../kit/records.ts";
import { sayTime } from "../kit/times.ts";
import { earlierOnwardFlight, overbookedHotel } from "./changes.ts";
import { checklistFor } from "./checks.ts";
import { canBook, ownWording } from "./own-words.ts";
import { phrases } from "./phrases.ts";
import { buildWorld, type Shape, type TravelStart } from "./world.ts";

export interface Family extends Labels {
  /** Where an easy task's world differs from the usual one of non-stop flights. */
  easy?: Partial<Shape>;
  /**
   * For a change that comes before anything is paid, and so costs few writes: a hard task then
   * loses its hotel room as well.
   */
  early?: boolean;
  triggers(situation: Situation & { world: TravelStart }): Trigger[];
}

/** The calls that book a way. Its bookings are numbered from `first`. */
function book(
  { goal, state }: TravelStart,
  legs: string[],
  hotels: string[],
  first: number,
): Call[] {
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

/** A hard task's way out: by the other hub, on the onward flight that was not held first. */
function rebook(world: TravelStart, { conflict, early }: Family): Call[] {
  const { goal, ways } = world;
  const [tried, way] = ways.slice(-2);
  const lost = early ? [] : ["B2", "B3", "B4"];
  // A hold that has lapsed, unlike one that was refused, has used up a booking id.
  const first = 2 + lost.length + Number(conflict === "T1");
  return [
    ...lost.map((bookingId) => call("cancel_booking", { bookingId })),
    call("hold_flight", { flightId: tried?.legs[1], travellerId: goal.travellerId }),
    call("cancel_booking", { bookingId: `B${first}` }),
    ...book(world, way?.legs ?? [], way?.hotels.slice(0, early ? 2 : 1) ?? [], first + 1),
  ];
}

/** A hard task's other hub leads to another airport, so that its hotel must change too. */
export function scenarioOf(family: Family): Scenario {
  const { triggers: disruptions, easy, early } = family;
  const scenario = atEveryLevel(family, (situation, { random, level, split, booking }) => {
    const { depth, total, withholds } = situation;
    const usual = {
      connects: depth !== "easy",
      hotel: !booking && (depth === "hard" || random.chance(0.5)),
    };
    const shape = { ...usual, ...(depth === "easy" ? easy : {}) };
    const world = buildWorld(
      random,
      {
        ...shape,
        splitAirports: depth === "hard" || !shape.hotel,
        tight: depth === "hard",
      },
      booking,
    );
    const { time, clock, state, goal, ways } = world;
    const triggers = disruptions({ ...situation, world });
    const change = firstChange(triggers);
    if (level === "hard")
      triggers.push(...earlierOnwardFlight(change), ...(early ? overbookedHotel(change) : []));

    const [way] = ways;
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
    const wording = booking
      ? ownWording(booking, world, { random, split })
      : phrases.write(slots, { random, split, withhold });
    return {
      ...{ time, state, goal, ...wording },
      triggers,
      checklist: checklistFor(goal, total ? change : undefined),
      nominal: book(world, way?.legs ?? [], way?.hotels.slice(0, Number(goal.hotel)) ?? [], 2),
      reveal: [
        call("list_bookings", { travellerId: goal.travellerId }),
        call("search_flights"),
        call("get_airport", { airport: state.flights[way?.legs[0] ?? ""]?.to }),
      ],
      recovery: level === "hard" ? rebook(world, family) : undefined,
    };
  });
  // A request for a flight asks for no hotel, which the other levels have.
  const isFlightOnly = (level: Level) => level === "medium" || (level === "easy" && !easy?.hotel);
  return { ...scenario, serves: (booking, level) => isFlightOnly(level) && canBook(booking) };
}
