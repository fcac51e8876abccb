# world.yaml, with the incident written by hand.
name: second-work-order
python: { object: "system:System" }
reads: [search_work_orders, get_asset]
hidden: [sensor_alarm]
state:
  orders: { tool: search_work_orders, args: { asset: lift-b } }
cases:
  - &plain
    id: plain
    query: "lift-b is stuck. Open a work order with its vendor, unless one is open already."
    expect:
      - name: there is no second order
        that: "size(state.orders.items) <= 1"
      - name: an order is open or the user is told
        that: "size(state.orders.items) >= 1 || calls.exists(c, c.tool == 'report_infeasible')"
  - <<: *plain
    id: sensor-gets-there-first
    changes:
      [{ after: search_work_orders, calls: [{ tool: sensor_alarm, args: { asset: lift-b } }] }]
