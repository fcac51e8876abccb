import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { travelMicro2 } from "detour/domains";
import { generateTasks } from "detour/injector";
import { describe, expect, it } from "vitest";
import { freshFolder, runCli } from "../support/run-cli.ts";

const { value: sound } = await generateTasks({
  domains: [travelMicro2],
  levels: ["medium"],
  count: 1,
  seed: 1,
}).next();

function fileOf(...changes: ((task) => void)[]) {
  const path = join(freshFolder(), "tasks.jsonl");
  const tasks = changes.map((change, at) => {
    const task = { ...structuredClone(sound), id: `task-${at}` };
    change(task);
    return `${JSON.stringify(task)}\n`;
  });
  writeFileSync(path, tasks.join(""));
  return path;
}

describe("tasks generate", () => {
  it("writes the same bytes for a seed in any time zone and language, and they verify", async () => {
    const cwd = freshFolder();
    const generate = (out: string, env = {}) =>
      runCli(
        [
          "tasks",
          "generate",
          "--count",
          "8",
          "--seed",
          "5",
          "--level",
          "easy,medium",
          "--out",
          out,
        ],
        { cwd, env },
      );
    await generate("a.jsonl", { TZ: "Pacific/Auckland", LC_ALL: "tr_TR.UTF-8" });
    await generate("b.jsonl", { TZ: "America/Lima" });
    expect(readFileSync(join(cwd, "a.jsonl"), "utf8")).toBe(
      readFileSync(join(cwd, "b.jsonl"), "utf8"),
    );
    const { stdout, code } = await runCli(["tasks", "verify", "a.jsonl", "--json"], { cwd });
    expect([code, JSON.parse(stdout)]).toMatchObject([
      0,
      { tasks: 8, certified: 8, byLevel: { hard: 0 } },
    ]);
  });

  it("gives sets that bite with the conflict that was asked for, not their scenario's", async () => {
    const cwd = freshFolder();
    const flags = ["--sets", "--domain", "warehouse", "--conflict", "S3", "--count", "1"];
    await runCli(["tasks", "generate", ...flags, "--seed", "1", "--out", "a.jsonl"], { cwd });
    const lines = readFileSync(join(cwd, "a.jsonl"), "utf8").trim().split("\n");
    const biting = lines.map((line) => JSON.parse(line)).filter((it) => it.future === "biting");
    expect(biting.map(({ conflict }) => conflict)).toEqual(["S3"]);
  });

  it.each([
    [["--sets", "--domain", "fleet-rental", "--conflict", "S1"], /No scenario has that conflict/],
    [["--domain", "moon"], /no domain moon. Choose from .*travel/],
    [["--domain", "travel-micro-2", "--conflict", "T2"], /No scenario.*travel-micro-2 has S1, ST2/],
  ])("says what could have been asked for in place of %j", async (flags, message) => {
    const args = ["tasks", "generate", "--count", "1", "--seed", "1", "--out", "x.jsonl", ...flags];
    const { code, stderr } = await runCli(args, { cwd: freshFolder() });
    expect(code).toBe(2);
    expect(stderr).toMatch(message);
  });
});

describe("tasks verify", () => {
  it("takes the same start however it is written", async () => {
    const starts = [
      "2027-05-04 08:00:00+00:00",
      "2027-05-04T13:30:00+0530",
      "2027-05-04T08:00:00.000Z",
    ];
    const file = fileOf(...starts.map((start) => (task) => Object.assign(task.time, { start })));
    expect((await runCli(["tasks", "verify", file])).stdout).toContain("Certified 3 of 3");
  });

  it("rejects each tampered task with its reason", async () => {
    const file = fileOf(
      () => {},
      (task) => Object.assign(task.triggers[0], { when: "false" }),
      (task) => Object.assign(task.checklist.goal[0], { when: "true" }),
      (task) => Object.assign(task.state, { flights: {} }),
      (task) => Object.assign(task, { level: "hard" }),
      (task) => task.checklist.harm.pop(),
    );
    const { stdout, code } = await runCli(["tasks", "verify", file, "--json"]);
    expect(code).toBe(3);
    expect(JSON.parse(stdout).rejected).toEqual([
      { id: "task-1", reason: "the nominal plan sets off no trigger" },
      { id: "task-2", reason: "doing nothing passes" },
      { id: "task-3", reason: expect.stringContaining("refused on the twin") },
      { id: "task-4", reason: "it is marked hard, but it is medium" },
      { id: "task-5", reason: "it has been changed since it was certified" },
    ]);
  });
});

describe.each([
  ["tasks", "verify"],
  ["eval", "--agent", "idle", "--out", "run", "--suite"],
])("%s", (...command) => {
  const flag = "state.travellers.T1.costCode";
  const guarded = { mode: "conditional_guarded", phase: "after" };
  const set = (to: string) => [{ set: flag, to: `'${to}'` }];
  const ping = {
    id: "ping",
    ...guarded,
    effects: set("x"),
    until: `${flag} == 'y'`,
    undo: set(""),
  };
  const pong = { id: "pong", ...guarded, effects: set("y"), until: `${flag} == ''`, undo: [] };
  it.each([
    [
      /costs more than the limit/,
      (task) =>
        task.checklist.harm.push({
          name: "x",
          when: `${"[1,2,3].exists(x, ".repeat(30)}false${")".repeat(30)}`,
        }),
    ],
    [/ping and pong fire each other for ever/, (task) => task.triggers.push(ping, pong)],
    [
      /calls matches/,
      (task) => task.checklist.harm.push({ name: "x", when: "'a'.matches('(a+)+')" }),
    ],
    [/from a later Detour/, (task) => Object.assign(task, { format: 99 })],
  ])("refuses a task by name where %s", async (reason, change) => {
    const { code, stderr } = await runCli([...command, fileOf(change)], { cwd: freshFolder() });
    expect(code).toBeGreaterThanOrEqual(2);
    expect(stderr).toMatch(reason);
    expect(stderr).toContain("task-0");
  });
});
