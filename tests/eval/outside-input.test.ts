import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { collect } from "@detour/core";
import { readEpisodes } from "@detour/rollout";
import { evaluate, scoreRun } from "@detour/workflows";
import { expect, onTestFinished, test, vi } from "vitest";
import { microTasks, workspace } from "../support/micro-suite.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { freshFolder } from "../support/run-cli.ts";

const suite = await microTasks(3);
const nested = (depth: number) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);
const DONE = { content: "Done." };

test.each([
  ["nested 70 deep", { ...DONE, extra: nested(70) }, "native"],
  ["nested just within the limit", { ...DONE, extra: nested(62) }, "native"],
  ["of 1.1 MB of tool tags", { content: "<tool_call>{}</tool_call>".repeat(44_000) }, "text"],
  ["of 100,000 calls", { tool_calls: Array(100_000).fill({ function: { name: "x" } }) }, "native"],
])("a reply %s costs one episode", async (_, reply, toolProtocol) => {
  const { baseUrl } = await modelServer((_request, index) =>
    completion(index === 0 ? reply : DONE),
  );
  const agent = { model: "m", baseUrl, toolProtocol, tries: 1 };
  const options = { suite, agent, runs: 1, probe: false, concurrency: 1, out: freshFolder() };
  expect((await evaluate(options)).errored).toBeLessThanOrEqual(1);
  expect(await evaluate(options)).toMatchObject({ episodes: 3, errored: 0 });
  expect(await scoreRun(options.out)).toMatchObject({ episodes: 3 });
});

test("a stored episode that is very deep or very long still opens", async () => {
  const out = freshFolder();
  await evaluate({ suite, agent: "boaster", runs: 1, out });
  const [deep, long, plain] = await collect(readEpisodes(out));
  deep.messages.at(-1).extra = nested(70);
  long.messages.at(-1).extra = "x".repeat(33_000_000);
  const lines = [deep, long, plain].map((episode) => `${JSON.stringify(episode)}\n`);
  writeFileSync(join(out, "episodes.jsonl"), lines.join(""));
  expect(await evaluate({ suite, agent: "boaster", runs: 1, out })).toMatchObject({ episodes: 3 });
});

const [name, input] = ["report_infeasible", { reason: "No." }];
test.each([
  { content: [{ type: "tool_use", id: "a", name, input }] },
  { content: [{ type: "tool-call", toolCallId: "a", toolName: name, input }] },
  { content: [{ toolUse: { toolUseId: "a", name, input } }] },
  { parts: [{ functionCall: { name, args: input } }] },
  { function_call: { name, arguments: JSON.stringify(input) } },
  { toolCalls: [{ toolName: name, args: input }] },
  { tool_calls: [{ name, args: input, id: "a" }] },
])("a call written as %j is made", async (message) => {
  const reasons = [];
  const onEpisode = ({ stopReason }) => reasons.push(stopReason);
  await evaluate({
    suite,
    agent: { name: "a", next: async () => ({ message }) },
    runs: 1,
    onEpisode,
  });
  expect(reasons).toEqual(Array(3).fill("infeasible"));
});

test("a call in a shape that cannot be read is a crash that names it", async () => {
  const next = async () => ({ message: { toolCalls: [{ id: 1 }] } });
  const { rows, coverage } = await evaluate({ suite, agent: { name: "a", next }, runs: 1 });
  expect([coverage, rows[0].error]).toEqual([1, expect.stringContaining("call in toolCalls")]);
});

test("a judge's error is stored without the keys in it", async () => {
  vi.stubEnv("JUDGE_API_KEY", "sk-very-secret-value");
  onTestFinished(() => vi.unstubAllEnvs());
  const judge = {
    name: "j",
    complete: () => Promise.reject(new Error("bad sk-very-secret-value")),
  };
  const only = { levels: ["impossible"] };
  const { rows } = await evaluate({
    suite: "arena",
    agent: "quitter",
    judge,
    only,
    limit: 1,
    runs: 1,
    probe: false,
  });
  expect(rows[0].error).toContain("bad [secret:JUDGE_API_KEY]");
});

test("a key in --extra-body is sent and not stored, and the run resumes with another", async () => {
  const { baseUrl, requests } = await modelServer(() => completion(DONE));
  const { detour, path } = await workspace(suite);
  const line = `eval --suite tasks.jsonl --model m --base-url ${baseUrl} --runs 1 --out run --extra-body`;
  await detour(`${line} {"api_key":"hunter2-one","top_k":5}`);
  expect(requests.at(-1).body.api_key).toBe("hunter2-one");
  expect(readFileSync(path("run/run.json"), "utf8")).not.toContain("hunter2");
  expect((await detour(`${line} {"api_key":"hunter2-two","top_k":5}`)).code).toBe(0);
  expect((await detour(`${line} {"api_key":"hunter2-two","top_k":6}`)).code).toBe(2);
});

test("terminal escapes reach no report", async () => {
  const out = freshFolder();
  const next = () => Promise.reject(new Error("\u001b[2Jgone\u009b1m"));
  await evaluate({ suite, agent: { name: "a\u001b[31m", next }, runs: 1, out });
  for (const file of ["summary.md", "episodes.csv", "junit.xml"]) {
    const text = readFileSync(join(out, file), "utf8");
    expect([file, text.includes("\u001b") || text.includes("\u009b")]).toEqual([file, false]);
  }
});

test("export and refine warn of a run that was cut short, and eval of --tools that go unused", async () => {
  const { detour, path } = await workspace(suite);
  writeFileSync(path("tools.yaml"), "{}");
  const run = await detour(
    "eval --suite tasks.jsonl --agent replanner --tools tools.yaml --out run",
  );
  expect(run.stderr).toContain("The tool settings have no effect");
  expect((await detour("export run --format trl --out whole.jsonl")).stderr).not.toContain(
    "not whole",
  );
  const lines = readFileSync(path("run/episodes.jsonl"), "utf8").split("\n");
  writeFileSync(path("run/episodes.jsonl"), `${lines.slice(0, 4).join("\n")}\n`);
  for (const line of ["export run --format trl --out part.jsonl", "refine run --out refined"]) {
    expect((await detour(line)).stderr).toContain("4 of its 9 episodes are graded");
  }
});
