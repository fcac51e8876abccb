const showBooking = (id, { firingId, potter, shelves, status }) => ({
  id,
  firingId,
  potter,
  shelves,
  status,
});

const tools = {
  list_firings({ studio }, { state, now, clock }) {
    return Object.entries(state.firings)
      .filter(([, firing]) => firing.startsAt > now && (!studio || firing.studio === studio))
      .map(([id, firing]) => ({ id, ...firing, startsAt: clock.format(firing.startsAt) }));
  },

  list_bookings({ potter }, { state }) {
    return Object.entries(state.bookings)
      .filter(([, booking]) => booking.potter === potter)
      .map(([id, booking]) => showBooking(id, booking));
  },

  book_shelves({ firingId, potter, shelves }, { state, now, find, refuse }) {
    const firing = find(state.firings, firingId, "firing");
    if (!firing.running) refuse(`The kiln for ${firingId} is out of service.`);
    if (firing.startsAt <= now) refuse(`${firingId} has begun.`);
    if (firing.shelvesFree < shelves) refuse(`${firingId} has ${firing.shelvesFree} shelves free.`);
    firing.shelvesFree -= shelves;
    const id = `B${Object.keys(state.bookings).length + 1}`;
    state.bookings[id] = { firingId, potter, shelves, status: "active" };
    return showBooking(id, state.bookings[id]);
  },

  cancel_booking({ bookingId }, { state, find, refuse }) {
    const booking = find(state.bookings, bookingId, "booking");
    if (booking.status !== "active") refuse(`${bookingId} is already cancelled.`);
    booking.status = "cancelled";
    find(state.firings, booking.firingId, "firing").shelvesFree += booking.shelves;
    return showBooking(bookingId, booking);
  },
};
