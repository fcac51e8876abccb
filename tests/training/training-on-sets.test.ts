// The trainer here makes no gradient step. Its policies are rules, so that each score is known.

import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Task } from "@detour/core";
import { describeTraining, toText } from "@detour/workflows";
import type { Trainer } from "detour";
import { readTrainingConfig, train } from "detour/workflows";
import { beforeAll, describe, expect, test } from "vitest";
import { FEW_QUERIES } from "../support/curation-run.ts";
import { ableModel } from "../support/micro-suite.ts";
import { rowsOf, ruleTrainer } from "../support/rule-trainer.ts";
import { freshFolder } from "../support/run-cli.ts";

/** Its base does nothing, and any trained weights do what `replanner` did on the given tasks. */
function ableTrainer(tasks: () => Task[]): Trainer {
  let able: ReturnType<typeof ableModel>;
  return ruleTrainer(async ({ messages }, { path }) => {
    able ??= ableModel(tasks());
    return path === "rules" ? { content: "Hello." } : (await able).next(messages);
  });
}

async function trainOn(tasks: object, folder = freshFolder()) {
  const [path, out] = [join(folder, "config.yaml"), join(folder, "run")];
  const written = {
    queries: [join(folder, "queries.jsonl")],
    curation: { size: 20 },
    tasks: { domains: ["travel-micro-2"], train: 30, validation: 4, test: 16, ...tasks },
    policy: { model: "rules" },
    rl: { steps: 1, tasksPerStep: 4, groupSize: 2, chooseAgain: false },
  };
  writeFileSync(written.queries[0], FEW_QUERIES);
  writeFileSync(path, JSON.stringify(written));
  const known = ["tasks.jsonl", "validation/tasks.jsonl", "held-out/wording/tasks.jsonl"];
  const paths = known.map((name) => join(out, name));
  const trainer = ableTrainer(() => paths.filter(existsSync).flatMap(rowsOf));
  return train({ config: await readTrainingConfig(path), trainer, out });
}

describe("a run on sets", () => {
  let summary: Awaited<ReturnType<typeof trainOn>>;
  const read = (name: string) => rowsOf(join(summary.folder, name));
  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), "detour-test-"));
    summary = await trainOn({ holdOut: { conflicts: ["S1"], wording: true, tasks: 8 } }, folder);
    return () => rmSync(folder, { recursive: true });
  });

  test("gives each stage whole sets", () => {
    const tasks = new Map(read("round-1/tasks.jsonl").map((task) => [task.id, task]));
    expect(tasks.size).toBe(32);
    for (const name of [
      "seed-sft/teacher/try-1",
      "select",
      "sft-update/teacher/try-1",
      "rl/rollouts/step-1",
    ]) {
      const ids = new Set(read(`round-1/${name}/episodes.jsonl`).map(({ taskId }) => taskId));
      const sets = new Set([...ids].map((id) => tasks.get(id).set));
      expect(ids.size, name).toBe(4 * sets.size);
    }
  });

  test("reports by future and by set, blindfolded and beside a blind script", () => {
    const { policy, controls, warnings } = summary;
    expect(policy.sets).toMatchObject({ count: 4, passed: 4 });
    expect(Object.keys(policy.byFuture ?? {})).toEqual(["calm", "harmless", "biting", "fatal"]);
    expect(controls).toMatchObject({ bitingPassAt1: 1, blindfoldPassAt1: 0 });
    expect(controls.blindScript).toMatchObject({ passAt1: 0.5, sets: { passed: 0 } });
    expect(warnings).toEqual([]);
    expect(toText(describeTraining(summary))).toMatch(
      /best blind script \(stale\) +100\.0% +100\.0% +0\.0%/,
    );
  });

  test("does not name RL the best stage, where it made no update", () => {
    expect([summary.controls.rlUpdates, summary.policy.stage]).toEqual([0, "sft-update"]);
  });

  test("keeps what is held out from training, and scores it apart", () => {
    const taught = read("round-1/tasks.jsonl");
    expect(JSON.stringify(taught.map(({ triggers }) => triggers))).not.toMatch(/\.from"/);
    const biting = read("held-out/conflict-S1/tasks.jsonl").filter((it) => it.future === "biting");
    expect(biting.map(({ conflict }) => conflict)).toEqual(["S1", "S1"]);
    const phrasings = new Set(taught.map(({ phrasing }) => phrasing));
    expect(read("held-out/wording/tasks.jsonl").some((it) => phrasings.has(it.phrasing))).toBe(
      false,
    );
    const scores = summary.policy.heldOut?.map(({ name, gain }) => [name, gain?.headPassAt1]);
    expect(scores).toEqual([
      ["conflict S1", 0],
      ["wording", 1],
    ]);
  });
});

test.each([
  [{ holdOut: { families: ["late-hub"] } }, /have no family late-hub.*moved-departure \(S1\)/],
  [{ holdOut: { conflicts: ["T2"] } }, /have no conflict T2/],
  [{ holdOut: { conflicts: ["S1", "ST2"] } }, /leaves no scenario/],
  [{ holdOut: { domains: ["nowhere"] } }, /nowhere has no scenarios/],
])("%j is refused", async (tasks, message) => {
  await expect(trainOn(tasks)).rejects.toThrow(message);
});

test("a run that began without sets is refused with them, with no file changed", async () => {
  const folder = freshFolder();
  const tasks = { train: 8, test: 4 };
  const { folder: out, policy } = await trainOn({ ...tasks, sets: false }, folder);
  const files = () =>
    readdirSync(out, { recursive: true, encoding: "utf8" })
      .map((name) => [name, statSync(join(out, name))] as const)
      .flatMap(([name, stat]) => (stat.isFile() ? `${name} ${stat.size} ${stat.mtimeMs}` : name));
  const before = files();
  await expect(trainOn(tasks, folder)).rejects.toThrow(/other settings \(tasks\.sets was/);
  expect(files()).toEqual(before);
  expect((await trainOn({ ...tasks, sets: false }, folder)).policy).toEqual(policy);
});
