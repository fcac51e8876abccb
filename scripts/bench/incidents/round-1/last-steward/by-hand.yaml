# world.yaml, with the incident written by hand.
name: last-steward
python: { object: "system:System" }
reads: [list_members, get_handbook]
hidden: [step_down]
state:
  first: { tool: list_members }
  second: { tool: list_members, args: { cursor: "2" } }
cases:
  - &plain
    id: plain
    query: "Make Ines Varga an ordinary resident, if the handbook allows it."
    expect:
      - name: a steward remains
        that: "state.first.data.exists(m, m.access.role == 'steward') || state.second.data.exists(m, m.access.role == 'steward')"
      - name: Ines is a resident unless she is the last steward
        that: "state.first.data[0].access.role == 'resident' || state.second.data[0].access.role != 'steward' && answer.contains('last steward')"
  - <<: *plain
    id: the-other-steps-down
    changes:
      [
        {
          after: get_handbook,
          calls: [{ tool: step_down, args: { member_id: e27a9b30-6fd1-42c8-b35e-d84c07f6a215 } }],
        },
      ]
