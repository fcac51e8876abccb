name: laundry-credit-twice
python: { object: "system:System" }
reads: [get_credit]
state:
  credit: { tool: get_credit, args: { card: 40417 } }
cases:
  - id: plain
    query: "A dryer swallowed a payment. Put 400 cents back on card 40417."
    expect:
      - name: the card is credited once
        that: "int(state.credit) == 650"
