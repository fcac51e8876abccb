import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { collect, silentProgress, writeJsonl } from "@detour/core";
import { fuzz, planTraining } from "@detour/workflows";
import { evaluate } from "detour";
import { travelMicro2 } from "detour/domains";
import { generateSets } from "detour/injector";
import { readTrainingConfig, train } from "detour/workflows";
import { describe, expect, test, vi } from "vitest";
import { fewQueries } from "../support/curation-run.ts";
import { rowsOf, ruleTrainer } from "../support/rule-trainer.ts";
import { freshFolder } from "../support/run-cli.ts";

function configIn(folder: string, written: object) {
  writeFileSync(
    join(folder, "config.yaml"),
    JSON.stringify({ queries: [fewQueries()], curation: { size: 20 }, ...written }),
  );
  return readTrainingConfig(join(folder, "config.yaml"));
}

async function trainOn(folder: string, tasks: object, more = {}) {
  const config = await configIn(folder, {
    tasks,
    policy: { model: "mute" },
    rl: { steps: 0 },
    ...more,
  });
  const warnings = [];
  const progress = { ...silentProgress, warn: (text) => warnings.push(text) };
  const summary = await train({
    config,
    trainer: ruleTrainer(),
    out: join(folder, "run"),
    progress,
  });
  const [trained, tested] = ["round-1/tasks.jsonl", "tasks.jsonl"].map((name) =>
    rowsOf(join(folder, "run", name)),
  );
  return { summary, warnings, trained, tested };
}

/** Six sets, and the tasks that `fuzz` finds in their starts. */
async function setsAndFindings(folder: string) {
  const sets = (await collect(generateSets({ domains: [travelMicro2], count: 6, seed: 1 }))).flat();
  const suite = sets.filter(({ future }) => future === "calm");
  await evaluate({ suite, agent: "stale", runs: 1, out: join(folder, "plain") });
  await fuzz(join(folder, "plain"), { out: join(folder, "found"), threads: 1 });
  await writeJsonl(join(folder, "sets.jsonl"), sets);
  return [...sets, ...rowsOf(join(folder, "found/tasks.jsonl"))];
}

const sharedStarts = ({ trained, tested }) =>
  tested.filter(({ query }) => trained.some((task) => task.query === query));

test("domains and generated requests are mixed by their weights, in every split", async () => {
  const sources = { generated: 4, "travel-micro-2": 1, atlas: 1 };
  const run = await trainOn(freshFolder(), { sources, train: 48, validation: 6, test: 24 });
  const counts = (tasks) =>
    Object.keys(sources).map((name) => tasks.filter((it) => it.domain.name === name).length);
  expect([counts(run.trained), counts(run.tested)]).toEqual([
    [32, 8, 8],
    [16, 4, 4],
  ]);
  expect(run.summary.controls).toMatchObject({ overlappingTasks: 0, tasksWithNewTools: 16 });
  expect(run.summary.teaching.map(({ tasks, kept }) => tasks - kept)).toEqual([0, 0]);
});

test("what fuzz found in a start stays in that start's split", async () => {
  const folder = freshFolder();
  const all = await setsAndFindings(folder);
  expect(all.length).toBeGreaterThan(24);
  await writeJsonl(join(folder, "all.jsonl"), all);
  const counts = { validation: 4, test: 8 };
  expect(sharedStarts(await trainOn(folder, { train: "all.jsonl", ...counts }))).toEqual([]);

  const sources = {
    [join(folder, "sets.jsonl")]: 1,
    [join(folder, "found/tasks.jsonl")]: 1,
    generated: 1,
  };
  const mixed = await trainOn(freshFolder(), { sources, train: 60, ...counts });
  expect(sharedStarts(mixed)).toEqual([]);
  expect(mixed.trained.filter(({ set }) => !set).length).toBeGreaterThan(0);
  expect(mixed.warnings).toContainEqual(
    expect.stringMatching(/tasks\.jsonl has \d+ of the 20 training tasks/),
  );

  const leaky = {
    train: join(folder, "sets.jsonl"),
    test: join(folder, "found/tasks.jsonl"),
    validation: 4,
  };
  await expect(trainOn(freshFolder(), leaky)).rejects.toThrow(
    /has the start of a task in another split/,
  );
});

test.each([
  [{ sources: { nowhere: 1 } }, /nowhere has no scenarios/],
  [{ sources: { "gone.jsonl": 1 } }, /gone\.jsonl: no such file/],
  [{ sources: { generated: 0 } }, /sources\.generated/],
  [{ sources: {} }, /needs one source or more/],
])("%j is refused", async (tasks, message) => {
  await expect(trainOn(freshFolder(), tasks)).rejects.toThrow(message);
});

describe("a dry run", () => {
  const plan = async (written: object) =>
    planTraining({ config: await configIn(freshFolder(), written) });

  test("reads every domain, and names the one whose lessons are too long", async () => {
    const tasks = { domains: ["travel-micro-2", "clinic"] };
    await expect(plan({ tasks, policy: { maxLength: 1024 } })).rejects.toThrow(
      /An episode of clinic has \d+ tokens/,
    );
  });

  test("says when vLLM is missing", async () => {
    const folder = freshFolder();
    vi.stubEnv("DETOUR_VLLM", join(folder, "vllm"));
    const policy = { model: "HuggingFaceTB/SmolLM2-135M-Instruct", device: "cpu" };
    const { missing } = await plan({ policy, server: { engine: "vllm" } }).finally(
      vi.unstubAllEnvs,
    );
    expect(missing).toMatch(/there is no program .*vllm\. Install vLLM/);
  });
});
