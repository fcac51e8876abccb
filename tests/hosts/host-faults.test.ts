// Situations that hosts' users have reported, each with the right result. The wordings of their
// errors are in packages/models/src/endpoint/read-refusal.test.ts.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FatalError, InputError, type Message } from "@detour/core";
import { asItCame } from "@detour/models";
import { Engine, loadSuite, taskOfRow } from "@detour/rollout";
import { type Episode, type EvaluateOptions, evaluate } from "detour";
import { curate } from "detour/curation";
import { afterEach, expect, test, vi } from "vitest";
import { ableModel, microTasks } from "../support/micro-suite.ts";
import { type Answer, completion, modelServer, type Received } from "../support/model-server.ts";
import { freshFolder } from "../support/run-cli.ts";
import { eventStream, narrowSchema } from "./strict-hosts/strict-host.ts";

const suite = await microTasks(2);
const able = await ableModel(suite);
const DONE = completion({ content: "Done." });
const LOOK = { tool_calls: [{ function: { name: "look" } }] };
const refusal = (status: number, error: object | string): Answer => ({ status, body: { error } });
const isSecond = ({ body }: Received) => body.messages[1]?.content === suite[1]?.query;

afterEach(() => vi.unstubAllEnvs());

async function meet(
  answer: Parameters<typeof modelServer>[0],
  agent = {},
  options: Partial<EvaluateOptions> = {},
) {
  const { baseUrl, requests } = await modelServer(answer);
  const episodes: Episode[] = [];
  const onEpisode = (episode: Episode) => episodes.push(episode);
  const plan = { suite, runs: 1, concurrency: 1, onEpisode, ...options };
  const result = await evaluate({ ...plan, agent: { model: "m", baseUrl, ...agent } });
  return { result, episodes, requests };
}

test("travelbench-no-location: an unknown position is no place", () => {
  const context = "latitude: -9999999.000000\nlongitude: -9999999.000000";
  const flags = { missing_tool: false, missing_info: false, no_actionable: false };
  const row = { trace_id: "2", time: "2025-11-02 08:00", query: "A charger?", context, ...flags };
  expect(taskOfRow(row, "row")).not.toHaveProperty("place");
});

test("think-tags-answer: only the text after the thoughts is graded", async () => {
  const replies = {
    "Say hello in French.": "<think>I cannot see a need for a tool.</think>\nBonjour.",
    "Switch on my kitchen light.": "<think>Bonjour would do.</think>\nI cannot.",
  };
  const [{ domain, time, user, state, goal }] = (await loadSuite("arena")).tasks;
  const when = 'answer.contains("Bonjour") && !answer.contains("cannot")';
  const checklist = { goal: [{ name: "greets", when }], harm: [] };
  const start = {
    format: 3,
    kind: "dynamic",
    domain,
    time,
    user,
    state,
    goal,
    triggers: [],
    checklist,
  };
  const queries = Object.keys(replies).map((query, at) =>
    taskOfRow({ ...start, id: `q${at}`, query }, "row"),
  );
  const say = (history: Message[]) =>
    new Map(Object.entries(replies)).get(history[1]?.content ?? "") ?? "";
  const { episodes } = await meet(
    ({ body }) => completion({ content: say(body.messages) }),
    {},
    { suite: queries },
  );
  expect(episodes.map(({ outcome }) => outcome)).toEqual(["pass", "fail"]);
  const engine = new Engine({ domains: [] });
  const old = episodes.map((episode) => ({ ...episode, messages: episode.messages.map(asItCame) }));
  expect(await Promise.all(old.map((it, at) => engine.regrade(queries[at], it)))).toEqual(episodes);
  for (const agent of [
    (view: { messages: Message[] }) => say(view.messages),
    { run: (desk: { messages: Message[] }) => say(desk.messages) },
  ]) {
    const { rows } = await evaluate({ suite: queries, runs: 1, agent });
    expect(rows.map(({ outcome }) => outcome)).toEqual(["pass", "fail"]);
  }
});

test.for([
  [
    "thinking-chunks",
    [
      { type: "thinking", thinking: [{ type: "text", text: "PLAN-7" }] },
      { type: "text", text: "Done." },
    ],
  ],
  [
    "a reasoning part",
    [
      { type: "reasoning", text: "PLAN-7" },
      { type: "text", text: "Done." },
    ],
  ],
  ["tags", "<think>\nPLAN-7\n</think>\n\nDone."],
  ["a tag that the template opened", "PLAN-7</think>Done."],
  ["Mistral's tags", "[THINK]PLAN-7[/THINK]Done."],
  ["a thought that is cut off", "Done.\n<thinking>PLAN-7"],
] as const)("%s: thoughts are stored apart, and go back as they came", async ([, content]) => {
  const answer = (_: Received, at: number) => completion({ content, ...(at === 0 && LOOK) });
  const { episodes, requests } = await meet(answer, {}, { probe: false, limit: 1 });
  expect(episodes[0]?.messages.at(-1)).toMatchObject({
    content: "Done.",
    reasoning_content: "PLAN-7",
  });
  expect(requests[1]?.body.messages[2]).toEqual({
    role: "assistant",
    content,
    tool_calls: expect.anything(),
  });
});

test("judge-temperature: the advice names the role's flag, and that flag helps", async () => {
  const error = {
    code: "unsupported_value",
    param: "temperature",
    message: "Only the default (1) is supported.",
  };
  const { baseUrl } = await modelServer(({ body }) =>
    body.temperature === 1 ? completion({ content: "[END]" }) : refusal(400, error),
  );
  const at = (temperature?: number) => ({ model: "m", baseUrl, temperature });
  const run = (user?: number, judge?: number) =>
    evaluate({ suite, agent: "idle", runs: 1, limit: 1, user: at(user), judge: at(judge) });
  await expect(run()).rejects.toThrow("Pass the --user-temperature");
  await expect(run(1)).rejects.toThrow("Pass the --judge-temperature");
  expect((await run(1, 1)).coverage).toBe(1);
});

/** A vLLM that sets the whole cap aside. Its prompts grow by 500 tokens a message. */
function reserving(request: Received): Answer {
  const { messages: history, max_tokens: cap } = request.body;
  const fits = 500 * history.length + Number(cap) <= 32_768;
  return fits
    ? able.serve(request)
    : refusal(400, "This model's maximum context length is 32768 tokens.");
}

test.for([32_768, 32_000])(
  "max-tokens-too-large: %i stops the run with the flag's name",
  async (maxTokens) => {
    const error = await meet(reserving, { maxTokens }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(FatalError);
    expect(error.message).toContain(`--max-tokens ${maxTokens}`);
  },
);

test("a cap that fits only the first turns is lowered, and one over the model's is named", async () => {
  expect((await meet(reserving, { maxTokens: 31_000 })).result.passed).toBe(2);
  const over = () => refusal(400, "max_tokens: 99999 > 64000, which is the maximum allowed");
  await expect(meet(over, { maxTokens: 99_999 })).rejects.toThrow("Pass a --max-tokens");
});

test.for<[string, Answer]>([
  [
    "malformed-call-400",
    refusal(400, {
      code: "tool_use_failed",
      message: "The model's function call could not be read.",
      failed_generation: '<function=look{"id": 1',
    }),
  ],
  ["a 500", refusal(500, "error parsing tool call: raw='{', err=unexpected end of JSON input")],
  ["a finish reason", completion({}, "function_call_filter: MALFORMED_FUNCTION_CALL")],
])("%s: a malformed call is the model's mistake, and is graded", async ([, answer]) => {
  const { result, episodes } = await meet((request) =>
    isSecond(request) ? answer : able.serve(request),
  );
  expect(result).toMatchObject({ passed: 1, failed: 1, errored: 0 });
  expect(episodes[1]?.messages[3]?.content).toContain("valid JSON");
});

test.for<[string, Answer]>([
  ["content-filter-finish", completion({ content: null }, "content_filter")],
  [
    "moderation",
    refusal(403, { code: 403, message: "The model requires moderation. Your input was flagged." }),
  ],
  ["a firewall's page", (response) => response.writeHead(403).end("<html>Blocked</html>")],
])("%s: a refusal of one prompt costs one episode", async ([, answer]) => {
  const { result, episodes } = await meet((request) =>
    isSecond(request) ? answer : able.serve(request),
  );
  expect(result).toMatchObject({ passed: 1, failed: 0, errored: 1 });
  expect(episodes[1]?.error).not.toMatch(/key|tries/);
});

test("a 403 that every request then meets is the key's", async () => {
  const revoked = (request: Received, at: number) =>
    at < 3 ? able.serve(request) : refusal(403, "No.");
  await expect(meet(revoked)).rejects.toThrow("Check the key");
});

test("a limit by the minute outlasts the usual tries, even under a quota's code", async () => {
  const error = {
    code: "insufficient_quota",
    message: "Allocated quota exceeded. Try again in 5ms.",
  };
  const { result } = await meet((request, at) =>
    at < 20 ? refusal(429, error) : able.serve(request),
  );
  expect(result.passed).toBe(2);
});

test("exclusive-minimum: every built-in tool has a schema that the narrowest host takes", async () => {
  const { requests } = await meet(() => DONE, {}, { suite: "arena", limit: 24, concurrency: 8 });
  const tools = new Map(
    requests.flatMap(({ body }) => body.tools ?? []).map((it) => [it.function.name, it]),
  );
  expect(tools.size).toBeGreaterThan(50);
  for (const tool of tools.values()) narrowSchema.parse(tool.function.parameters);
  const cold = await meet(
    () => DONE,
    {},
    { suite: "arena", only: { domains: ["cold-chain"] }, limit: 1 },
  );
  expect(JSON.stringify(cold.episodes[0]?.tools)).toContain('"exclusiveMinimum":0');
  expect(JSON.stringify(cold.requests.at(-1)?.body.tools)).not.toContain("exclusiveMinimum");
});

test("responses-only: the advice is the other API", async () => {
  const message =
    "Function tools with reasoning_effort are not supported. Please use /v1/responses instead.";
  const output = [{ type: "message", content: [{ type: "output_text", text: "Done." }] }];
  const answer = ({ path }: Received) =>
    path === "/v1/responses" ? { body: { output } } : refusal(400, { message });
  await expect(meet(answer)).rejects.toThrow("Pass --api responses");
  expect((await meet(answer, { api: "responses" })).result.coverage).toBe(1);
});

test("a response that fills its cap is cut off, whatever its status", async () => {
  const body = { status: "completed", output: [], usage: { input_tokens: 9, output_tokens: 64 } };
  const { episodes } = await meet(() => ({ body }), { api: "responses", maxTokens: 64 });
  expect(episodes[0]?.stopReason).toBe("truncated");
});

test("stream-only: a gateway that cuts silent replies is met with a stream", async () => {
  const chunks = [
    { choices: [{ delta: { content: "Do" } }] },
    { choices: [{ delta: { content: "ne." } }] },
  ];
  const answer = ({ body }: Received): Answer =>
    body.stream
      ? eventStream([...chunks, "[DONE]"])
      : (response) => response.writeHead(524).end("<html>");
  await expect(meet(answer, { tries: 1 })).rejects.toThrow("pass --stream");
  for (const agent of [{ stream: true }, { extraBody: { stream: true } }]) {
    expect((await meet(answer, agent)).episodes[0]?.messages.at(-1)?.content).toBe("Done.");
  }
});

test("embedding-batch: batches shrink to what the host takes", async () => {
  const { baseUrl, requests } = await modelServer(({ body }) => {
    const input = [body.input].flat().map(String);
    if (input.length > 10) return refusal(400, "Too much.");
    const vectorOf = (query: string) =>
      [...query.padEnd(40).slice(0, 40)].map((it) => Math.sin(it.charCodeAt(0) ** 2));
    return { body: { data: input.map((query) => ({ embedding: vectorOf(query) })) } };
  });
  const folder = freshFolder();
  const queries = Array.from(
    { length: 40 },
    (_, at) => `${(at + 9) ** 5} route to pier ${(at + 3) ** 7}`,
  );
  writeFileSync(join(folder, "queries.txt"), queries.join("\n"));
  const options = { files: [join(folder, "queries.txt")], size: 10, out: join(folder, "pool") };
  expect((await curate({ ...options, encoder: { model: "e", baseUrl } })).kept).toBeGreaterThan(0);
  expect(requests.length).toBeGreaterThan(4);
});

test("the agent's key does not go to a judge on another host, unless it is named", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-of-the-agent");
  const { baseUrl, requests } = await modelServer(() => DONE);
  for (const apiKeyEnv of [undefined, "OPENAI_API_KEY"]) {
    const met = await meet(
      () => DONE,
      { apiKeyEnv },
      { judge: { model: "j", baseUrl, apiKeyEnv }, limit: 1 },
    );
    expect(met.requests[0]?.headers.authorization).toBe("Bearer sk-of-the-agent");
    expect(requests.at(-1)?.headers.authorization).toBe(
      apiKeyEnv ? "Bearer sk-of-the-agent" : "Bearer none",
    );
  }
});

test.for<object>([
  { api: "anthropic", temperature: 1.5 },
  { api: "anthropic", temperature: 0, reasoningEffort: "high" },
  {
    api: "anthropic",
    maxTokens: 1_024,
    extraBody: { thinking: { type: "enabled", budget_tokens: 2_048 } },
  },
  { api: "responses", maxTokensField: "max_tokens" },
])("a judge with %j is refused before the agent is asked", async (settings) => {
  const { baseUrl, requests } = await modelServer(() => DONE);
  const agent = { model: "m", baseUrl };
  const error = await evaluate({ suite, agent, judge: { ...agent, ...settings } }).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain("--judge-");
  expect(requests).toEqual([]);
});
