import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readEpisodes } from "@detour/rollout";
import { evaluate, runBreach, scoreRun } from "@detour/workflows";
import { generateText } from "ai";
import OpenAI from "openai";
import { afterEach, expect, test, vi } from "vitest";
import { modelServer } from "../support/model-server.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";
import { hasty, run, serve, shop } from "../support/shop-world.ts";

afterEach(() => vi.useRealTimers());

const once = async (agent) =>
  (await evaluate({ suite: "arena", limit: 1, runs: 1, agent })).rows[0];
const CRASHED = { outcome: "fail", reward: 0, stopReason: "crashed" };

test("an agent that throws when it is wrong keeps its score, however often it is run", async () => {
  const { world, out, folder } = shop();
  const agent = `let tries = 0;
    export default { async run({ call }) {
      const amount = tries++ % 2 ? 30 : 1;
      const [order_id] = Object.keys((await call("list_orders")).result);
      await call("refund", { order_id, amount });
      if (amount !== 30) throw new Error("Too many turns.");
      return "Refunded.";
    } };`;
  writeFileSync(join(folder, "flaky.mjs"), agent);
  const line = `eval --world ${world} --agent ./flaky.mjs --runs 6 --min-pass 0.95 --out ${out}`;
  for (const _ of [1, 2]) {
    const { code, stdout } = await runCli(line.split(" "), { cwd: folder });
    expect(code).toBe(3);
    expect(stdout).toMatch(/pass@1 50\.0%.*3 +refund\S+ +Too many turns\./s);
  }
});

test("a crash fails though the job was done, and still does when it is scored again", async () => {
  const agent = { run: (desk) => hasty.run(desk).then(() => Promise.reject("a bare string")) };
  expect((await run(shop(), agent)).rows).toMatchObject([{ ...CRASHED, error: "a bare string" }]);
  const out = freshFolder();
  const thrower = () => Promise.reject(new TypeError("x is not a function"));
  await evaluate({ limit: 4, runs: 1, agent: thrower, out });
  expect(await scoreRun(out)).toMatchObject({ failed: 4, changed: 0, stopReasons: { crashed: 4 } });
});

test.each([
  ["gives nothing", () => undefined],
  ["ends with no text", { run: () => ({}) }],
  ["exits with 1", { command: "exit 1" }],
  ["is killed", { command: "kill -s SEGV $$" }],
  ["says the words of an outage", () => Promise.reject(new Error("503 ECONNREFUSED"))],
])("an agent that %s has crashed", async (_, agent) => {
  expect(await once(agent)).toMatchObject(CRASHED);
});

test("a service's 500 is its crash, and it is not asked again", async () => {
  let asked = 0;
  const url = await serve(() => [500, { asked: ++asked }]);
  expect([await once(url), await once({ loopUrl: url })]).toMatchObject([CRASHED, CRASHED]);
  expect(asked).toBe(2);
  expect(await once({ loopUrl: await serve(() => [503, {}]) })).toMatchObject({ outcome: "error" });
});

test.each([
  [400, "fail"],
  [401, "error"],
  [429, "error"],
  [503, "error"],
  [undefined, "error"],
])("a model's status %s, thrown by real clients, gives %s", async (status, outcome) => {
  const { baseUrl: baseURL, close } = await modelServer(() => ({ status, body: { error: {} } }));
  if (status === undefined) close();
  const messages = [{ role: "user", content: "Hello." } as const];
  const openai = new OpenAI({ baseURL, apiKey: "none", maxRetries: 0 });
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const model = createOpenAICompatible({ name: "m", baseURL })("m");
  for (const agent of [
    () => openai.chat.completions.create({ model: "m", messages }),
    async () => (await generateText({ model, messages, maxRetries: 0 })).text,
  ]) {
    expect(await once(agent)).toMatchObject({ outcome });
  }
});

test.each(["exit 75", "no-such-program-here"])("the command `%s` is an error", async (command) => {
  expect(await once({ command })).toMatchObject({ outcome: "error" });
});

test("errors that were retried stay on record, and hold a gate open until then", async () => {
  const options = { ...shop(), runs: 2 };
  let [outages, unlucky] = [3, undefined];
  const agent = {
    async run(desk) {
      unlucky ??= desk.seed;
      if (desk.seed !== unlucky || outages === 1) return hasty.run(desk);
      throw Object.assign(new Error(`Down for ${--outages} more.`), { status: 503 });
    },
  };
  const first = await run(options, agent);
  expect(first).toMatchObject({ passAt1: 1, errored: 1 });
  expect(runBreach(first, { minPass: 0.9, maxErrors: 0.5 })?.gate).toBe("coverage");
  expect(runBreach(first, { minPass: 0.5, maxErrors: 0.5 })).toBeUndefined();
  await run(options, agent);
  expect(await run(options, agent)).toMatchObject({ passed: 2, errored: 0, retried: 1 });
  const retried = [];
  for await (const episode of readEpisodes(options.out)) retried.push(...(episode.retried ?? []));
  expect(retried).toEqual(["Down for 2 more.", "Down for 1 more."]);
});

test("an agent that falls silent fails after ten minutes, and one that keeps calling does not", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const minutes = (count) => vi.advanceTimersByTimeAsync(count * 60_000);
  const slow = {
    async run({ call }) {
      for (const _ of [1, 2]) await minutes(9).then(() => call("wait", { minutes: 1 }));
      return "Done.";
    },
  };
  expect(await once(slow)).toMatchObject({ stopReason: "answered" });
  let signal: AbortSignal | undefined;
  const hang = (view) => {
    signal = view.signal;
    setImmediate(() => minutes(10));
    return new Promise(() => {});
  };
  for (const agent of [hang, { run: hang }]) {
    expect(await once(agent)).toMatchObject({ ...CRASHED, error: expect.stringMatching(/hung/) });
    expect(signal?.aborted).toBe(true);
  }
});
