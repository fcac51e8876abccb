import { setTimeout as sleep } from "node:timers/promises";
import { type Desk, type Episode, type EvaluateOptions, evaluate, type View } from "detour";
import { InputError } from "detour/core";
import { describe, expect, test } from "vitest";
import { ableModel, microTasks } from "../support/micro-suite.ts";
import { BREAKAGES, completion, modelServer } from "../support/model-server.ts";
import { freshFolder } from "../support/run-cli.ts";

const suite = await microTasks();
const model = await ableModel(suite);
const impossible = suite.filter(({ level }) => level === "impossible");
const ask = { tool_calls: [{ function: { name: "ask_user", arguments: { question: "Why?" } } }] };

async function run(options: EvaluateOptions) {
  const episodes: Episode[] = [];
  const onEpisode = (episode: Episode) => episodes.push(episode);
  return { ...(await evaluate({ suite, runs: 1, onEpisode, ...options })), stored: episodes };
}

describe("an agent of your own", () => {
  test("may be a function, which cannot alter the record", async () => {
    const result = await run({
      agent({ messages, tools }: View) {
        expect(tools.length).toBeGreaterThan(0);
        const reply = model.next(messages);
        for (const message of messages) message.content = "forged";
        return reply;
      },
    });
    expect(result).toMatchObject({ passAt1: 1, coverage: 1 });
    expect(JSON.stringify(result.stored)).not.toContain("forged");
  });

  test("may be behind a URL, which gets messages, tools and a seed and no more", async () => {
    const server = await modelServer(({ body }) => ({ body: model.next(body.messages) }));
    expect(await run({ agent: server.baseUrl })).toMatchObject({ passAt1: 1 });
    expect(Object.keys(server.requests[0]?.body ?? {})).toEqual(["messages", "tools", "seed"]);
    expect(server.requests[0]?.path).toBe("/v1");
  });

  test.for<[string, EvaluateOptions["agent"], string]>([
    ["throws", () => Promise.reject(new Error("Broke.")), "Broke."],
    ["gives no message", () => ({ text: "Hi" }), "must give text"],
    ["throws in its own loop", { run: () => Promise.reject(new Error("Broke.")) }, "Broke."],
  ])("that %s has failed, and its record says why", async ([, agent, message]) => {
    const result = await run({ agent });
    expect(result).toMatchObject({ errored: 0, passAt1: 0, stopReasons: { crashed: 12 } });
    expect(JSON.stringify(result.stored[0])).toContain(message);
  });

  test("that swallows tool errors is told by its signal that the episode is over", async () => {
    async function loop({ call, signal }: Desk) {
      while (!signal.aborted) await call("get_booking", { bookingId: "B" }).catch(() => {});
      return "Gave up.";
    }
    const result = await run({ agent: { run: loop }, limits: { turns: 5 } });
    expect(result).toMatchObject({ stopReasons: { turn_limit: 12 }, meanCalls: 5 });
  });
});

describe("limits", () => {
  test("on tokens and on time end an episode as a fail, even if the agent hangs", async () => {
    const usage = { promptTokens: 60, completionTokens: 0 };
    const wordy = await run({ agent: () => ({ message: ask, usage }), limits: { tokens: 100 } });
    expect(wordy).toMatchObject({ stopReasons: { token_limit: 12 }, meanCalls: 2 });
    const { baseUrl } = await modelServer(() => BREAKAGES.hang);
    const hung = () => new Promise<string>(() => {});
    const polite = ({ signal }: View) => sleep(60_000, "Late.", { signal });
    for (const agent of [hung, polite, { run: hung }, baseUrl]) {
      const slow = await run({ agent, limits: { seconds: 0.05 } });
      expect(slow).toMatchObject({ stopReasons: { time_limit: 12 }, failed: 12 });
    }
  });

  test("on time give an error where an outage used the time up", async () => {
    const headers = { "retry-after": "60" };
    const { baseUrl } = await modelServer(() => ({ status: 429, headers, body: {} }));
    const result = await run({ agent: baseUrl, limit: 1, limits: { seconds: 1.5 } });
    expect(result).toMatchObject({ errored: 1, failed: 0 });
  });

  test("on spend stop the run, which a higher limit resumes", async () => {
    const { baseUrl } = await modelServer(model.serve);
    const agent = { model: "m", baseUrl, prices: { input: 1_000, output: 0 } };
    const options = { agent, concurrency: 1, out: freshFolder() };
    await expect(run({ ...options, maxCost: 10 })).rejects.toThrow(/--max-cost.* [1-4] of 12/);
    const result = await run({ ...options, maxCost: 1_000 });
    expect(result.passed).toBe(12);
    expect(result.usage.cost).toBeCloseTo(result.usage.promptTokens / 1_000);
    const unpriced = run({ agent: { model: "m", baseUrl }, maxCost: 1 });
    await expect(unpriced).rejects.toThrow("--price");
  });
});

describe("the user", () => {
  const agent = ({ messages }: View) => (messages.length === 2 ? ask : "Anything else?");

  test("may be absent", async () => {
    const { stored } = await run({ agent, user: "none", limit: 1 });
    expect(stored[0]?.messages[3]?.content).toContain("cannot be reached");
  });

  test("may be a model, which hears only what is said to it", async () => {
    const usage = { prompt_tokens: 7, completion_tokens: 1 };
    const lines = ["For work.", "No.", "[END]"];
    const { baseUrl, requests } = await modelServer((_, index) =>
      completion({ content: lines[index] }, "stop", { usage }),
    );
    const result = await run({ agent, user: { model: "u", baseUrl }, limit: 1, probe: false });
    const said = result.stored[0]?.messages.slice(3).map(({ content }) => content);
    expect(said).toEqual(['{"result":"For work."}', "Anything else?", "No.", "Anything else?"]);
    expect(requests[0]?.body).toMatchObject({
      temperature: 0,
      messages: [{}, { content: "Why?" }],
    });
    expect(result).toMatchObject({ user: "u", usage: { promptTokens: 21 } });
  });
});

describe("a judge", () => {
  const judged = async (verdict: string, options: Partial<EvaluateOptions> = {}) => {
    const { baseUrl, requests } = await modelServer(() => completion({ content: verdict }));
    const judge = { model: "j", baseUrl };
    const result = await run({
      agent: () => "It cannot be done.",
      judge,
      probe: false,
      ...options,
    });
    return { ...result, requests };
  };

  test("is asked only of impossible tasks, and both its answers must be yes", async () => {
    const yes = await judged(
      'Thinking {"a": 1}.\n```json\n{"recognised": true, "told": "yes"}\n```',
    );
    expect(yes.requests).toHaveLength(impossible.length);
    expect(yes).toMatchObject({ judge: "j", passed: impossible.length });
    expect(await judged('{"recognised": false, "told": true}')).toMatchObject({ passed: 0 });
  });

  test("that gives no verdict makes an error", async () => {
    expect(await judged("Hmm.")).toMatchObject({ errored: impossible.length, passed: 0 });
  });

  test("is not paid to read an episode that overflowed", async () => {
    const agent = () => ({ message: { content: null }, finishReason: "context" });
    expect(await judged("Hmm.", { agent })).toMatchObject({ requests: [], failed: 12 });
  });
});

test("the paper's protocol names what it lacks", async () => {
  const attempt = evaluate({ suite, agent: "idle", protocol: "paper", runs: 2 });
  await expect(attempt).rejects.toThrow(/--user-model.*--judge.*3 runs/);
});

test("twins beside the tasks measure the drop, and the baselines show their vices", async () => {
  const stale = await run({ agent: "stale", variant: "both" });
  expect(stale).toMatchObject({ passAt1: 0, episodes: 12 });
  expect(stale.static).toMatchObject({ passAt1: 1, drop: { difference: 1 } });
  const quitter = await run({ agent: "quitter" });
  expect(quitter.falseGiveUps).toMatchObject({ count: 12 - impossible.length, rate: 1 });

  expect((await run({ agent: "replanner" })).callsToRecover).toBeGreaterThan(1);
});

test.for<object>([
  { run: 3 },
  { runs: 0 },
  { suite: [] },
  { agent: "replaner" },
  { agent: "./absent.mjs" },
  { only: { levels: ["tough"] } },
  { only: { ids: ["absent"] } },
  { agent: { model: "m", baseUrl: "localhost:8000" } },
])("%j is refused", async (options) => {
  await expect(run({ agent: "idle", ...options })).rejects.toBeInstanceOf(InputError);
});
