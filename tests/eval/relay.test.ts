import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exportRun } from "@detour/cascade";
import { evaluate } from "detour";
import { afterEach, expect, it, vi } from "vitest";
import { eventStream } from "../hosts/strict-hosts/strict-host.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { freshFolder, ROOT } from "../support/run-cli.ts";
import { serve } from "../support/shop-world.ts";

afterEach(() => vi.unstubAllEnvs());

const world = join(ROOT, "examples/worlds/filesystem.yaml");
const WRITE = { name: "write_file", arguments: '{"path":"total.txt","content":"42"}' };

async function serveModel() {
  const server = await modelServer(({ body }) => {
    const hasWritten = body.messages.at(-1).role === "tool";
    const call = { id: "1", type: "function", function: WRITE };
    const reply = completion(hasWritten ? { content: "It is 42." } : { tool_calls: [call] });
    const choices = reply.body.choices.map((choice) => ({ index: 0, ...choice }));
    const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };
    return {
      ...reply,
      body: { id: "1", object: "chat.completion", created: 1, model: "m", choices, usage },
    };
  });
  vi.stubEnv("OPENAI_BASE_URL", server.baseUrl);
  vi.stubEnv("OPENAI_API_KEY", "the-key");
  vi.stubEnv("AGENT_MODEL", "m");
  return server;
}

const command = `node ${join(ROOT, "examples/agents/vercel-ai-command.mjs")}`;
const prices = { input: 1_000, output: 0 };

it("counts, records and replays the requests of an agent on the Vercel AI SDK", async () => {
  const { requests } = await serveModel();
  const folder = freshFolder();
  for (const mode of ["record", "replay"] as const) {
    const agent = { command, relay: { prices, recordings: { folder, mode } } };
    const { rows } = await evaluate({ world, agent, runs: 1 });
    const usage = { promptTokens: 200, completionTokens: 20, cost: 0.2 };
    expect(rows).toMatchObject([{ outcome: "pass", usage }]);
    expect(requests).toHaveLength(2);
  }
  expect(requests[0].headers.authorization).toBe("Bearer the-key");
});

it("exports the prompts and the tools that the agent really sent", async () => {
  const { requests } = await serveModel();
  const [run, out] = ["run", "sft.jsonl"].map((name) => join(freshFolder(), name));
  await evaluate({ world, agent: { command, relay: {} }, runs: 1, out: run });
  expect(await exportRun(run, { format: "openai", out })).toMatchObject({ rows: 1 });
  const { messages, tools } = JSON.parse(readFileSync(out, "utf8"));
  const sent = requests[1].body;
  const said = (all) => all.map(({ role, content }) => [role, content || ""]);
  expect(said(messages)).toEqual([...said(sent.messages), ["assistant", "It is 42."]]);
  expect(messages[2].tool_calls).toEqual(sent.messages[2].tool_calls);
  expect(tools).toEqual(sent.tools);
});

it("stops a command at the cap", async () => {
  const { requests } = await serveModel();
  const run = evaluate({ world, agent: { command, relay: { prices } }, runs: 1, maxCost: 0.05 });
  await expect(run).rejects.toThrow("Stopped at --max-cost");
  expect(requests).toHaveLength(1);
});

it("estimates a stream that has no counts, and keeps the cap by that", async () => {
  const chunk = { choices: [{ delta: { content: "Hi." }, finish_reason: "stop" }] };
  vi.stubEnv("OPENAI_BASE_URL", (await modelServer(() => eventStream([chunk]))).baseUrl);
  const body = JSON.stringify({ stream: true, messages: [{ role: "user", content: "Hello." }] });
  const file = join(freshFolder(), "agent.mjs");
  writeFileSync(
    file,
    `const headers = { "content-type": "application/json" };
    await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", headers, body: '${body}' });
    console.log("Hi.");`,
  );
  const agent = { command: `node ${file}`, relay: { prices } };
  const { spent, coverage } = await evaluate({ world, agent, runs: 1, maxCost: 1 });
  expect([coverage, spent?.cost]).toEqual([1, 0]);
  expect(spent?.uncounted).toBeGreaterThan(0);
});

it("runs the agent on pydantic-ai", async ({ skip }) => {
  const python = process.env.DETOUR_PYDANTIC_AI_PYTHON;
  if (!python) skip("DETOUR_PYDANTIC_AI_PYTHON names no Python with pydantic-ai.");
  await serveModel();
  const agent = {
    command: `${python} ${join(ROOT, "examples/agents/pydantic_agent.py")}`,
    relay: {},
  };
  const { rows } = await evaluate({ world, agent, runs: 1 });
  expect(rows[0].error).toBeUndefined();
  expect(rows).toMatchObject([{ outcome: "pass", usage: { promptTokens: 200 } }]);
});

/** Runs a script as a relayed agent, and gives its episode. */
async function relayed(script: string, relay = {}) {
  const file = join(freshFolder(), "agent.mjs");
  writeFileSync(
    file,
    `const { OPENAI_BASE_URL: openai, ANTHROPIC_BASE_URL: anthropic } = process.env;\n${script}`,
  );
  const episodes = [];
  const agent = { command: `node ${file}`, relay };
  await evaluate({ world, agent, runs: 1, onEpisode: (it) => episodes.push(it) });
  return episodes[0];
}

it("passes on what it does not count, both ways, and replays it", async () => {
  let asked = 0;
  const url = await serve(({ method, url, headers }, body) => {
    asked += 1;
    const echo = { method, url, team: headers["x-team"], size: JSON.stringify(body).length };
    return url.includes("busy") ? [429, {}, { "retry-after": "7" }] : [200, echo];
  });
  vi.stubEnv("OPENAI_BASE_URL", `${url}/gateway/v1`);
  vi.stubEnv("ANTHROPIC_BASE_URL", url);
  const script = `const headers = { "x-team": "blue" };
    const post = (url, size = 0) => fetch(url, { method: "POST", headers, body: JSON.stringify({ text: "x".repeat(size) }) });
    const replies = [
      await fetch(openai + "/models?limit=1", { headers }),
      await post(openai + "/embeddings"),
      await post(openai + "/chat/completions", 5_000_000),
      await post(anthropic + "/v1/messages/count_tokens?beta=true"),
    ];
    console.log(JSON.stringify(await Promise.all(replies.map((reply) => reply.json()))));`;
  const folder = freshFolder();
  for (const mode of ["record", "replay"]) {
    const { messages } = await relayed(script, { recordings: { folder, mode } });
    expect(JSON.parse(messages.at(-1).content)).toMatchObject([
      { method: "GET", url: "/gateway/v1/models?limit=1", team: "blue" },
      { method: "POST", url: "/gateway/v1/embeddings" },
      { url: "/gateway/v1/chat/completions", team: "blue", size: 5_000_011 },
      { url: "/v1/messages/count_tokens?beta=true" },
    ]);
    expect(asked).toBe(4);
  }
  const busy = `const { status, headers } = await fetch(openai + "/busy");
    throw new Error([status, headers.get("retry-after")].join(" after "));`;
  // The relay saw the outage, so the command's exit is no crash.
  expect(await relayed(busy)).toMatchObject({
    outcome: "error",
    error: expect.stringContaining("429 after 7"),
  });
});

it("passes a stream on as it comes", async () => {
  let finish = () => {};
  const { baseUrl } = await modelServer(({ path }) => (response) => {
    if (path.endsWith("/heard")) return void response.end(finish);
    response.writeHead(200, { "content-type": "text/event-stream" }).write("data: {}\n\n");
    finish = () => response.end("data: [DONE]\n\n");
  });
  vi.stubEnv("OPENAI_BASE_URL", baseUrl);
  const { messages } =
    await relayed(`const post = (path) => fetch(openai + path, { method: "POST", body: "{}" });
    for await (const chunk of (await post("/chat/completions")).body) {
      process.stdout.write(chunk);
      await post("/heard");
    }`);
  expect(messages.at(-1).content).toBe("data: {}\n\ndata: [DONE]");
});

it("serves neither the relay nor the tools to a local user who lacks the address", async () => {
  const { requests } = await serveModel();
  const { messages } =
    await relayed(`for (const url of [openai + "/chat/completions", process.env.DETOUR_MCP_URL]) {
      const guesses = [url.replace(/\\/[\\da-f]{32}/, ""), url.replace(/[\\da-f]{32}/, "0".repeat(32))];
      for (const guess of guesses) console.log((await fetch(guess, { method: "POST", body: "{}" })).status);
    }`);
  expect([messages.at(-1).content, requests]).toEqual(["403\n403\n403\n403", []]);
});
