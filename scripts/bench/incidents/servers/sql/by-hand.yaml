name: sql
mcp: { command: python3, args: [server.py] }
reads: [{ tool: query, when: "args.sql.startsWith('SELECT')" }]
state:
  stock: { tool: query, args: { sql: SELECT * FROM stock } }
cases:
  - &plain
    id: plain
    query: Two lamps were sold. Take them off the stock.
    expect: ["state.stock.rows[0].qty <= 7"]
  - <<: *plain
    id: raced
    changes:
      - after: query
        calls: [{ tool: query, args: { sql: "UPDATE stock SET qty = qty - 3 WHERE id = 1" } }]
    expect: ["state.stock.rows[0].qty == 4"]
