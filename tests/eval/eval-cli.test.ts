import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeJsonl } from "@detour/core";
import { playCall, playSay, showPlay, startPlay } from "@detour/workflows";
import { evaluate } from "detour";
import { expect, test } from "vitest";
import { microTasks, workspace } from "../support/micro-suite.ts";
import { CLI } from "../support/run-cli.ts";

const tasks = await microTasks();
const EVAL = "eval --suite tasks.jsonl";

test("a run folder holds the summary in four forms, and score gives the same", async () => {
  const { json, path } = await workspace(tasks);
  const summary = await json(`${EVAL} --agent stale --out run`);
  expect(summary).toMatchObject({ episodes: 36, passed: 0, failed: 36, errored: 0, runs: 3 });
  expect(Object.keys(summary.passHatK)).toEqual(["1", "2", "3"]);
  const read = (name: string) => readFileSync(path("run", name), "utf8");
  expect(JSON.parse(read("summary.json"))).toEqual(summary);
  expect(read("summary.md")).toContain("| travel-micro-2 | 12 |");
  expect(read("junit.xml").match(/<failure /g)).toHaveLength(36);
  expect(read("episodes.csv").match(/,dynamic,\d,fail,/g)).toHaveLength(36);
  expect(await json("score run")).toEqual({ ...summary, changed: 0 });
});

test("score takes mended checks from a later suite, and leaves the run as it was", async () => {
  const { json, detour, path } = await workspace(tasks);
  await evaluate({ suite: tasks, agent: "idle", runs: 1, out: path("run") });
  const before = readFileSync(path("run/episodes.jsonl"), "utf8");
  const goal = [{ name: "Anything", when: "true" }];
  const lax = tasks.map((task) => ({ ...task, checklist: { ...task.checklist, goal } }));
  await writeJsonl(path("lax.jsonl"), lax);
  const passed = tasks.filter(({ level }) => level !== "impossible").length;
  expect(await json("score run --suite lax.jsonl --out new")).toMatchObject({ changed: passed });
  expect(JSON.parse(readFileSync(path("new/summary.json"), "utf8"))).toMatchObject({ passed });
  expect(readFileSync(path("run/episodes.jsonl"), "utf8")).toBe(before);
  expect(await detour("compare run new")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("different suites"),
  });
});

test("the gates exit with 3, and compare lists the tasks that flipped", async () => {
  const { detour, json, path } = await workspace(tasks);
  await evaluate({ suite: tasks, agent: "replanner", out: path("good") });
  expect((await detour(`${EVAL} --agent stale --min-pass 0.1 --out bad`)).code).toBe(3);
  const { code, stdout } = await detour("compare good bad --max-drop 0.05");
  expect(code).toBe(3);
  expect(stdout).toMatch(/smallest drop[\s\S]*12 tasks worse/);
  expect(stdout).toContain(tasks[0]?.id);
  expect((await detour("compare bad good --max-drop 0")).code).toBe(0);
  const { runs } = await json("table good bad");
  expect(runs).toMatchObject([{ agent: "replanner", overall: 1 }, { overall: 0 }]);
});

test("a head whose episodes mostly broke off does not get through the gate", async () => {
  const { detour, path } = await workspace(tasks);
  await evaluate({ suite: tasks, agent: "idle", out: path("base") });
  await evaluate({
    suite: tasks,
    agent: ({ messages }) =>
      messages[1]?.content === tasks[0]?.query
        ? "Hi."
        : Promise.reject(Object.assign(new Error("Service unavailable"), { status: 503 })),
    out: path("head"),
  });
  expect((await detour("compare base head --max-drop 0.05")).code).toBe(1);
});

test("a resume is refused once a file that the agent imports, or the prompt, has changed", async () => {
  const { detour, path } = await workspace(tasks);
  writeFileSync(
    path("agent.mjs"),
    'import { words } from "./words.mjs"; export default () => words;',
  );
  writeFileSync(path("words.mjs"), 'export const words = "Hello.";');
  writeFileSync(path("prompt.txt"), "\uFEFFBe brief.\r\n");
  const line = `${EVAL} --agent agent.mjs --system prompt.txt --limit 2 --out run`;
  expect((await detour(line)).code).toBe(0);
  const [first = ""] = readFileSync(path("run/episodes.jsonl"), "utf8").split("\n");
  expect(JSON.parse(first).messages).toMatchObject([
    { content: "Be brief.\n\nYou may send 50 messages at most." },
    {},
    { content: "Hello." },
  ]);

  writeFileSync(path("words.mjs"), 'export const words = "Goodbye.";');
  writeFileSync(path("prompt.txt"), "Be kind.");
  const { code, stderr } = await detour(line);
  expect(code).toBe(2);
  expect(stderr).toMatch(/agent\.source was.*system was "Be brief."/);
});

test("a module that logs, holds a timer and leaks its key spoils neither output nor folder", async () => {
  const { detour, path } = await workspace(tasks);
  const source = `setInterval(() => {}, 1000);
    export default () => { console.log("Thinking"); throw new Error(process.env.MY_KEY); };`;
  writeFileSync(path("agent.mjs"), source);
  const env = { MY_KEY: "sk-not-to-be-stored" };
  const { code, stdout } = await detour(
    `${EVAL} --agent agent.mjs --limit 1 --out run --json`,
    env,
  );
  expect([code, JSON.parse(stdout).stopReasons]).toEqual([0, { crashed: 3 }]);
  expect(readFileSync(path("run/episodes.jsonl"), "utf8")).toContain("[secret:MY_KEY]");
});

test("a dry run lists the filtered work and writes nothing", async () => {
  const { json, path } = await workspace(tasks);
  const ids = tasks.filter(({ level }) => level === "impossible").map(({ id }) => id);
  const planned = await json(`${EVAL} --agent idle --level impossible --dry-run --out run`);
  expect(planned).toMatchObject({ taskIds: ids, episodes: ids.length * 3 });
  expect(existsSync(path("run"))).toBe(false);
});

test("seen and unseen families are scored apart", async () => {
  const { json, path } = await workspace(tasks);
  const seen = tasks.filter(({ family }) => family === tasks[0]?.family);
  await writeJsonl(path("train.jsonl"), seen.slice(0, 1));
  const { byExposure } = await json(`${EVAL} --agent idle --trained-on train.jsonl --out run`);
  expect(byExposure.family).toMatchObject({
    seen: { tasks: seen.length },
    unseen: { tasks: 12 - seen.length },
  });
  expect(Object.keys(byExposure.domain)).toEqual(["seen"]);
});

test("a task can be played call by call, from a folder that gives nothing away", async () => {
  const { detour, json, path } = await workspace(tasks);
  const task = tasks.find(({ level }) => level === "impossible");
  const calls: { tool: string; args: object }[] = [];
  const results: unknown[] = [];
  await evaluate({
    suite: tasks,
    only: { ids: [task?.id ?? ""] },
    agent: "replanner",
    runs: 1,
    onEpisode({ events, messages }) {
      calls.push(...events.filter((event) => event.type === "call"));
      results.push(...messages.filter(({ role }) => role === "tool"));
    },
  });
  const shown = [(await detour(`play start ${task?.id} --suite tasks.jsonl --out me`)).stdout];
  expect(shown[0]).toContain(task?.query);
  for (const [at, { tool, args }] of calls.slice(0, -1).entries()) {
    const view = await playCall(path("me"), tool, JSON.stringify(args));
    expect(view).toEqual({ messages: [results[at]], turns: at + 1, over: false });
  }
  shown.push(...readdirSync(path("me")).map((name) => readFileSync(path("me", name), "utf8")));
  const secrets = [
    "impossible",
    `"${task?.conflict}"`,
    task?.family,
    task?.checklist.goal[0]?.name,
  ];
  for (const secret of secrets) expect(shown.join()).not.toContain(secret);

  const last = await json('play call me report_infeasible {"reason":"None."}');
  expect(last).toMatchObject({ over: true, grade: { outcome: "pass" } });
  expect((await detour("play say me Hello")).code).toBe(2);
  expect(await json("play collect me --out run")).toMatchObject({ passed: 1, episodes: 1 });
});

test("thoughts in a player's words are set apart", async () => {
  const { path } = await workspace(tasks);
  await startPlay(tasks[0]?.id ?? "", { suite: path("tasks.jsonl"), out: path("me") });
  await playSay(path("me"), "<think>PLAN-7</think>Done.");
  const { messages } = await showPlay(path("me"));
  expect(messages[2]).toMatchObject({ content: "Done.", reasoning_content: "PLAN-7" });
});

test("a failed gate keeps its exit code when nobody reads the output", async () => {
  const { cwd } = await workspace(tasks);
  const args = `${EVAL} --agent idle --runs 1 --min-pass 0.5 --out run`.split(" ");
  const child = spawn(process.execPath, [CLI, ...args], { cwd });
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([3, null]);
});
