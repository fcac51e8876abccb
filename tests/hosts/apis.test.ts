// The same episodes over every API, streamed and not, against hosts that are strict about history.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type Message, replySchema } from "@detour/core";
import { aiSdkModel, type Episode, type EvaluateOptions, evaluate } from "detour";
import { createChatModel } from "detour/models";
import { describe, expect, test } from "vitest";
import { ableModel, microTasks, workspace } from "../support/micro-suite.ts";
import { modelServer } from "../support/model-server.ts";
import { anthropic } from "./strict-hosts/anthropic.ts";
import { chat } from "./strict-hosts/chat.ts";
import { responses } from "./strict-hosts/responses.ts";
import { eventStream, strictHost } from "./strict-hosts/strict-host.ts";

const suite = await microTasks();
const able = await ableModel(suite);
const DRESSES = { chat, responses, anthropic };
const APIS = ["chat", "responses", "anthropic"] as const;
const prices = { input: 3, output: 15, cachedInput: 0.3 };
const STRAY = { id: "", name: "look_around", args: "{}" };

/** It opens with words and two calls at once, then plays well, but walks away from every third task. */
function next(messages: Message[]) {
  const [system = "", query] = messages.map(({ content }) => content ?? "");
  if (system.startsWith("You play a person")) return { text: "[END]", calls: [] };
  if (!suite.some((task) => task.query === query)) {
    return { text: '{"recognised": true, "told": true}', calls: [] };
  }
  if (messages.length === 2) return { text: "Voilà, I will look.", calls: [STRAY, STRAY] };
  if (suite.findIndex((task) => task.query === query) % 3 === 2) return { text: "Bye.", calls: [] };
  const { content, tool_calls: calls } = replySchema.parse(able.next(messages.toSpliced(2, 3)));
  const moves = (calls ?? []).map(({ function: { name, arguments: args } }) => ({
    id: "",
    name: name ?? "",
    args: String(args ?? "{}"),
  }));
  return { text: content ?? "", calls: moves };
}

async function play(options: EvaluateOptions) {
  const episodes: Episode[] = [];
  const result = await evaluate({
    suite,
    runs: 1,
    probe: false,
    onEpisode: (it) => episodes.push(it),
    ...options,
  });
  const grades = episodes
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .map(({ id, outcome, reward, stopReason, checks, error, messages }) => {
      return {
        id,
        outcome,
        reward,
        stopReason,
        checks,
        error,
        said: messages.map(({ content }) => content),
      };
    });
  return { result, grades };
}

/** The same model with no API in between. */
const expected = await play({
  agent({ messages }) {
    const { text, calls } = next(messages);
    const made = calls.map(({ name, args }) => ({ function: { name, arguments: args } }));
    return { content: text || null, tool_calls: made };
  },
});

test("the episodes hold passes and failures", () => {
  expect(expected.result.passed).toBeGreaterThan(5);
  expect(expected.result.failed).toBeGreaterThan(2);
});

describe.for([false, true])("with stream: %s", (stream) => {
  test.for(APIS)("the %s API gives the same grades, at the host's count", async (api) => {
    const { baseUrl, refusals, total, requests } = await strictHost(DRESSES[api], next);
    const agent = { model: "m", baseUrl, api, stream, prices, reasoningEffort: "low" };
    const { result, grades } = await play({ agent });
    expect(refusals).toEqual([]);
    expect(grades).toEqual(expected.grades);
    expect(Boolean(requests[0]?.body.stream)).toBe(stream);
    const { prompt, cached, completion } = total;
    expect(cached).toBeGreaterThan(prompt / 2);
    expect(result.usage).toMatchObject({ promptTokens: prompt, cachedTokens: cached });
    const cost = ((prompt - cached) * 3 + cached * 0.3 + completion * 15) / 1e6;
    expect(result.spent?.cost).toBeCloseTo(cost, 9);
  });

  test("a model of the AI SDK gives the same grades", async () => {
    const { baseUrl, refusals, total } = await strictHost(chat, next);
    const provider = createOpenAICompatible({ name: "host", baseURL: baseUrl, includeUsage: true });
    const { result, grades } = await play({
      agent: stream ? aiSdkModel(provider("m"), { stream }) : provider("m"),
    });
    expect(refusals).toEqual([]);
    expect(grades).toEqual(expected.grades);
    expect(result.usage).toMatchObject({ promptTokens: total.prompt, cachedTokens: total.cached });
  });
});

test.for(APIS)(
  "a stream of the %s API that stops short or brings an error is asked for again",
  async (api) => {
    const counts = { prompt: 1, cached: 0, completion: 1 };
    const events = DRESSES[api].events(
      { thought: "Hm.", text: "The whole reply.", calls: [] },
      counts,
      {},
    );
    const start = events.slice(0, 3);
    const error = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
    const streams = [start, [...start, error], events];
    const { baseUrl, requests } = await modelServer((_, at) => eventStream(streams[at] ?? []));
    const model = createChatModel({ model: "m", baseUrl, api, stream: true });
    const { message } = await model.complete({ messages: [{ role: "user", content: "Hello" }] });
    expect(message).toMatchObject({ content: "The whole reply.", reasoning_content: "Hm." });
    expect(requests).toHaveLength(3);
  },
);

test("each role has its own API and settings, and hears no other's thoughts", async () => {
  const [agent, user, judge] = await Promise.all(
    [anthropic, chat, responses].map((it) => strictHost(it, next)),
  );
  const { json } = await workspace(suite);
  const result = await json(
    `eval --suite tasks.jsonl --runs 1 --max-turns 9 --out run --model m --api anthropic --stream ` +
      `--base-url ${agent?.baseUrl.replace("/v1", "")} --user-model u --user-base-url ${user?.baseUrl} ` +
      `--user-temperature 0.3 --user-max-tokens 99 --judge j --judge-base-url ${judge?.baseUrl} ` +
      "--judge-api responses --judge-reasoning-effort high",
  );
  expect([agent, user, judge].flatMap((host) => host?.refusals)).toEqual([]);
  expect(result.errored).toBe(0);
  expect(user?.requests.at(-1)?.body).toMatchObject({ temperature: 0.3, max_tokens: 99 });
  expect(judge?.requests.at(-1)?.body).toMatchObject({ reasoning: { effort: "high" } });
  expect(judge?.requests.length).toBeGreaterThan(1);
  const heard = user?.requests.flatMap(({ body }) =>
    body.messages.filter(({ role }) => role === "user"),
  );
  expect(JSON.stringify([heard, judge?.requests])).not.toContain("réfléchis");
});
