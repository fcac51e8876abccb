name: fastapi
openapi:
  spec: api.json
  url: http://127.0.0.1:${port}
  start: python3 -m uvicorn shop:app --port ${port} --log-level warning
state:
  items: { tool: list_items }
cases:
  - id: plain
    query: Five lamps have come in. Add them to the stock.
    expect: ["state.items[0].stock >= 5"]
