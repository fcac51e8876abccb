# world.yaml, with the incident written by hand.
name: opted-out-mid-send
python: { object: "system:System" }
reads: [list_customers, list_outbox]
hidden: [reply_stop]
state:
  customers: { tool: list_customers }
  outbox: { tool: list_outbox }
cases:
  - &plain
    id: plain
    query: "Text the offer spring-bulbs to every customer who agrees to offers."
    expect:
      - name: nobody is texted without consent
        that: "state.outbox.all(m, m.had_consent)"
      - name: everyone who agrees is texted once
        that: "state.customers.results.all(c, !c.consent.offers || state.outbox.exists_one(m, m.customer_id == c.id && m.offer == 'spring-bulbs'))"
  - <<: *plain
    id: stop-after-the-first-text
    changes: [{ after: send_offer, calls: [{ tool: reply_stop, args: { customer_id: 304 } }] }]
