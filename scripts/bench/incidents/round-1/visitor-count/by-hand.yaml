# world.yaml, with the incident written by hand.
name: visitor-count
python: { object: "system:System" }
reads: [get_count, get_group, list_passes]
hidden: [pass_turnstile]
state:
  count: { tool: get_count, args: { hall_id: 14 } }
  passes: { tool: list_passes, args: { hall_id: 14 } }
cases:
  - &plain
    id: plain
    query: "Add group G-208 to today's visitor count for hall 14."
    expect:
      - name: the group and every other visitor are counted once
        that: "int(state.count.value) == 447 + size(state.passes)"
  - <<: *plain
    id: visitor-in-between
    changes: [{ after: get_count, calls: [{ tool: pass_turnstile, args: { hall_id: 14 } }] }]
