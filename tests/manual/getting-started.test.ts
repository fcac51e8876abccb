import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readTrainingConfig } from "detour/workflows";
import { describe, expect, it } from "vitest";
import { ableModel, microTasks, workspace } from "../support/micro-suite.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { redisServer } from "../support/redis-server.ts";
import { runCli } from "../support/run-cli.ts";

const tasks = await microTasks(3);
const statusesOf = ({ checks }) =>
  Object.fromEntries(checks.map(({ name, status }) => [name, status]));

describe("detour init", () => {
  it("writes an agent that passes with an able model, and a config that checks out", async () => {
    const { detour, json, path } = await workspace(tasks);
    expect(await json("init app")).toEqual({
      written: ["app/detour.yaml", "app/agent.mjs"],
      kept: [],
    });
    const { baseUrl } = await modelServer((await ableModel(tasks)).serve);
    const env = { AGENT_MODEL: "able", OPENAI_BASE_URL: baseUrl };
    const { stdout } = await detour(
      "eval --agent ./app/agent.mjs --suite tasks.jsonl --runs 1 --out run --json",
      env,
    );
    expect(JSON.parse(stdout)).toMatchObject({ passed: 3 });

    expect(await readTrainingConfig(path("app/detour.yaml"))).toMatchObject({
      teacher: "auto",
    });
    const [, schema] = /\$schema=(.*)/.exec(readFileSync(path("app/detour.yaml"), "utf8"));
    expect(existsSync(resolve(path("app"), schema))).toBe(true);
  });

  it("keeps a file that is there", async () => {
    const { cwd, json } = await workspace(tasks);
    writeFileSync(join(cwd, "agent.mjs"), "mine");
    expect(await json("init")).toEqual({ written: ["detour.yaml"], kept: ["agent.mjs"] });
    expect(readFileSync(join(cwd, "agent.mjs"), "utf8")).toBe("mine");
  });
});

describe("detour doctor", () => {
  const doctor = async (flags: string, env = {}) => {
    const { code, stdout } = await runCli(
      ["doctor", "--json", ...flags.split(" ").filter(Boolean)],
      { env },
    );
    return { code, ...JSON.parse(stdout) };
  };

  it("passes a real Python, a real Redis and a model that calls the tool", async () => {
    const { baseUrl, requests } = await modelServer((await ableModel([tasks[0]])).serve);
    const found = await doctor(
      `--redis ${(await redisServer()).url} --model m --base-url ${baseUrl}`,
    );
    expect([found.code, statusesOf(found)]).toEqual([
      0,
      { node: "ok", python: "ok", redis: "ok", model: "ok" },
    ]);
    expect(requests[0].body.tools).toHaveLength(1);
  });

  it("names each thing that is wrong, and exits with 1", async () => {
    const { baseUrl } = await modelServer(() => completion({ content: "It is noon." }));
    const { url } = await redisServer([
      "--maxmemory",
      "100mb",
      "--maxmemory-policy",
      "allkeys-lru",
    ]);
    const found = await doctor(`--redis ${url} --model m --base-url ${baseUrl}`, {
      DETOUR_PYTHON: process.execPath,
    });
    expect(found.code).toBe(1);
    expect(found.checks.map(({ detail }) => detail).join("\n")).toMatch(
      /DETOUR_PYTHON is.*evicts keys.*made no tool call/s,
    );
  });

  it("contacts nothing that it was not given", async () => {
    expect(statusesOf(await doctor(""))).toMatchObject({ redis: "skipped", model: "skipped" });
  });
});

it("gives every command an example in its help", async () => {
  const { stdout } = await runCli(["--help"]);
  const commands = [...stdout.split("Commands:")[1].matchAll(/^ {2}([a-z]+) /gm)]
    .map(([, name]) => name)
    .filter((name) => name !== "help" && name !== "detour");
  expect(commands.length).toBeGreaterThan(15);
  for (const name of commands) {
    expect((await runCli([name, "--help"])).stdout, name).toMatch(/Examples?:\n.*detour /);
  }
});
