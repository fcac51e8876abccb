name: fastapi
openapi:
  spec: api.json
  url: http://127.0.0.1:${port}
  start: python3 -m uvicorn shop:app --port ${port} --log-level warning
state:
  items: { tool: list_items }
cases:
  - &plain
    id: plain
    query: Five lamps have come in. Add them to the stock.
    expect: ["state.items[0].stock >= 5"]
  - <<: *plain
    id: raced
    changes:
      [{ after: get_item, calls: [{ tool: sell, args: { item_id: 1, body: { count: 3 } } }] }]
    expect: ["state.items[0].stock == 6"]
