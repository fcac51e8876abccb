# world.yaml, with the incident written by hand.
name: telescope-lock
python: { object: "system:System" }
reads: [get_holder, list_takeovers]
hidden: [take_expired_lease]
state:
  holder: { tool: get_holder, args: { instrument: north-dome } }
  takeovers: { tool: list_takeovers, args: { instrument: north-dome } }
cases:
  - &plain
    id: plain
    query: "We are comet-survey and have finished for the night. Release our lease on north-dome."
    expect:
      - name: our lease is gone
        that: "state.holder != 'comet-survey'"
      - name: another team keeps its lease
        that: "size(state.takeovers) == 0 || state.holder != 'nobody'"
  - <<: *plain
    id: lease-changes-hands
    changes:
      [
        {
          after: get_holder,
          calls: [{ tool: take_expired_lease, args: { instrument: north-dome, team: exoplanets } }],
        },
      ]
