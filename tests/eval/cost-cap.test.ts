import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "@detour/core";
import { synthesize } from "@detour/workflows";
import { type EvaluateOptions, evaluate } from "detour";
import { expect, test } from "vitest";
import { startCli } from "../support/fleet.ts";
import { kilnReply } from "../support/kiln-model.ts";
import { ableModel, microTasks, workspace } from "../support/micro-suite.ts";
import {
  type Answer,
  BREAKAGES,
  completion,
  modelServer,
  type Received,
} from "../support/model-server.ts";
import { redisServer } from "../support/redis-server.ts";
import { freshFolder } from "../support/run-cli.ts";

const suite = await microTasks();
const able = await ableModel(suite);
/** At these prices, each reply below costs ten cents. */
const prices = { input: 100, output: 0 };
const usage = { prompt_tokens: 1_000, completion_tokens: 10 };
const LOOP = completion({ tool_calls: [{ function: { name: "look" } }] }, "stop", { usage });
const steady = ({ body }: Received) => completion(able.next(body.messages), "stop", { usage });

const run = (options: EvaluateOptions) => evaluate({ suite, runs: 1, ...options });
const stopOf = (options: EvaluateOptions) => run(options).then(() => "", messageOf);
const shown = (text: string) => Number(/\$([\d.]+) spent/.exec(text)?.[1]);

test("a looping model overshoots by one request an episode at most, and the sum is the server's", async () => {
  const { baseUrl, requests } = await modelServer(() => sleep(5, LOOP));
  const options = { agent: { model: "m", baseUrl, prices }, concurrency: 8, out: freshFolder() };
  const first = await stopOf({ ...options, maxCost: 1 });
  const sent = requests.length;
  expect(sent).toBeGreaterThanOrEqual(10);
  expect(sent).toBeLessThan(10 + 8);
  expect(shown(first)).toBeCloseTo(sent / 10);
  expect(await stopOf({ ...options, maxCost: 1 })).toBe(first);
  expect(requests).toHaveLength(sent);
  expect(shown(await stopOf({ ...options, maxCost: 3 }))).toBeCloseTo(requests.length / 10);
  expect(requests.length).toBeLessThan(30 + 8);
});

test("the cap holds across workers", async () => {
  const { url } = await redisServer();
  const { cwd } = await workspace(suite);
  const { baseUrl, requests } = await modelServer(() => sleep(100, LOOP));
  const workers = [1, 2].map(() => startCli(`worker --redis ${url} --concurrency 2`));
  await Promise.all(workers.map(({ says }) => says("listening")));
  const line = `eval --suite tasks.jsonl --model m --base-url ${baseUrl} --price 100,0 --out run`;
  for (const cap of [6, 8]) {
    const flags = `--redis ${url} --concurrency 4 --max-cost ${cap}`;
    const { code, stderr } = await startCli(`${line} ${flags}`, { cwd }).ended;
    expect(code).toBe(1);
    expect(requests.length).toBeLessThanOrEqual(cap * 10 + 4);
    expect(shown(stderr)).toBeCloseTo(requests.length / 10);
  }
  for (const { output } of workers) expect(output.stderr).toContain("joined a run");
});

test("probes, broken replies, lost episodes and a judge with no verdict are all counted", async () => {
  const faults: Record<number, Answer> = {
    3: completion({ content: "Hal" }, "error", { usage }),
    5: { status: 400, body: { error: "No.", usage } },
  };
  const { baseUrl, requests } = await modelServer((request, at) => faults[at] ?? steady(request));
  const [agent, out] = [{ model: "m", baseUrl, prices }, freshFolder()];
  for (let start = 0; start < 2; start++) {
    const result = await run({ agent, judge: agent, out });
    expect(result.errored).toBeGreaterThan(0);
    expect(result.spent).toEqual({ cost: expect.closeTo(requests.length / 10), uncounted: 0 });
  }
});

test("requests that get no count are estimated, and reach the cap too", async () => {
  const { baseUrl, requests } = await modelServer(() => BREAKAGES.hang);
  const agent = { model: "m", baseUrl, prices: { input: 1e4, output: 0 }, timeoutSeconds: 0.3 };
  const stop = await stopOf({ agent, probe: false, concurrency: 1, maxCost: 1 });
  expect(stop).toMatch(/\$0\.0000 spent \(and about \$\d/);
  expect(requests).toHaveLength(1);
});

test("cached tokens have their own prices", async () => {
  const details = { cached_tokens: 800, cache_write_tokens: 100 };
  const fields = { usage: { ...usage, prompt_tokens_details: details } };
  const { baseUrl } = await modelServer(() => completion({ content: "No." }, "stop", fields));
  const agent = { model: "m", baseUrl, prices: { input: 100, output: 500, cachedInput: 10 } };
  const result = await run({ agent, limit: 1, probe: false });
  expect(result.usage).toMatchObject({
    cachedTokens: 800,
    cost: (10_000 + 8_000 + 12_500 + 5_000) / 1e6,
  });
});

test("a server or an agent that names its costs needs no prices", async () => {
  const fields = { usage: { ...usage, cost: 0.5 } };
  const looping = completion({ tool_calls: [{ function: { name: "look" } }] }, "stop", fields);
  const { baseUrl } = await modelServer(() => looping);
  for (const agent of [{ model: "m", baseUrl }, baseUrl, () => looping.body]) {
    expect(shown(await stopOf({ agent, concurrency: 1, maxCost: 2 }))).toBe(2);
  }
});

test("a cap that could not be kept is refused before any episode", async () => {
  const { baseUrl, requests } = await modelServer(() => LOOP);
  const [agent, out] = [{ model: "m", baseUrl, prices }, join(freshFolder(), "run")];
  const judge = { model: "wise", baseUrl };
  await expect(run({ agent, judge, out, maxCost: 1 })).rejects.toThrow(/wise gives none.*price/);
  await expect(run({ agent: "idle", out, maxCost: 1 })).rejects.toBeInstanceOf(InputError);
  expect(requests).toHaveLength(2);
  expect(existsSync(out)).toBe(false);
});

test("a folder with no ledger starts from what its episodes cost", async () => {
  const { baseUrl } = await modelServer(steady);
  const [agent, out] = [{ model: "m", baseUrl, prices }, freshFolder()];
  const { usage: used } = await run({ agent, out, limit: 2 });
  rmSync(join(out, "spent.json"));
  await run({ agent, out, limit: 2 });
  const ledger = JSON.parse(readFileSync(join(out, "spent.json"), "utf8"));
  expect(ledger).toEqual({ format: 1, cost: expect.closeTo(used.cost ?? 0), uncounted: 0 });
});

test("a dry run's estimate is near what an able model then spends", async () => {
  const { baseUrl, requests } = await modelServer(({ body }) => {
    const usage = { prompt_tokens: Math.ceil(JSON.stringify(body).length / 4) };
    return completion(able.next(body.messages), "stop", { usage });
  });
  const { json } = await workspace(suite);
  const line = `eval --suite tasks.jsonl --runs 2 --model m --base-url ${baseUrl} --price 2,0`;
  const { estimate } = await json(`${line} --dry-run`);
  expect(requests).toHaveLength(0);
  const { spent } = await json(`${line} --out run`);
  expect(estimate.direct.cost / spent.cost).toBeCloseTo(1, 0.7);
  expect(estimate.looping.cost).toBeGreaterThan(5 * spent.cost);
});

test.each(["here", "on a worker"])("synthesis counts tries that failed, %s", async (place) => {
  const usage = { prompt_tokens: 100, completion_tokens: 0 };
  const { baseUrl, requests } = await modelServer(({ body }, at) =>
    completion({ content: kilnReply(body.messages) }, at % 2 ? "stop" : "error", { usage }),
  );
  const redis = place === "here" ? undefined : (await redisServer()).url;
  if (redis) startCli(`worker --redis ${redis}`);
  const model = { model: "m", baseUrl, prices: { input: 10_000, output: 0 } };
  const queries = join(freshFolder(), "queries.txt");
  writeFileSync(queries, "fire my bowls today\nany kiln free this week?\n");
  const options = { queries, model, redis, concurrency: 1, out: join(freshFolder(), "made") };
  for (const maxCost of [3, 5]) {
    const { spent, unfinished } = await synthesize({ ...options, maxCost });
    expect([spent?.cost, requests.length, unfinished?.cause]).toEqual([maxCost, maxCost, "budget"]);
  }
});
