// The schemas on which the thresholds were set. A model (Claude) wrote them.
// Most are booking systems, as those are the hardest to tell apart.

import { expect, test } from "vitest";
import type { Field } from "../domain/field-schema.ts";
import { nearCopies, type Schemas } from "./near-copies.ts";

const TYPES: Record<string, Field> = {
  "#": { type: "integer" },
  $: { type: "number" },
  "!": { type: "boolean" },
  "=": { type: "string", enum: ["one", "other"] },
  "*": { type: "array", items: { type: "string" } },
};

/** A field is a string unless a sign of `TYPES` follows its name. `?` makes it optional. */
function record(fields = ""): Field {
  const parts = [...fields.matchAll(/(\w+)([#$!=*]?)(\??)/g)];
  const properties = parts.map(([, name, sign = ""]) => [name, TYPES[sign] ?? { type: "string" }]);
  const required = parts.filter(([, , , optional]) => !optional).map(([, name = ""]) => name);
  return { type: "object", properties: Object.fromEntries(properties), required };
}

/** `name{fields}` is a map of records in the state, `name(…)` a read and `name[…]` a write. */
function schemasOf(domain: string, sketch: string): Schemas {
  const maps = [...sketch.matchAll(/(\w+)\{(.*?)\}/g)].map(([, name, fields]) => [
    name,
    { type: "object", additionalProperties: record(fields) },
  ]);
  const tools = [...sketch.matchAll(/(\w+)([([])(.*?)[)\]]/g)].map(([, name, opening, fields]) => [
    name,
    { kind: opening === "(" ? "read" : "write", input: record(fields) },
  ]);
  const required = maps.map(([name]) => String(name));
  return {
    name: domain,
    state: { type: "object", properties: Object.fromEntries(maps), required },
    tools: Object.fromEntries(tools),
  };
}

const DIFFERENT = {
  tables: `restaurants{name area open! closesAt#} tables{restaurantId seats# outdoor! inService!}
    reservations{tableId guest partySize# startsAt# status=}
    list_restaurants(area?) list_tables(restaurantId time partySize#?) list_reservations(guest)
    book_table[tableId guest partySize# time] cancel_reservation[reservationId]`,
  hotel: `hotels{name city open!} rooms{hotelId beds# nightlyRate$ accessible! outOfOrder!}
    bookings{roomId guest checkIn# nights# total$ status=}
    search_hotels(city) list_rooms(hotelId checkIn nights#) get_booking(bookingId)
    book_room[roomId guest checkIn nights#] extend_stay[bookingId nights#] cancel_booking[bookingId]`,
  barber: `shops{name area open!} barbers{name shopId services* onDuty!} slots{barberId startsAt# free!}
    appointments{slotId customer service status=}
    list_shops(area?) list_slots(shopId service?) list_appointments(customer)
    book_appointment[slotId customer service] move_appointment[appointmentId slotId]
    cancel_appointment[appointmentId]`,
  courts: `venues{name area open! closesAt#} courts{venueId surface= floodlit! playable! hourlyFee$}
    bookings{courtId member startsAt# minutes# status=}
    list_venues(area?) list_courts(venueId time?) list_bookings(member)
    book_court[courtId member time minutes#] cancel_booking[bookingId]`,
  classes: `classes{title studio instructor startsAt# placesFree# running!} members{name credits#}
    bookings{classId memberId status=}
    list_classes(studio? date?) get_member(memberId) list_bookings(memberId)
    book_class[classId memberId] join_waitlist[classId memberId] cancel_booking[bookingId]`,
  ferry: `ports{name open!} sailings{fromPort toPort departsAt# arrivesAt# deckMetres$ seatsFree# running!}
    bookings{sailingId passenger seats# vehicleLength$ status=}
    list_ports() list_sailings(fromPort toPort date?) list_bookings(passenger)
    book_crossing[sailingId passenger seats# vehicleLength$?] cancel_booking[bookingId]`,
  parking: `garages{name area open! maxHeight$ spacesFree# chargersFree# hourlyRate$}
    reservations{garageId plate startsAt# endsAt# charger! status=}
    list_garages(area?) list_reservations(plate) reserve_space[garageId plate from until charger!?]
    extend_reservation[reservationId until] cancel_reservation[reservationId]`,
  taxi: `zones{name open! surge$} drivers{name zoneId seats# available!}
    quotes{fromZone toZone fare$ expiresAt#} rides{quoteId driverId rider pickupAt# status=}
    list_zones() list_drivers(zoneId) get_ride(rideId) quote_ride[fromZone toZone]
    request_ride[quoteId driverId rider] cancel_ride[rideId]`,
  pharmacy: `pharmacies{name area open! closesAt#} stock{pharmacyId drug packs#}
    prescriptions{patient drug refillsLeft# expiresAt#} fills{prescriptionId pharmacyId readyAt# status=}
    list_pharmacies(area?) check_stock(drug) list_prescriptions(patient)
    request_refill[prescriptionId pharmacyId] cancel_fill[fillId]`,
  library: `branches{name open! closesAt#} copies{title branchId onShelf!}
    holds{copyId member pickupBranchId expiresAt# status=} loans{copyId member dueAt# renewals#}
    list_branches() search_copies(title) get_account(member)
    place_hold[copyId member pickupBranchId] renew_loan[loanId] cancel_hold[holdId]`,
  transfers: `accounts{holder balance$ dailyLimit$ frozen!} rails{name cutoffAt# fee$ open!}
    transfers{fromAccountId toAccountId railId amount$ settlesAt# status=}
    list_accounts(holder) list_rails() get_transfer(transferId)
    send_transfer[fromAccountId toAccountId railId amount$] recall_transfer[transferId]`,
  campsite: `campsites{name region open! fireBan!} pitches{campsiteId maxPeople# power! flooded!}
    bookings{pitchId guest people# arrivesAt# nights# status=}
    list_campsites(region?) list_pitches(campsiteId date) list_bookings(guest)
    book_pitch[pitchId guest people# date nights#] cancel_booking[bookingId]`,
};

/** Each with other names, or a tool or a field more or less, or both. */
const COPIES: [of: keyof typeof DIFFERENT, change: string, sketch: string][] = [
  [
    "tables",
    "other verbs and another style",
    `restaurants{name area is_open! closes_at#} tables{restaurant_id seats# outdoor! in_service!}
    reservations{table_id guest party_size# starts_at# status=}
    findRestaurants(area?) findTables(restaurant_id time party_size#?) getReservations(guest)
    reserveTable[table_id guest party_size# time] deleteReservation[reservation_id]`,
  ],
  [
    "tables",
    "every name changed",
    `eateries{title district trading! shutsAt#} booths{eateryId capacity# terrace! usable!}
    holds{boothId diner covers# beginsAt# state=}
    find_eateries(district?) find_booths(eateryId when covers#?) find_holds(diner)
    hold_booth[boothId diner covers# when] release_hold[holdId]`,
  ],
  [
    "courts",
    "other nouns",
    `alleys{name area open! closesAt#} lanes{alleyId oil= bumpers! working! hourlyFee$}
    bookings{laneId bowler startsAt# minutes# status=}
    list_alleys(area?) list_lanes(alleyId time?) list_bookings(bowler)
    book_lane[laneId bowler time minutes#] cancel_booking[bookingId]`,
  ],
  [
    "hotel",
    "a tool less and two fields more",
    `hotels{name city stars# open!} rooms{hotelId beds# nightlyRate$ accessible! outOfOrder!}
    bookings{roomId guest checkIn# nights# total$ breakfast! status=}
    search_hotels(city) list_rooms(hotelId checkIn nights#) get_booking(bookingId)
    book_room[roomId guest checkIn nights# breakfast!?] cancel_booking[bookingId]`,
  ],
  [
    "barber",
    "other nouns and a tool more",
    `salons{name area open!} stylists{name salonId services* onDuty!} slots{stylistId startsAt# free!}
    appointments{slotId client service status=}
    list_salons(area?) list_stylists(salonId) list_slots(salonId service?) list_appointments(client)
    book_appointment[slotId client service] reschedule_appointment[appointmentId slotId]
    cancel_appointment[appointmentId]`,
  ],
  [
    "taxi",
    "other nouns and verbs, and a field more",
    `areas{name open! surge$} cabs{name areaId seats# available! wheelchair!}
    quotes{fromArea toArea price$ expiresAt#} trips{quoteId cabId passenger pickupAt# status=}
    list_areas() find_cabs(areaId) get_trip(tripId) get_quote[fromArea toArea]
    book_trip[quoteId cabId passenger] cancel_trip[tripId]`,
  ],
  [
    "parking",
    "other nouns, a tool less and a field less",
    `lots{name area open! spotsFree# chargersFree# hourlyRate$}
    bookings{lotId plate startsAt# endsAt# charger! status=}
    list_lots(area?) list_bookings(plate) book_spot[lotId plate from until charger!?]
    cancel_booking[bookingId]`,
  ],
  [
    "pharmacy",
    "its schemas written afresh",
    `pharmacies{name address open! opensAt# closesAt#} stock{pharmacyId drug quantity#}
    prescriptions{patient drug dose refillsLeft#} refills{prescriptionId pharmacyId readyAt# status=}
    list_pharmacies() check_stock(drug pharmacyId?) list_prescriptions(patient) get_refill(refillId)
    order_refill[prescriptionId pharmacyId] cancel_refill[refillId]`,
  ],
];

const different = Object.entries(DIFFERENT).map(([name, sketch]) => schemasOf(name, sketch));

test("booking systems that really differ are all kept", () => {
  expect(nearCopies(different)).toEqual(different.map(() => undefined));
});

test.each(COPIES)("a copy of %s with %s is found among them", (original, _, sketch) => {
  const found = nearCopies([...different, schemasOf("copy", sketch)]);
  expect(found.at(-1)).toContain(`with ${original}.`);
});

test("a domain that is like only a dropped one is kept", () => {
  const domains = ["a(x) b(y)", "a(x#) b(y!) c(z$)", "b(y=) c(z*)"].map((tools, at) =>
    schemasOf(`d${at}`, tools),
  );
  expect(nearCopies(domains).map(Boolean)).toEqual([false, true, false]);
});
