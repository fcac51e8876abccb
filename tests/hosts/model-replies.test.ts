// Replies that real servers have sent, each through a whole episode.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FatalError, silentProgress } from "@detour/core";
import { type Episode, evaluate } from "detour";
import { expect, test, vi } from "vitest";
import { microTasks } from "../support/micro-suite.ts";
import { type Answer, completion, modelServer } from "../support/model-server.ts";
import { ROOT } from "../support/run-cli.ts";

const CASES = join(ROOT, "../shared/inputs/model-replies.json");
const suite = await microTasks(1);
const ARGS = { from: "Lyon", to: "Turin", maxPrice: 90 };

/** The recorded reply, with its tool swapped for one of the task's. */
function recorded(name: string): Answer {
  const text = readFileSync(CASES, "utf8")
    .replaceAll("weather_current_conditions", "search_flights")
    .replaceAll('"location":"Lyon"', JSON.stringify(ARGS).slice(1, -1))
    .replaceAll('\\"location\\":', '\\"from\\":\\"Lyon\\",\\"maxPrice\\":90,\\"to\\":');
  const reply = JSON.parse(text).find((known: { name: string }) => known.name === name);
  return reply.message ? completion(reply.message, reply.finish_reason) : reply;
}

async function meet(name: string) {
  const server = await modelServer((_, index) =>
    index === 0 ? recorded(name) : completion({ content: "Goodbye." }),
  );
  const [warn, episodes] = [vi.fn(), [] as Episode[]];
  const result = await evaluate({
    suite,
    runs: 1,
    probe: false,
    agent: { model: "m", baseUrl: server.baseUrl },
    progress: { ...silentProgress, warn },
    onEpisode: (episode) => episodes.push(episode),
  });
  const [, , sent, ...results] = server.requests[1]?.body.messages ?? [];
  const calls = sent?.role === "assistant" ? (sent.tool_calls ?? []) : [];
  return { ...server, result, warn, episode: episodes[0], sent, calls, results };
}

if (!existsSync(CASES)) console.warn(`Skipped: ${CASES} is absent.`);
const it = test.skipIf(!existsSync(CASES));

it("arguments that come as an object run, and go back as a string", async () => {
  const { calls, results } = await meet("arguments as an object");
  expect(calls[0]?.function.arguments).toBe(JSON.stringify(ARGS));
  expect(results[0]?.content).toContain('"result"');
});

it("blank arguments are an empty object", async () => {
  const { calls, results } = await meet("blank arguments");
  expect(calls[0]?.function.arguments).toBe("{}");
  expect(results[0]?.content).toContain("from: missing");
});

it("arguments that are cut off get a tool error, and are kept as written", async () => {
  const { calls, results, episode } = await meet("arguments cut off");
  expect(calls[0]?.function.arguments).toBe("{}");
  expect(results[0]?.content).toContain("valid JSON");
  expect(episode?.events).toContainEqual(
    expect.objectContaining({ raw: expect.stringMatching(/"Ly$/) }),
  );
});

it("calls with empty ids each get their own", async () => {
  const { calls, results } = await meet("two calls with empty ids, and finish_reason stop");
  expect(new Set(["", ...calls.map(({ id }) => id)]).size).toBe(3);
  expect(results).toMatchObject(calls.map(({ id }) => ({ tool_call_id: id })));
});

it("reasoning and a vendor's field go back unchanged", async () => {
  expect((await meet("reasoning and a vendor field")).sent).toMatchObject({
    reasoning_content: "Check the sky first.",
    tool_calls: [{ extra_content: { google: { thought_signature: "c2ln" } } }],
  });
});

it("a cap that falls in the reasoning is a truncated turn", async () => {
  const { episode, result } = await meet("token cap hit while reasoning");
  expect(episode).toMatchObject({ outcome: "fail", stopReason: "truncated", messages: [{}, {}] });
  expect(result.truncatedTurns).toBe(1);
});

it("a call left in the text is counted, with one warning", async () => {
  const { result, warn } = await meet("call left in the text");
  expect(result.unparsedCalls).toBe(1);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("--tool-call-parser")]]);
});

it("an overflow has its own stop reason, and its text is not the model's", async () => {
  const { episode, requests } = await meet("context overflow");
  expect(episode).toMatchObject({ stopReason: "context_overflow", messages: [{}, {}] });
  expect(requests).toHaveLength(1);
});

it("a passing rate limit is waited out", async () => {
  const began = Date.now();
  const { requests, result, warn } = await meet("passing rate limit");
  expect(Date.now() - began).toBeGreaterThanOrEqual(1_990);
  expect(requests[1]?.body).toEqual(requests[0]?.body);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("again in 2.0 s"));
  expect(result.coverage).toBe(1);
});

it("a spent quota stops the run, and names the cause", async () => {
  const error = await meet("spent quota").catch((thrown) => thrown);
  expect(error).toBeInstanceOf(FatalError);
  expect(String(error)).toMatch(/No credit left.*quota is spent/);
});
