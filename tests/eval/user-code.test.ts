import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startCli } from "../support/fleet.ts";
import { microTasks, workspace } from "../support/micro-suite.ts";
import { redisServer } from "../support/redis-server.ts";
import { ROOT } from "../support/run-cli.ts";

const tasks = await microTasks(2);

test.each([
  ["tasks generate --count 1 --seed 1 --out new.jsonl", 0],
  ["tasks verify tasks.jsonl", 0],
  ["tasks verify missing.jsonl", 2],
  ["refine run --out refined", 0],
])("%s ends although a domain holds a timer", async (line, code) => {
  const { cwd, path, json } = await workspace(tasks);
  const lockers = JSON.stringify(join(ROOT, "examples/lockers/domain.mjs"));
  writeFileSync(path("domain.mjs"), `export * from ${lockers}; setInterval(() => {}, 1000);`);
  if (line.startsWith("refine")) await json("eval --suite tasks.jsonl --agent replanner --out run");
  const ended = await startCli(`${line} --domain-module domain.mjs`, { cwd }).ended;
  expect(ended).toMatchObject({ code });
});

test("a kind of task from --domain-module runs on a worker, and has no certificate", async () => {
  const { cwd, path, json } = await workspace(tasks);
  const quiz = (answer: string) => {
    const domain = { name: "room", version: 1 };
    return JSON.stringify({ format: 1, kind: "quiz", id: answer, domain, query: "2 + 2?", answer });
  };
  writeFileSync(path("quiz.jsonl"), ["4", "5"].map(quiz).join("\n"));
  writeFileSync(path("agent.mjs"), 'export default () => "4";');
  const module = `--domain-module ${join(ROOT, "tests/support/quiz-kind.mjs")}`;
  const shared = `${module} --agent ./agent.mjs --redis ${(await redisServer()).url}`;
  startCli(`worker ${shared}`, { cwd });
  const result = await json(`eval --suite quiz.jsonl --runs 1 --out run ${shared}`);
  expect(result).toMatchObject({ passed: 1, failed: 1, judge: "quiz" });
  const verified = await startCli(`tasks verify quiz.jsonl ${module}`, { cwd }).ended;
  expect(verified).toMatchObject({ code: 2, stderr: expect.stringContaining("is a quiz task") });
});

const CARELESS_AGENT = `export default async () => {
  Promise.reject(new Error("no log for " + process.env.MY_KEY));
  Promise.reject(Object.create(null));
  setTimeout(() => { throw new Error("from a timer"); });
  await new Promise((resolve) => setTimeout(resolve, 20));
  return "Done.";
};`;

test.each(["in process", "on a worker"])("stray errors %s are one warning each", async (where) => {
  const { cwd, path } = await workspace(tasks);
  writeFileSync(path("agent.mjs"), CARELESS_AGENT);
  const options = { cwd, env: { MY_KEY: "sk-not-to-be-shown" } };
  const redis = where === "on a worker" ? ` --redis ${(await redisServer()).url}` : "";
  const worker = redis ? startCli(`worker --agent ./agent.mjs${redis}`, options) : undefined;
  const line = `eval --suite tasks.jsonl --agent ./agent.mjs --runs 2 --out run --json${redis}`;
  const run = await startCli(line, options).ended;
  expect([run.code, JSON.parse(run.stdout)]).toMatchObject([0, { episodes: 4, errored: 0 }]);

  const lines = (worker?.output ?? run).stderr.split("\n").filter((text) => /caught/.test(text));
  expect(lines.map((text) => (worker ? JSON.parse(text).msg : text).split("caught: ")[1])).toEqual([
    "no log for [secret:MY_KEY]",
    "[Object: null prototype] {}",
    "from a timer",
  ]);
});

test("view goes on serving once it has printed, until it is told to stop", async () => {
  const { cwd, json } = await workspace(tasks);
  await json("eval --suite tasks.jsonl --agent idle --out run");
  const view = startCli("view run --json", { cwd });
  await expect.poll(() => view.output.stdout, { timeout: 60_000 }).toContain("}");
  // Longer than a command that is done may linger.
  await new Promise((resolve) => setTimeout(resolve, 1500));
  expect((await fetch(JSON.parse(view.output.stdout).url)).status).toBe(200);
  view.child.kill("SIGTERM");
  expect((await view.ended).code).toBe(0);
});
