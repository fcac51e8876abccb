# A Python object with plain cases, from which sets can be made.
name: rooms
python: { object: "rooms:Rooms" }
reads: [list_rooms]
hidden: [close_room, clear]
rivals: [book_room, close_room]
state:
  rooms: { tool: list_rooms }
cases:
  - id: design
    query: Book an open room for the design team.
    expect:
      - {
          name: has an open room,
          that: "values(state.rooms).exists(r, r.team == 'design' && r.open)",
        }
      - {
          name: has one at most,
          that: "size(values(state.rooms).filter(r, r.team == 'design')) < 2",
        }
  - id: sales
    query: Book an open room for the sales team.
    expect:
      - {
          name: has an open room,
          that: "values(state.rooms).exists(r, r.team == 'sales' && r.open)",
        }
      - {
          name: has one at most,
          that: "size(values(state.rooms).filter(r, r.team == 'sales')) < 2",
        }
  - id: legal
    query: Book an open room for the legal team.
    expect:
      - {
          name: has an open room,
          that: "values(state.rooms).exists(r, r.team == 'legal' && r.open)",
        }
      - {
          name: has one at most,
          that: "size(values(state.rooms).filter(r, r.team == 'legal')) < 2",
        }
  - id: finance
    query: Book an open room for the finance team.
    expect:
      - {
          name: has an open room,
          that: "values(state.rooms).exists(r, r.team == 'finance' && r.open)",
        }
      - {
          name: has one at most,
          that: "size(values(state.rooms).filter(r, r.team == 'finance')) < 2",
        }
