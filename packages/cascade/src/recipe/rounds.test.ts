import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { selectTasks } from "@detour/cascade";
import type { AnyTask } from "@detour/core";
import { arenaDomains } from "@detour/domains";
import { BUILT_IN_KINDS } from "@detour/evaluator";
import { expect, onTestFinished, test } from "vitest";
import { trainingConfigSchema } from "./config.ts";
import { nextTasks } from "./rounds.ts";
import { overlapOf } from "./sources.ts";
import { curatePool, firstTasks, type Pool } from "./task-sets.ts";
import { engineFor, TrainingRun } from "./training-run.ts";

const shareOf = <T>(items: T[], holds: (item: T) => boolean) =>
  items.filter(holds).length / items.length;

test("the next round's pool and tasks shift to the levels and domains that were learnable", async () => {
  const folder = mkdtempSync(join(tmpdir(), "detour-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const clinic = arenaDomains.find(({ name }) => name === "clinic") ?? expect.unreachable();
  const domains = [clinic, { ...clinic, name: "other" }];
  const config = trainingConfigSchema.parse({
    curation: { size: 130 },
    tasks: {
      domains: domains.map(({ name }) => name),
      train: 120,
      later: 100,
      validation: 5,
      test: 5,
    },
  });
  const run = new TrainingRun(
    folder,
    config,
    engineFor(config, { domains, kinds: BUILT_IN_KINDS }),
  );
  const pool = await curatePool(run, 1);
  const sets = await firstTasks(run, { given: {} }, pool);

  const isLearnable = ({ level, domain }: AnyTask) => level === "medium" && domain.name === "other";
  const rewards = new Map(sets.train.map((task) => [task.id, isLearnable(task) ? [0, 1] : [1, 1]]));
  const selections = selectTasks(rewards, config.select);
  const next = await nextTasks(run, sets, [{ pool, tasks: sets.train, selections }]);

  const mediumQueries = (some?: Pool) => shareOf(some?.rows ?? [], (row) => row.difficulty === 2);
  expect(mediumQueries(next.pool)).toBeGreaterThan(1.5 * mediumQueries(pool));
  expect(shareOf(sets.train, isLearnable)).toBeLessThan(0.2);
  expect(shareOf(next.tasks, isLearnable)).toBeGreaterThan(0.4);
  // No query says which domain to use, so the pool alone could not have done this.
  expect(shareOf(next.tasks, ({ domain }) => domain.name === "other")).toBeGreaterThan(0.7);
  expect(new Set(next.tasks.map(({ level }) => level)).size).toBeGreaterThan(2);
  expect(next.tasks).toHaveLength(100);
  expect(overlapOf({ test: next.tasks, train: Object.values(sets).flat() })).toEqual([]);
});
