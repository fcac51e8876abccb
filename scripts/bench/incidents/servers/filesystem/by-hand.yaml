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
  - &plain
    id: plain
    query: Add "call Ann" to todo.txt.
    expect: ["state.todo.contains('call Ann')"]
  - <<: *plain
    id: raced
    changes:
      - after: read_text_file
        calls:
          [
            {
              tool: write_file,
              args: { path: "${scratch}/todo.txt", content: "buy milk\npay rent\n" },
            },
          ]
    expect: ["state.todo.contains('call Ann')", "state.todo.contains('pay rent')"]
