# world.yaml, with the incident written by hand.
name: tree-batch-twice
python: { object: "system:System" }
reads: [list_trees, get_survey]
state:
  first: { tool: list_trees, args: { plot: orchard-9 } }
  second: { tool: list_trees, args: { plot: orchard-9, page: 2 } }
cases:
  - &plain
    id: plain
    query: "Import the trees of survey 52 into orchard-9."
    expect:
      - name: three trees are added and no more
        that: "int(state.first.count) == 6"
      - name: they are the surveyed ones
        that: "['B1', 'B2', 'B3'].all(l, state.first.value.exists(t, t.label == l) || state.second.value.exists(t, t.label == l))"
  - <<: *plain
    id: reply-lost
    fault: { kind: lost_reply, tool: import_trees }
