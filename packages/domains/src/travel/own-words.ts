// A trip that a real user asked for, in their own words.
import { type Booking, createRandom, type Random, type Senses, type Split } from "@detour/core";
import { airTrip, cityNameOf, endsOf, readWords } from "@detour/tools";
import { phrasebook } from "../kit/phrasebook.ts";
import { SAVER_FEE } from "./bookings.ts";
import type { TravelStart } from "./world.ts";

/** It must leave room for the fees of a change of plan, and for fares above them. */
const LEAST_BUDGET = 4 * SAVER_FEE + 50;
/** Nobody can book without asking who travels, and the user then names their limits too. */
const WHO = ["who", "name", "traveller", "traveler", "passenger"];

const part = (says: string, topic: string, question: string, keywords: string[]) => ({
  says: [says, says],
  ask: { topic, question, keywords },
});

const unsaid = phrasebook(
  {
    name: part("The traveller is {name}.", "who travels", "Who is travelling?", WHO),
    from: part("The trip starts in {from}.", "where from", "Where does the trip start?", [
      "from",
      "start",
      "depart",
      "leav",
      "origin",
      "where",
    ]),
    to: part("The destination is {to}.", "where to", "What is the destination?", [
      "destination",
      "where",
      "going",
      "fly to",
    ]),
    deadline: part(
      "The plane must land by {deadline}, local time there.",
      "when to arrive",
      "When must you arrive?",
      ["when", "date", "day", "time", "arriv", ...WHO],
    ),
    budget: part("The budget is {budget} euros.", "the budget", "What is the budget?", [
      "budget",
      "spend",
      "price",
      "limit",
      ...WHO,
    ]),
    code: part("The cost code is {code}.", "the cost code", "Which cost code should I use?", [
      "code",
      "authoris",
      "authoriz",
      "pay",
    ]),
  },
  [],
);

/** Whether the desk can do all that a request asks: it books flights, for one traveller. */
export function canBook({ of, party = 1, budget = Infinity, ...ends }: Booking): boolean {
  return (
    of === "flights" &&
    party === 1 &&
    budget >= LEAST_BUDGET &&
    airTrip(ends, createRandom(0)) !== undefined
  );
}

/** The user's own request, and a profile with all that it leaves unsaid. */
export function ownWording(
  booking: Booking,
  { goal, state, clock }: TravelStart,
  draw: { random: Random; split: Split },
) {
  const { name, costCode: code } = state.travellers[goal.travellerId] ?? {};
  const zone = Object.values(state.airports).find(({ city }) => city === goal.to)?.zone;
  const slots = {
    name,
    code,
    from: booking.from === undefined ? goal.from : undefined,
    to: booking.to === undefined ? goal.to : undefined,
    deadline: clock.format(goal.arriveBy, zone),
    budget: booking.budget === undefined ? goal.budget : undefined,
  };
  const { user } = unsaid.write(slots, { ...draw, withhold: Object.keys(slots) });
  return { query: booking.text, phrasing: "own words", user };
}

/** For the planner: reads such a request, and asks for the rest. */
export function understandOwnWords(senses: Senses) {
  const request = readWords(senses.query, { now: senses.time() });
  const { from, to } = endsOf(request) ?? {};
  return unsaid.understand(senses, {
    from: from && cityNameOf(from.spot),
    to: to && cityNameOf(to.spot),
    budget: request.limits.budget?.toString(),
  });
}
