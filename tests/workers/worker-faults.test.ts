import { appendFileSync, closeSync, existsSync, openSync, readSync, rmSync } from "node:fs";
import { createRandom } from "@detour/core";
import { expect, test, vi } from "vitest";
import { startCli, storedLines } from "../support/fleet.ts";
import { microTasks, workspace } from "../support/micro-suite.ts";
import { kill, redisServer } from "../support/redis-server.ts";
import { IS_SWEEP } from "../support/sweep.ts";

// FAULT_SEED gives another order of faults.
const { FAULT_EPISODES = IS_SWEEP ? "2000" : "500", FAULT_SEED = "0" } = process.env;
const TASKS = 20;
const runs = Math.ceil(Number(FAULT_EPISODES) / TASKS);
const total = runs * TASKS;
const timeout = 180_000 + total * 100;

/** It slows down on request, so that each fault finds episodes under way. Its seed decides all. */
const AGENT = `
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
export default async ({ messages, tools, seed }) => {
  if (existsSync(process.env.SLOW_FILE ?? "")) await setTimeout(300);
  if (messages.length > 4) return "Done.";
  const { name } = tools[(seed + messages.length) % tools.length].function;
  return { tool_calls: [{ id: "call" + messages.length, function: { name, arguments: "{}" } }] };
};`;

/** Gives the ids in a growing file, and reads each whole line once. */
function followIds(path: string): () => Set<string> {
  const ids = new Set<string>();
  const block = Buffer.alloc(1 << 25);
  let position = 0;
  return () => {
    if (!existsSync(path)) return ids;
    const file = openSync(path, "r");
    const fresh = block.subarray(0, readSync(file, block, { position }));
    closeSync(file);
    const whole = fresh.subarray(0, fresh.lastIndexOf("\n") + 1);
    position += whole.length;
    for (const line of whole.toString().split("\n").slice(0, -1)) ids.add(JSON.parse(line).id);
    return ids;
  };
}

test("whatever dies, each episode is stored once, as in a calm run", { timeout }, async () => {
  const random = createRandom("worker faults", FAULT_SEED);
  const redis = await redisServer();
  const { cwd, json, path } = await workspace(await microTasks(TASKS));
  appendFileSync(path("agent.mjs"), AGENT);
  const line = `eval --suite tasks.jsonl --agent ./agent.mjs --runs ${runs} --concurrency 24`;
  const calm = await json(`${line} --out calm`);
  expect(calm).toMatchObject({ episodes: total, errored: 0 });

  const flags = `--agent ${path("agent.mjs")} --concurrency 6 --lock-seconds 2 --log-level debug`;
  const startWorker = () =>
    startCli(`worker --redis ${redis.url} ${flags}`, { env: { SLOW_FILE: path("slow") } });
  const startRun = () => startCli(`${line} --redis ${redis.url} --out rough --json`, { cwd });
  const workers = [startWorker(), startWorker(), startWorker()];
  await Promise.all(workers.map((worker) => worker.says("listening")));
  let run = startRun();

  const waitFor = (check: () => void) => vi.waitFor(check, { timeout, interval: 50 });
  const storedIds = followIds(path("rough/episodes.jsonl"));
  const stored = () => storedIds().size;
  async function takeBusyWorker() {
    const [worker = startWorker()] = workers.splice(workers.indexOf(random.pick(workers)), 1);
    const { output } = worker;
    const before = output.stderr.length;
    await waitFor(() => expect(output.stderr.slice(before)).toContain("episode started"));
    return worker;
  }
  async function killWorker() {
    await kill((await takeBusyWorker()).child);
    workers.push(startWorker());
  }
  const faults = {
    "kill a worker": killWorker,
    "kill another worker": killWorker,
    async "freeze a worker past its lock"() {
      const worker = await takeBusyWorker();
      worker.child.kill("SIGSTOP");
      const episodes = [...worker.output.stderr.matchAll(/"episode":"([^"]+)"/g)];
      // It wakes only once others have done every episode that it holds.
      await waitFor(() => {
        const ids = storedIds();
        expect(episodes.filter(([, id = ""]) => !ids.has(id)).length).toBe(0);
      });
      worker.child.kill("SIGCONT");
      workers.push(worker);
    },
    async "kill the coordinator in mid-line"() {
      await kill(run.child);
      appendFileSync(path("rough/episodes.jsonl"), '{"format":1,"id":"to');
      run = startRun();
    },
    "restart Redis empty": redis.restartEmpty,
  };

  const plan = random.shuffle(Object.entries(faults));
  let step = 0;
  for (const [name, fault] of plan) {
    // Each fault waits for some progress since the last one.
    const mark = Math.max(stored() + 5, (total * step++) / (plan.length + 2));
    await waitFor(() => expect(stored()).toBeGreaterThanOrEqual(Math.min(mark, total)));
    // The episodes slow down meanwhile, so that the run outlasts its faults on any machine.
    appendFileSync(path("slow"), "");
    await Promise.all(workers.map((worker) => worker.says("listening")));
    await fault();
    expect(stored(), `the run ended before: ${name}`).toBeLessThan(total);
    rmSync(path("slow"));
  }

  const { code, stdout, stderr } = await run.ended;
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual(calm);
  const [rough, expected] = [storedLines(path("rough")), storedLines(path("calm"))];
  expect(rough.length).toBe(total);
  expect(rough.find((row, at) => row !== expected[at])).toBeUndefined();
});
