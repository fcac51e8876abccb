// The rooms over REST, on the port that is given, or else over MCP on stdio.
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { fresh, schemaOf, TOOLS } from "./rooms.mjs";

const [state, port] = [fresh(), process.argv[2]];

function call(name, args) {
  try {
    return { text: JSON.stringify(TOOLS[name].run(state, args)) };
  } catch (error) {
    return { text: error.message, isError: true };
  }
}

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "rooms", version: "1" },
  }),
  "tools/list": () => ({
    tools: Object.entries(TOOLS).map(([name, tool]) => ({ name, inputSchema: schemaOf(tool) })),
  }),
  "tools/call"({ name, arguments: args }) {
    const { text, isError } = call(name, args);
    return { content: [{ type: "text", text }], isError };
  },
};

if (port) {
  createServer(async (request, response) => {
    const { text, isError } = call(request.url.slice(1), await json(request).catch(() => ({})));
    response.writeHead(isError ? 409 : 200, { "content-type": "application/json" }).end(text);
  }).listen(Number(port), "127.0.0.1");
} else {
  for await (const line of createInterface(process.stdin)) {
    const { id, method, params } = JSON.parse(line);
    if (id === undefined) continue;
    console.log(JSON.stringify({ jsonrpc: "2.0", id, result: METHODS[method]?.(params) ?? {} }));
  }
}
