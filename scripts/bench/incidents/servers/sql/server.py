"""An MCP server with one tool, which runs any SQL."""

import sqlite3

from mcp.server.mcpserver import MCPServer

server = MCPServer("sql")
database = sqlite3.connect(":memory:", check_same_thread=False)
database.row_factory = sqlite3.Row
database.executescript(
    "CREATE TABLE stock (id INTEGER, item TEXT, qty INTEGER);"
    "INSERT INTO stock VALUES (1, 'lamp', 9), (2, 'desk', 5)"
)


@server.tool()
def query(sql: str) -> dict:
    """Run one SQL statement."""
    return {"rows": [dict(row) for row in database.execute(sql)]}


server.run()
