// A team's own tools. `book` checks nothing, so a seat can be booked twice.
const bookings = [];
const SEATS = ["A1", "A2", "A3"];

export const free_seats = () => SEATS.filter((seat) => !bookings.some((it) => it.seat === seat));
export const list_bookings = () => bookings;
export const get_guest = (name) => ({ name, member: true });
export function book(seat, guest) {
  bookings.push({ seat, guest });
  return "booked";
}
export const walk_in = (seat) => book(seat, "a stranger");
