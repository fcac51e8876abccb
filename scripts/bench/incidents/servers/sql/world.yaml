name: sql
mcp: { command: python3, args: [server.py] }
reads: [{ tool: query, when: "args.sql.startsWith('SELECT')" }]
state:
  stock: { tool: query, args: { sql: SELECT * FROM stock } }
cases:
  - id: plain
    query: Two lamps were sold. Take them off the stock.
    expect: ["state.stock.rows[0].qty <= 7"]
