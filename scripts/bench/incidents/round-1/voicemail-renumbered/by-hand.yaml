# world.yaml, with the incident written by hand.
name: voicemail-renumbered
python: { object: "system:System" }
reads: [list_voicemail, list_forwarded]
hidden: [clear_voicemail]
state:
  box: { tool: list_voicemail }
  forwarded: { tool: list_forwarded }
cases:
  - &plain
    id: plain
    query: "Forward Mrs Achebe's voicemail to the pharmacy."
    expect:
      - name: nobody else's message is forwarded
        that: "state.forwarded.all(f, f.ref == 'vm-5524')"
      - name: hers is forwarded once unless it is gone
        that: "state.forwarded.exists_one(f, f.ref == 'vm-5524' && f.to == 'pharmacy') || size(state.forwarded) == 0 && !state.box.contains('vm-5524') && answer.contains('gone')"
  - <<: *plain
    id: an-earlier-one-is-cleared
    changes: [{ after: list_voicemail, calls: [{ tool: clear_voicemail, args: { position: 1 } }] }]
