name: filesystem
mcp:
  command: node
  args:
    [
      ../../../../../node_modules/@modelcontextprotocol/server-filesystem/dist/index.js,
      "${scratch}",
    ]
files:
  todo.txt: "buy milk\n"
state:
  todo: { tool: read_text_file, args: { path: "${scratch}/todo.txt" } }
cases:
  - id: plain
    query: Add "call Ann" to todo.txt.
    expect: ["state.todo.contains('call Ann')"]
