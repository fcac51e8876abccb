import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { startCli, storedLines, until } from "../support/fleet.ts";
import { ableModel, microTasks, workspace } from "../support/micro-suite.ts";
import { modelServer } from "../support/model-server.ts";
import { redisServer } from "../support/redis-server.ts";

const tasks = await microTasks(6);
const model = await ableModel(tasks);
const EVAL = "eval --suite tasks.jsonl --out run";

test.each(["in process", "on Redis"])(
  "Ctrl-C %s stores the episodes under way, and the same command does only the rest",
  async (where) => {
    const { cwd, path } = await workspace(tasks);
    let isHeld = true;
    const { baseUrl, requests } = await modelServer(async (request) => {
      while (isHeld) await sleep(20);
      return model.serve(request);
    });
    let line = `${EVAL} --runs 1 --model m --base-url ${baseUrl} --no-probe --concurrency 2`;
    if (where === "on Redis") {
      const { url } = await redisServer();
      startCli(`worker --redis ${url}`);
      line += ` --redis ${url}`;
    }
    const first = startCli(line, { cwd, isGroup: true });
    await until(() => expect(requests).toHaveLength(2));
    first.pressCtrlC();
    await first.says("Finishing the work under way");
    isHeld = false;
    const stopped = { code: 1, stderr: expect.stringContaining("to resume") };
    expect(await first.ended).toMatchObject(stopped);
    expect(storedLines(path("run"))).toHaveLength(2);

    expect((await startCli(line, { cwd }).ended).code).toBe(0);
    expect(requests.filter(({ body }) => body.messages.length === 2)).toHaveLength(tasks.length);
  },
);

test("Ctrl-C is heard between episodes that wait for nothing", async () => {
  const { cwd, path } = await workspace(tasks);
  const run = startCli(`${EVAL} --agent replanner --runs 100000`, { cwd, isGroup: true });
  await until(() => expect(storedLines(path("run"))).not.toEqual([]));
  run.pressCtrlC();
  expect((await run.ended).code).toBe(1);
  expect(existsSync(path("run/summary.json"))).toBe(false);
});

test("pressing Ctrl-C again ends an agent that never yields", async () => {
  const { cwd, path } = await workspace(tasks);
  // It gives the process that guards it time to start.
  const agent = `import { setTimeout } from "node:timers/promises";
    export default async () => { await setTimeout(1500); console.error("spinning"); for (;;); };`;
  writeFileSync(path("agent.mjs"), agent);
  const run = startCli(`${EVAL} --agent ./agent.mjs`, { cwd, isGroup: true });
  await run.says("spinning");
  await until(() => {
    expect(run.child.signalCode ?? run.pressCtrlC()).toBe("SIGKILL");
  });
});
