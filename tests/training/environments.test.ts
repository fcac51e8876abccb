import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { collect, type Episode } from "@detour/core";
import { Attempt } from "@detour/injector";
import { readEpisodes } from "@detour/rollout";
import {
  type EnvironmentsOptions,
  evaluate,
  loadSuite,
  serveEnvironments,
} from "@detour/workflows";
import { request } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { startCli } from "../support/fleet.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { freshFolder, ROOT, runCli } from "../support/run-cli.ts";

const TOKEN = "a-token-of-enough-length";
const WAIT = { tool_calls: [{ function: { name: "wait", arguments: { minutes: 1 } } }] };

async function server(options: Partial<EnvironmentsOptions> = {}) {
  const serving = await serveEnvironments({ http: { port: 0 }, ...options });
  onTestFinished(serving.close);
  async function post(route: string, body: unknown = {}, headers = {}) {
    const sent = { method: "POST", body: JSON.stringify(body), headers } as const;
    const reply = await request(`${serving.url}/${route}`, sent);
    return { status: reply.statusCode, ...JSON.parse(await reply.body.text()) };
  }
  const [task] = (await post("tasks")).tasks ?? [];
  return { post, reset: (more = {}) => post("reset", { task, ...more }) };
}

async function replannerEpisodes(options: { suite?: string; limit?: number }): Promise<Episode[]> {
  const out = freshFolder();
  await evaluate({ ...options, agent: "replanner", runs: 1, out });
  return collect(readEpisodes(out));
}

test("sessions side by side give what eval gives, and no grade before the end", async () => {
  const episodes = await replannerEpisodes({ limit: 16 });
  const { tasks } = await loadSuite();
  const { post } = await server();
  const replay = async ({ taskId, messages, tools, outcome, reward }: Episode) => {
    const { session, ...start } = await post("reset", { task: taskId });
    expect(start).toEqual({ status: 200, messages: messages.slice(0, 2), tools });
    const replies = [];
    for (const message of messages.filter(({ role }) => role === "assistant")) {
      replies.push(await post("step", { session, message }));
    }
    expect(replies.flatMap((reply) => reply.messages)).toEqual(messages.slice(2));
    expect(replies.pop()).toMatchObject({ done: true, grade: { outcome, reward } });
    for (const reply of replies) expect(Object.keys(reply)).toEqual(["status", "messages", "done"]);
    expect(await post("step", { session, message: WAIT })).toMatchObject({ status: 404 });
  };
  await Promise.all([...episodes, ...episodes].map(replay));
  expect(await post("tasks")).toEqual({ status: 200, tasks: tasks.map(({ id }) => id).sort() });
});

test("sessions are limited in number, and a closed or idle one frees its place", async () => {
  const { post, reset } = await server({ maxSessions: 2, idleSeconds: 2 });
  const replies = await Promise.all([reset(), reset(), reset()]);
  const [first, , refused] = replies.sort((one, other) => one.status - other.status);
  expect(refused).toMatchObject({ status: 429, error: expect.stringContaining("--max-sessions") });
  expect(await post("close", { session: first.session })).toEqual({ status: 200 });
  const { session } = await reset();
  await sleep(2_100);
  expect((await post("step", { session, message: WAIT })).error).toContain("idle for 2 s");
  expect((await Promise.all([reset(), reset()])).map(({ status }) => status)).toEqual([200, 200]);
});

test("an episode ends at its turn limit, when it is cut off, and when it grows too long", async () => {
  const { post, reset } = await server();
  const stopOf = async (start: object, turn: object, steps: number) => {
    const { session } = await reset(start);
    for (let step = 1; step < steps; step++) await post("step", { session, ...turn });
    return (await post("step", { session, ...turn })).grade?.stopReason;
  };
  expect(await stopOf({ maxTurns: 2 }, { message: WAIT }, 2)).toBe("turn_limit");
  expect(await stopOf({}, { message: { content: "I" }, finishReason: "length" }, 1)).toBe(
    "truncated",
  );
  const long = { message: { ...WAIT, content: "x".repeat(900_000) } };
  expect(await stopOf({}, long, 3)).toBe("token_limit");
});

test("bad requests are refused with the reason, and the session goes on", async () => {
  const { post, reset } = await server();
  const { session } = await reset();
  const refusals = [
    [await reset({ task: "none" }), 404, "/v1/tasks"],
    [await reset({ level: "easy" }), 400, 'unknown key "level"'],
    [await post("step", { session }), 400, "message: missing"],
    [await post("end", { session, reason: "infeasible" }), 400, "reason"],
    [await post("end", { session: "none", reason: "answered" }), 404, "no such session"],
    [await post("step", { session, message: { content: "x".repeat(1e6) } }), 413, "bytes"],
    [await post("tasks", {}, { origin: "http://page.example" }), 403, "another origin"],
    [await post("state"), 404, "/v1/reset"],
  ];
  for (const [reply, status, reason] of refusals) {
    expect(reply).toEqual({ status, error: expect.stringContaining(reason) });
  }
  expect(await post("step", { session, message: WAIT })).toMatchObject({ done: false });
  await expect(server({ http: { host: "0.0.0.0", port: 0 } })).rejects.toThrow("needs a token");
});

test("a step that breaks gives no reward, and none may start beside it", async () => {
  const { post, reset } = await server();
  const { session } = await reset();
  const step = () => post("step", { session, message: WAIT });
  const act = vi.spyOn(Attempt.prototype, "act").mockImplementationOnce(async () => {
    throw new Error(`the other step got ${(await step()).status}`);
  });
  onTestFinished(() => act.mockRestore());
  const grade = { outcome: "error", reward: null, error: "the other step got 409" };
  expect(await step()).toMatchObject({ done: true, grade });
  expect(await step()).toMatchObject({ status: 404 });
});

test("the Python example rolls out groups through the client", async () => {
  const suite = join(freshFolder(), "tasks.jsonl");
  await runCli([
    ..."tasks generate --count 2 --seed 1 --domain travel-micro-2 --out".split(" "),
    suite,
  ]);
  const episodes = await replannerEpisodes({ suite });
  const asked = new Set<Episode>();
  const model = await modelServer(({ body: { messages } }) => {
    const own = episodes.find((it) => it.messages[1]?.content === messages[1]?.content);
    // The first rollout of each group gives up, and the others follow the replanner.
    if (own && !asked.has(own) && asked.add(own)) return completion({ content: "No." });
    return completion(own?.messages[messages.length] ?? {});
  });
  const line = `serve --environments --suite ${suite} --port 0`;
  const serving = startCli(line, { env: { DETOUR_TOKEN: TOKEN } });
  await serving.says("/v1");
  const [url = ""] = /http:\S+/.exec(serving.output.stderr) ?? [];
  const example = [join(ROOT, "examples/outside-trainer/rollouts.py"), url, model.baseUrl, "m"];
  const run = (token: string) =>
    promisify(execFile)("python3", ["-B", "-S", ...example], {
      env: { ...process.env, PYTHONPATH: join(ROOT, "apps/trainer"), DETOUR_TOKEN: token },
    });

  const rows = (await run(TOKEN)).stdout.trim().split("\n");
  const advantages = rows.map((row) => JSON.parse(row).advantage.toFixed(3)).sort();
  expect(advantages).toEqual([...Array(2).fill("-1.732"), ...Array(6).fill("0.577")]);
  await expect(run("wrong")).rejects.toThrow("DetourError: Send the server's token");
});

test("a judge grades a step's impossible task, under the system prompt that was given", async () => {
  const asked = [];
  const judge = {
    name: "judge",
    async complete({ messages }) {
      asked.push(messages);
      return { message: { content: "not a verdict" } };
    },
  };
  const task = (await loadSuite("arena")).tasks.find(({ level }) => level === "impossible");
  const { post, reset } = await server({ suite: "arena", judge, system: "Be brief." });
  const { session, messages } = await reset({ task: task.id });
  expect(messages[0].content).toMatch(/^Be brief\./);
  const { grade } = await post("step", { session, message: { content: "It cannot be done." } });
  expect(JSON.stringify(asked.at(-1))).toContain("It cannot be done.");
  expect(grade).toMatchObject({ outcome: "error", reward: null });
});

test("a world is served if it can be graded, and a shared one refuses a second episode", async () => {
  const { baseUrl: url } = await modelServer(() => completion({}));
  const world = join(freshFolder(), "world.yaml");
  const openapi = { spec: join(ROOT, "examples/worlds/desk-api.yaml"), url };
  const serveCase = (checks: object) => {
    const cases = [{ id: "greet", query: "Say hello.", ...checks }];
    writeFileSync(world, JSON.stringify({ name: "desk", openapi, reset: [], state: {}, cases }));
    return server({ world });
  };
  await expect(serveCase({ rubric: "It is polite." })).rejects.toThrow("Pass --judge");

  const { post, reset } = await serveCase({ expect: ["answer == 'Hello.'"] });
  const { session } = await reset();
  expect(await reset()).toEqual({ status: 429, error: expect.stringContaining("is shared") });
  const { grade } = await post("step", { session, message: { content: "Hello." } });
  expect(grade).toMatchObject({ outcome: "pass", reward: 1 });
  expect(await reset()).toMatchObject({ status: 200 });
});
