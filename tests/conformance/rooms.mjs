// One small system, which each adapter offers in its own way.
const free = () => ({ open: true, team: null, plant: "fern" });
export const fresh = () => ({ rooms: { Aspen: free(), Birch: free(), Cedar: free() } });

function named({ rooms }, room) {
  if (!Object.hasOwn(rooms, room)) throw new Error(`There is no room ${room}.`);
  return rooms[room];
}

/** Each takes the state and its arguments. `takes` are the names of those, all of them texts. */
export const TOOLS = {
  list_rooms: { takes: [], isRead: true, run: ({ rooms }) => structuredClone(rooms) },
  book_room: {
    takes: ["room", "team"],
    run(state, { room, team }) {
      const it = named(state, room);
      if (!it.open || it.team) throw new Error(`${room} is not available.`);
      it.team = team;
      return { room, team };
    },
  },
  release_room: {
    takes: ["room"],
    run: (state, { room }) => Object.assign(named(state, room), { team: null }) && "released",
  },
  close_room: {
    takes: ["room"],
    isHidden: true,
    run: (state, { room }) => Object.assign(named(state, room), { open: false }) && "closed",
  },
  clear: { takes: [], isHidden: true, run: (state) => Object.assign(state, fresh()) && "clear" },
};

export const TEAMS = ["design", "sales", "legal"];
export const queryOf = (team) => `Book an open room for the team ${team}.`;
export const goalsOf = (team) => [
  {
    name: "has an open room",
    when: `values(state.rooms).exists(r, r.team == '${team}' && r.open)`,
  },
  { name: "has one at most", when: `size(values(state.rooms).filter(r, r.team == '${team}')) < 2` },
];

export const schemaOf = ({ takes }) => ({
  type: "object",
  properties: Object.fromEntries(takes.map((name) => [name, { type: "string" }])),
  required: takes,
});
