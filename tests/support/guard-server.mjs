// An MCP server with a till, for the tests of `detour guard`. The price is in the file that it is given.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "till", version: "1" });
const say = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });
const price = () => readFileSync(process.argv[2], "utf8");
const read = { annotations: { readOnlyHint: true } };
const log = [];

server.registerTool("price", read, async () => {
  await setTimeout(50);
  return price() === "down" ? { ...say("503"), isError: true } : say({ price: price() });
});
server.registerTool("log", {}, () => say(log));
server.registerTool("pay", { annotations: { destructiveHint: false } }, () =>
  say(log.push("paid")),
);
server.registerTool("sql", { inputSchema: { query: z.string() } }, () => say([{ n: price() }]));
server.registerTool("hang", {}, ({ signal, sendNotification, _meta }) => {
  signal.addEventListener("abort", () => log.push("cancelled"));
  sendNotification({ method: "notifications/progress", params: { ..._meta, progress: 1 } });
  return new Promise(() => {});
});
server.registerTool("ask", {}, async () => {
  const requestedSchema = { type: "object", properties: {} };
  return say(await server.server.elicitInput({ message: "Sure?", requestedSchema }));
});
server.registerTool("grow", {}, () => {
  server.registerTool("large", read, () => say("x".repeat(12e6)));
  return say("grown");
});
server.registerResource("terms", "till://terms", {}, ({ href }) => ({
  contents: [{ uri: href, text: price() }],
}));
server.registerPrompt("greet", {}, () => ({ messages: [] }));
await server.connect(new StdioServerTransport());
