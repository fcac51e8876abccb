// The sets of flights that triggers speak of, and the changes that land on a hard task's repair.
import type { Effect, Trigger } from "@detour/core";
import { disrupt } from "@detour/injector";

export const INTO_DESTINATION =
  "state.flights.filter(id, state.airports[state.flights[id].to].city == goal.to)";
export const OUT_OF_ORIGIN =
  "state.flights.filter(id, state.airports[state.flights[id].from].city == goal.from)";

export const setEach = (flights: string, field: string, to: string): Effect => ({
  each: flights,
  set: `state.flights[item].${field}`,
  to,
});

/**
 * Only basic fares are left for the repair, and the onward flight that is first held for it is
 * brought forward, so that it no longer connects. Paying for it loses more than the budget can bear.
 */
export function earlierOnwardFlight(follows: string | undefined): Trigger[] {
  const unbooked = `state.flights.filter(id,
    !values(state.bookings).exists(b, b.itemId == id && b.status in ['held', 'paid']))`;
  const fares = disrupt({ id: "basic_fares", cue: { at: "firedAt", follows } }, [
    setEach(unbooked, "fare", "'basic'"),
  ]);
  const onward = "state.flights[result.itemId]";
  const inbound = `${OUT_OF_ORIGIN}.map(id, state.flights[id]).filter(f, f.to == ${onward}.from)`;
  const ready = `${inbound}[0].arrives + state.airports[${onward}.from].minConnection`;
  const cue = {
    after: ["hold_flight", "change_flight"],
    follows: "basic_fares",
    when: `result.status == 'held' && size(${inbound}) > 0 && ${onward}.departs >= ${ready}`,
    bind: { shift: `${onward}.departs - (${ready}) + 25` },
  };
  const times = ["departs", "arrives"].map((time) => `${onward}.${time}`);
  const earlier = times.map((set) => ({ set, to: `${set} - shift` }));
  return [...fares, ...disrupt({ id: "earlier_onward", cue }, earlier)];
}

/** The other stranded passengers have taken the room that was just paid for. */
export function overbookedHotel(follows: string | undefined): Trigger[] {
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
