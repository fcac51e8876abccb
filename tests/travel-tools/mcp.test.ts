// MCP both ways: the SDK's client against `detour serve`, and other servers mounted as tools.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import type { JsonObject } from "@detour/core";
import type { ToolSettings } from "@detour/tools";
import { loadSuite, openTools, serve } from "@detour/workflows";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { checkExposure, denialOf } from "../../packages/host/src/http/access.ts";
import { CLI, freshFolder, ROOT, runCli } from "../support/run-cli.ts";
import { NOW, TEN_CALLS } from "../support/tool-calls.ts";
import { ask } from "../support/world.ts";

const TOKEN = "a-token-for-this-test";

async function connect(transport: "stdio" | "http", flags: string[]) {
  const client = new Client({ name: "test", version: "1" });
  const args = [CLI, "serve", ...flags];
  onTestFinished(() => client.close());
  if (transport === "stdio") {
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }),
    );
    return { client, stop: () => client.close() };
  }
  const child = spawn(process.execPath, [...args, "--port", "0"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  onTestFinished(() => void child.kill());
  const url = /http:\/\/127\.0\.0\.1:\d+\S*\/mcp/.exec(
    String(await once(child.stderr, "data")),
  )?.[0];
  await client.connect(new StreamableHTTPClientTransport(new URL(url ?? "")));
  async function stop() {
    child.kill();
    expect(await exited).toEqual([0, null]);
  }
  return { client, stop };
}

describe.each(["stdio", "http"] as const)("the SDK's client, over %s,", (transport) => {
  it("lists and calls all ten tools", async () => {
    const { client } = await connect(transport, ["--time", NOW]);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
      Object.keys(TEN_CALLS),
    );
    for (const [name, args] of Object.entries(TEN_CALLS)) {
      expect((await client.callTool({ name, arguments: args })).structuredContent).toEqual(
        await ask(name, args),
      );
    }
    const refused = await client.callTool({ name: "web_search", arguments: {} });
    expect(refused).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("query: missing") }],
    });
  });

  it("plays a task to a pass, across a restart", async () => {
    const task = (await loadSuite("arena")).tasks.find(({ level }) => level === "medium");
    const { nominal = [], divergence, reveal = [], recovery = [] } = task?.certificate ?? {};
    const folder = freshFolder();
    const flags = ["--suite", "arena", "--task", task?.id ?? "", "--out", join(folder, "play")];
    for (const calls of [nominal.slice(0, divergence), [...reveal, ...recovery]]) {
      const { client, stop } = await connect(transport, flags);
      expect((await client.callTool({ name: "read_task" })).structuredContent).toMatchObject({
        request: task?.query,
      });
      for (const { tool, args } of calls) await client.callTool({ name: tool, arguments: args });
      if (calls.at(-1) === recovery.at(-1)) {
        const answer = {
          name: "answer_user",
          arguments: { text: "<think>PLAN-7</think>It is done." },
        };
        expect((await client.callTool(answer)).structuredContent).toMatchObject({
          grade: { outcome: "pass" },
        });
        expect((await client.callTool(answer)).isError).toBe(true);
      }
      await stop();
    }
    const { stdout } = await runCli(["--json", "play", "collect", "play", "--out", "run"], {
      cwd: folder,
    });
    expect(JSON.parse(stdout).passed).toBe(1);
    const { messages } = JSON.parse(readFileSync(join(folder, "run/episodes.jsonl"), "utf8"));
    expect(messages.at(-1)).toMatchObject({ content: "It is done.", reasoning_content: "PLAN-7" });
  });
});

describe("the HTTP server", () => {
  async function start(token?: string) {
    const { url = "", close } = await serve({ http: { port: 0, token }, time: NOW });
    onTestFinished(close);
    const post = (headers: object, body = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}') =>
      new Promise((resolve, reject) => {
        const usual = {
          "content-type": "application/json",
          accept: "application/json, text/event-stream",
        };
        const sent = request(url, { method: "POST", headers: { ...usual, ...headers } }, (reply) =>
          resolve(reply.resume().statusCode),
        );
        sent.on("error", reject).end(body);
      });
    return { url, post };
  }

  it("checks Host, Origin and the body", async () => {
    const { url, post } = await start();
    const { origin, port } = new URL(url);
    expect(await post({})).toBe(200);
    expect(await post({ host: `localhost:${port}` })).toBe(200);
    expect(await post({ origin })).toBe(200);
    for (const host of ["other.example", `127.0.0.1.other.example:${port}`])
      expect(await post({ host })).toBe(403);
    for (const other of ["https://other.example", "null"])
      expect(await post({ origin: other })).toBe(403);
    expect(await post({}, "{")).toBe(400);
    expect(await post({}, " ".repeat(1_100_000))).toBe(413);
  });

  it("checks the token where there is one", async () => {
    const { post } = await start(TOKEN);
    expect(await post({})).toBe(401);
    expect(await post({ authorization: "Bearer wrong" })).toBe(401);
    expect(await post({ authorization: `Bearer ${TOKEN}` })).toBe(200);
  });

  it("needs a token for any address but loopback", () => {
    const open = { host: "0.0.0.0", port: 0 };
    expect(() => checkExposure(open)).toThrow(/needs a token/);
    expect(() => checkExposure({ ...open, token: "short" })).toThrow(/16 characters/);
    const headers = { host: "desk.example:8931", authorization: `Bearer ${TOKEN}` };
    expect(denialOf(headers, { ...open, token: TOKEN })).toBeUndefined();
  });

  it("can be mounted in turn, with its token", async () => {
    const { url } = await start(TOKEN);
    vi.stubEnv("WORLD_TOKEN", TOKEN);
    const { call, toolbox } = await mount({
      mcp: { world: { url, tokenEnv: "WORLD_TOKEN" } },
      cache: { seconds: { web_search: 60 } },
    });
    const query = { query: "climate of Peru" };
    expect(await call("web_search", query)).toEqual({
      ok: true,
      value: await ask("web_search", query),
    });
    await call("web_search", query);
    expect(toolbox.cacheCounts().web_search).toMatchObject({ misses: 1, hits: 1 });
    await expect(mount({ mcp: { world: { url } } })).rejects.toThrow(/MCP server world failed/);
  });
});

async function mount(tools: ToolSettings) {
  const toolbox = await openTools({ tools });
  onTestFinished(toolbox.close);
  return {
    toolbox,
    call: (tool: string, args: JsonObject = {}) => toolbox.call(tool, args, { time: NOW }),
  };
}

describe("a mounted server", () => {
  const fares = { command: process.execPath, args: [join(ROOT, "tests/support/fares-server.mjs")] };
  const route = { route: "LIS-OSL" };

  it("takes a built-in tool's place, under its own schema", async () => {
    vi.stubEnv("FARES_KEY", "passed-on");
    const { toolbox, call } = await mount({ mcp: { fares: { ...fares, env: ["FARES_KEY"] } } });
    expect(toolbox.tools).toHaveLength(11);
    expect(toolbox.tools.find(({ name }) => name === "travel_search_flights")).toMatchObject({
      backend: "mcp:fares",
      parameters: {
        properties: { route: { type: "string", description: "As LIS-OSL" } },
        required: ["route"],
      },
    });
    expect(await call("travel_search_flights", route)).toMatchObject({
      value: { flights: [{ price: 129 }], key: "passed-on" },
    });
    expect(await call("travel_search_flights")).toMatchObject({
      ok: false,
      error: expect.stringContaining("route"),
    });
  });

  it("is never cached where it can write, and is replayed in order with no server", async () => {
    const file = join(freshFolder(), "calls.jsonl");
    async function play(settings: ToolSettings) {
      const { call } = await mount(settings);
      const results = [];
      for (const _round of [1, 2, 3])
        results.push(await call("travel_search_flights", route), await call("fares_book"));
      return results;
    }
    const recorded = await play({ mcp: { fares }, recording: { file, mode: "record" } });
    expect(
      JSON.stringify(recorded)
        .match(/"seats":\d|Sold out/g)
        ?.join(" ")
        .replaceAll('"seats":', ""),
    ).toBe("2 1 1 0 0 Sold out");
    expect(readFileSync(file, "utf8")).not.toContain("passed-on");
    expect(
      await play({
        mcp: { fares: { command: "no-such-program" } },
        recording: { file, mode: "replay" },
      }),
    ).toEqual(recorded);
    await expect(
      mount({ mcp: { fares }, cache: { seconds: { travel_search_flights: 60 } } }),
    ).rejects.toThrow(/may write/);
  });
});
