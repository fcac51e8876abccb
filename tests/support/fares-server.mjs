// Somebody else's MCP server, written with the SDK's usual API.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "fares", version: "1.0.0" });
const reply = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });
let seats = 2;

server.registerTool(
  "travel_search_flights",
  {
    description: "Real fares.",
    inputSchema: { route: z.string().describe("As LIS-OSL") },
    annotations: { readOnlyHint: true },
  },
  ({ route }) =>
    reply({ flights: [{ number: "TP766", route, price: 129, seats }], key: process.env.FARES_KEY }),
);
server.registerTool("fares.book", { description: "Book a seat." }, () => {
  if (seats === 0) throw new Error("Sold out.");
  seats -= 1;
  return reply({ seats });
});
await server.connect(new StdioServerTransport());
