import { collect, silentProgress } from "@detour/core";
import type { PoolRow } from "@detour/curation";
import { arenaDomains } from "@detour/domains";
import { expect, test } from "vitest";
import { poolTasks } from "./pool-tasks.ts";
import { reweightPool } from "./reweight.ts";
import { trainingRecipes } from "./syllabus.ts";

const rowOf = (intent: string, difficulty: number): PoolRow => ({
  ...{ format: 1, id: `${intent} ${difficulty}`, text: "a query", intent, difficulty },
  ...{ constraints: [], count: 1, source: { file: "log.csv", row: 7 } },
});

function draw(rows: PoolRow[], count: number) {
  const recipes = trainingRecipes(["cold-chain"], arenaDomains);
  const step = silentProgress.start("");
  return collect(
    poolTasks({ rows, count, syllabus: { recipes }, seed: [1], taken: new Set(), step }),
  );
}

const tasksOf = async (rows: PoolRow[], count: number) =>
  (await draw(rows, count)).map(({ task }) => task);

test("a query's difficulty sets its task's level, and it is not called the task's seed", async () => {
  const tasks = await tasksOf(
    [-1, 0, 1, 2, 3, 5].map((level) => rowOf("a.b.c", level)),
    6,
  );
  expect(tasks.map(({ level }) => level).join(" ")).toBe(
    "impossible impossible easy medium hard hard",
  );
  expect(tasks.filter(({ seedQuery }) => seedQuery)).toEqual([]);
});

test.each([
  ["planning.bookings.flight", "T2"],
  ["discovery.place-search.lodging", "S2"],
  ["planning.itineraries.trip-plan", "ST2"],
])("the intent %s mostly gets the conflict %s", async (intent, conflict) => {
  const tasks = await tasksOf([rowOf(intent, -1)], 30);
  expect(tasks.filter((task) => task.conflict === conflict).length).toBeGreaterThan(15);
});

test("the next round's weights favour the queries whose tasks were learnable", async () => {
  const pool = [rowOf("a.b.solved", 1), rowOf("a.b.open", 2)];
  const drawn = await draw(pool, 20);
  const tasks = drawn.map(({ task }) => task);
  const selections = tasks.map(({ id, level }) => ({
    ...{ taskId: id, rollouts: 2, mean: 0, variance: 0, learnability: 0, teacherTries: 0 },
    ...({ region: level === "easy" ? "trivial" : "learnable", route: "drop" } as const),
  }));
  const links = new Map(drawn.map(({ task, row }) => [task.id, row.id]));
  // The first release stored the link in the task.
  const stored = drawn.map(({ task, row: { id, text, source } }) => ({
    ...task,
    seedQuery: { id, text, ...source },
  }));
  const configured = { intentWeights: { a: 2 }, difficultyWeights: {} };
  for (const round of [
    { tasks, links },
    { tasks: stored, links: new Map() },
  ]) {
    expect(reweightPool(selections, round, pool, configured)).toEqual({
      intentWeights: { a: 2, "a.b.solved": 1, "a.b.open": 3 },
      difficultyWeights: { 1: 0.5, 2: 1.5 },
    });
  }
});
