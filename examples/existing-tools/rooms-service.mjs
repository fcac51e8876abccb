// Stands for a system that you already have: async functions over a store of their own.
let rooms = {};

export const listRooms = async () => structuredClone(rooms);

export async function bookRoom(room, team) {
  if (!Object.hasOwn(rooms, room)) throw new Error(`There is no room ${room}.`);
  if (!rooms[room].open || rooms[room].bookedBy) throw new Error(`${room} is not available.`);
  rooms[room].bookedBy = team;
  return { room, team };
}

export async function loadFixture(fixture) {
  rooms = fixture;
}

export async function updateRoom(room, field, value) {
  rooms[room][field] = value;
}
