import { join } from "node:path";
import { createRandom, FUTURES } from "@detour/core";
import { compareRows, summarizeRows } from "@detour/evaluator";
import { expect, test } from "vitest";
import { freshFolder, runCli } from "../support/run-cli.ts";

test("the default suite is of sets, and an agent that passes none passes no gate", async () => {
  const cwd = freshFolder();
  const detour = (line) => runCli(line.split(" "), { cwd });
  const ran = await detour("eval --agent trusting --limit 40 --runs 4 --min-pass 0.5 --out a");
  expect(ran.stdout).toMatch(/^trusting on arena-3 .*\n\nsets 0\.0%.*\npass@1 [56]\d/);
  expect(ran).toMatchObject({ code: 3, stderr: expect.stringContaining("none of 10 sets") });
  expect((await detour("score a --min-sets 0")).code).toBe(3);
  const compared = await detour(`compare a ${join(cwd, "a")} --max-drop 0.5`);
  expect(compared).toMatchObject({ code: 3, stdout: expect.stringContaining("over 10 sets") });
});

const tasks = Array.from({ length: 30 }, (_, set) =>
  FUTURES.map((future) => ({ id: `${set}-${future}`, set: String(set), future })),
).flat();

const rowsOf = (passes) =>
  tasks.map((task) => ({
    id: task.id,
    taskId: task.id,
    trial: 0,
    variant: "dynamic",
    outcome: passes(task) ? "pass" : "fail",
    stopReason: "answered",
  }));

test("intervals hold the truth where a set's tasks pass and fail together", () => {
  const random = createRandom("sets");
  const draw = () => {
    const sets = Array.from({ length: 30 }, () => random.chance(0.5));
    return rowsOf(({ set }) => sets[set]);
  };
  const holds = ([low, high], truth) => Number(low <= truth && truth <= high);
  let [scores, differences] = [0, 0];
  for (let repeat = 0; repeat < 300; repeat++) {
    scores += holds(summarizeRows(tasks, draw()).interval, 0.5);
    differences += holds(compareRows({ tasks, rows: draw() }, { tasks, rows: draw() }).interval, 0);
  }
  // Intervals by task hold it about two times in three.
  expect(Math.min(scores, differences) / 300).toBeGreaterThan(0.92);
});

test("a comparison sees sets fall where pass@1 stays", () => {
  const base = rowsOf(({ set }) => set % 4 !== 0 || set > 24);
  const head = rowsOf(({ set, future }) => future !== "fatal" || set > 27);
  const { difference, sets } = compareRows({ tasks, rows: base }, { tasks, rows: head });
  expect(difference).toBe(0);
  expect(sets).toMatchObject({ tasks: 30, base: 23 / 30, head: 2 / 30 });
  expect(sets?.interval[1]).toBeLessThan(-0.4);
});
