import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { serveMcp } from "@detour/host";
import { evaluate, fuzz, init } from "@detour/workflows";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { resultOf } from "../../packages/host/src/mcp/result-of.ts";
import { ROOT } from "../support/run-cli.ts";
import { tryWorld, worldWith } from "../support/try-world.ts";

const texts = (...all) => all.map((text) => ({ type: "text", text }));
const LONG = "9007199254740993";

describe("a result", () => {
  const link = { type: "resource_link", uri: "x://a", name: "a" };
  it.each([
    [[], { result: [] }, []],
    [texts("[]"), { result: [] }, []],
    [texts('{"a":1}'), { result: [{ a: 1 }] }, [{ a: 1 }]],
    [texts('{"a":1}', '{"a":2}'), { result: [{ a: 1 }, { a: 2 }] }, [{ a: 1 }, { a: 2 }]],
    [texts('{"a":1,"more":2}'), { result: [{ a: 1 }] }, [{ a: 1 }]],
    [texts("12", "b"), { result: ["12", "b"] }, ["12", "b"]],
    [texts("1", "2"), { result: [[1, 2]] }, [[1, 2]]],
    [[], { result: null }, null],
    [texts('{"result":1}'), { result: 1 }, { result: 1 }],
    [texts("a file"), { content: "a file" }, "a file"],
    [texts(`{"id":${LONG}}`), { result: [{ id: Number(LONG) }] }, [{ id: LONG }]],
    [texts("Found 1."), { found: [1] }, { found: [1], text: "Found 1." }],
    [texts("Found 1."), [1], { result: [1], text: "Found 1." }],
    [texts('{"a":1}', '{"a":2}'), undefined, [{ a: 1 }, { a: 2 }]],
    [texts("one", "two"), undefined, "one\ntwo"],
    [[...texts("See"), link], undefined, { text: "See", resources: [link] }],
    [
      [{ type: "resource", resource: { uri: "x://a", text: "Hi" } }],
      undefined,
      { resources: [{ type: "resource", uri: "x://a", text: "Hi" }] },
    ],
    [
      [{ type: "image", mimeType: "image/png", data: "AAAA" }],
      { a: 1 },
      { a: 1, resources: [{ type: "image", mimeType: "image/png", bytesLeftOut: 3 }] },
    ],
  ])("of %j and %j is %j", (content, structuredContent, expected) => {
    expect(resultOf({ content, structuredContent })).toEqual(expected);
  });
});

/** A server of 2024 that logs to stdout, pages its tools, and dies of a request that it does not know. */
const OLD = `import { createInterface } from "node:readline";
const place = { properties: { to: { $ref: "#/$defs/Place" } }, $defs: { Place: { type: "string" } } };
const pages = { 1: { tools: [{ name: "fail", inputSchema: place }], nextCursor: "2" }, 2: { tools: [], nextCursor: "3" },
  3: { tools: [{ name: "large" }, { name: "whoami" }], nextCursor: null } };
console.log("Starting");
console.log('{"level":"info"}');
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const send = (reply) => console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  const say = (text) => send({ result: { content: [{ type: "text", text }] } });
  if (id === undefined) continue;
  if (method === "initialize") send({ result: { protocolVersion: "2024-11-05", capabilities: {}, serverInfo: { name: "old", version: "1" }, instructions: "Be brief." } });
  else if (method === "tools/list") send({ result: pages[params.cursor ?? 1] });
  else if (method !== "tools/call") process.exit(1);
  else if (params.name === "fail") send({ error: { code: -32603, message: "No such place" } });
  else say(params.name === "large" ? "x ".repeat(params.arguments.megabytes * 5e5) : process.env.WHO);
}`;
const old = { command: "node", args: ["old.mjs"] };

async function listening(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}
function pinging(Server) {
  const server = new Server({ name: "ping", version: "1" }, { instructions: "Ping first." });
  server.registerTool("ping", {}, () => ({ content: texts("pong") }));
  return server;
}

describe("an MCP server", () => {
  it("may be old, and has its pages, instructions, errors and large results read", async () => {
    const world = worldWith({ mcp: old, instructions: "Be kind." }, { "old.mjs": OLD });
    const calls = [["fail"], ["large", { megabytes: 12 }], ["large", { megabytes: 65 }]];
    const { tools, system, results, outage } = await tryWorld(world, calls);
    expect(Object.keys(tools)).toEqual(["fail", "large", "whoami"]);
    expect(tools.fail.parameters.$defs).toEqual({ Place: { type: "string" } });
    expect(system).toContain("Be brief.\n\nBe kind.");
    expect([results[0], results[1].length]).toEqual([{ error: "No such place" }, 12e6]);
    expect(outage).toContain("its reply is over 64 MB");
  });

  const PONG = { results: ["pong"], system: expect.stringContaining("Ping first.") };
  it("may speak only the protocol of 2026, over HTTP or stdio", async () => {
    const url = await listening(
      toNodeHandler(createMcpHandler(() => pinging(McpServer), { legacy: "reject" })),
    );
    expect(await tryWorld(worldWith({ mcp: { url }, reset: [] }), [["ping"]])).toMatchObject(PONG);
    const source = `import { McpServer } from "@modelcontextprotocol/server";
      import { serveStdio } from "@modelcontextprotocol/server/stdio";
      const texts = ${texts};
      serveStdio(() => (${pinging})(McpServer), { legacy: "reject" });`;
    expect(
      await tryWorld(worldWith({ mcp: old }, { "old.mjs": source }), [["ping"]]),
    ).toMatchObject(PONG);
  });

  it("has a reply over HTTP that is past the limit named", async () => {
    const large = () => {
      const server = pinging(McpServer);
      server.registerTool("large", {}, () => ({ content: texts("x".repeat(65e6)) }));
      return server;
    };
    const url = await listening(toNodeHandler(createMcpHandler(large)));
    const { outage } = await tryWorld(worldWith({ mcp: { url }, reset: [] }), [["large"]]);
    expect(outage).toContain("its reply is over 64 MB");
  });

  it("may speak only SSE, and want a header", async () => {
    let transport: SSEServerTransport;
    const url = await listening(async (request, response) => {
      if (request.headers["x-team"] !== "red") return void response.writeHead(401).end();
      if (request.url.startsWith("/say")) return transport.handlePostMessage(request, response);
      if (request.method !== "GET") return void response.writeHead(405).end();
      transport = new SSEServerTransport("/say", response);
      await pinging(OldServer).connect(transport);
    });
    const mcpServers = { far: { type: "sse", url, headers: { "x-team": `\${TEAM:-red}` } } };
    expect(await tryWorld(worldWith({ mcpServers, reset: [] }), [["ping"]])).toMatchObject(PONG);
    await expect(tryWorld(worldWith({ mcp: { url }, reset: [] }))).rejects.toThrow(
      /own failed: .*401/,
    );
  });
});

describe("Detour's own server", () => {
  it("speaks the protocol of 2026", async () => {
    const tools = [{ name: "look", description: "", parameters: {}, readOnly: true }];
    const call = async () => ({ value: { a: 1 }, refused: false });
    const { url, close } = await serveMcp({ instructions: "Hi.", tools, call }, { port: 0 });
    onTestFinished(close);
    const client = new Client(
      { name: "t", version: "1" },
      { versionNegotiation: { mode: { pin: "2026-07-28" } } },
    );
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    expect((await client.callTool({ name: "look" })).structuredContent).toEqual({ a: 1 });
  });

  it("marks the reads of a world for an agent that is a command", async () => {
    const agent = `const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
      const body = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}';
      const { result } = await (await fetch(process.env.DETOUR_MCP_URL, { method: "POST", headers, body })).json();
      console.log(result.tools.filter((tool) => tool.annotations.readOnlyHint).map((tool) => tool.name).join());`;
    const cases = [{ id: "a", query: "Go.", expect: ["answer == 'whoami'"] }];
    const world = worldWith(
      { mcp: old, reads: ["whoami"], cases },
      { "old.mjs": OLD, "agent.mjs": agent },
    );
    const command = `node ${dirname(world)}/agent.mjs`;
    expect(await evaluate({ world, agent: { command }, runs: 1 })).toMatchObject({ passed: 1 });
  });
});

describe("an mcpServers file", () => {
  const EDITORS = `\ufeff{ // As VS Code keeps it
    "servers": {
      "a": { "command": "node", "args": ["\${workspaceFolder}/old.mjs"], "env": { "WHO": "\${input:who-else}" } },
      "b": { "command": "node", "args": ["old.mjs"], "envFile": ".env", "autoApprove": [] },
      "c": { "command": "no-such-program", "disabled": true },
    } }`;
  const files = { ".vscode/mcp.json": EDITORS, "old.mjs": OLD, ".env": "WHO=bob\r\n" };

  it("gives its servers to a world, beside others of any kind", async () => {
    const servers = { own: { javascript: { module: "own.mjs" } } };
    const world = worldWith(
      { mcpServers: ".vscode/mcp.json", servers },
      { ...files, "own.mjs": "export const hello = () => 1" },
    );
    await expect(tryWorld(world)).rejects.toThrow(
      "a: the environment variable WHO_ELSE is not set",
    );
    vi.stubEnv("WHO_ELSE", "ann");
    const { results } = await tryWorld(world, [["a_whoami"], ["b_whoami"], ["hello"]]);
    expect(results).toEqual(["ann", "bob", 1]);
  });

  it("goes through init, and is not fuzzed unless its data is the episode's own", async () => {
    const args = [join(ROOT, "node_modules/@modelcontextprotocol/server-memory/dist/index.js")];
    const home = dirname(worldWith({}));
    const mcpServers = {
      memory: { command: "node", args, env: { MEMORY_FILE_PATH: join(home, "real.jsonl") } },
    };
    const mcp = join(dirname(worldWith({}, { ".mcp.json": { mcpServers } })), ".mcp.json");
    await init(join(home, "new"), { mcp });
    const world = join(home, "new/world.yaml");
    expect(readFileSync(world, "utf8")).toMatch(/^mcpServers: .*\.mcp\.json$/m);
    const agent = { run: async (desk) => void (await desk.call("read_graph")) };
    await expect(fuzz(undefined, { world, agent, out: join(home, "out") })).rejects.toThrow(
      /memory is from mcpServers.* testSystem: true/,
    );
  });

  it.each([
    [{ other: {} }, "has no mcpServers or servers. It has: other"],
    [
      { mcpServers: { a: { url: "ws://127.0.0.1" } } },
      "a: give a command, or an http or https url",
    ],
    [{ mcpServers: { a: { command: "no-such-program" } } }, "The server of a exited with 127"],
  ])("is refused: %j", async (config, message) => {
    await expect(
      tryWorld(worldWith({ mcpServers: "m.json" }, { "m.json": config })),
    ).rejects.toThrow(message);
  });
});
