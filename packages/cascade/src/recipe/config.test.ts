import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "@detour/core";
import { builtInDomains } from "@detour/domains";
import { BUILT_IN_KINDS } from "@detour/evaluator";
import { expect, test } from "vitest";
import { checkInputs } from "./check-inputs.ts";
import { trainingConfigSchema } from "./config.ts";
import { readTrainingConfig, resultSettings } from "./read-config.ts";

const defaults = trainingConfigSchema.parse({});

test.each(readdirSync(packagePath("configs")).filter((name) => name.endsWith(".yaml")))(
  "%s is valid, and says what has been run",
  async (file) => {
    const config = await readTrainingConfig(packagePath("configs", file));
    const world = { domains: builtInDomains, kinds: BUILT_IN_KINDS };
    await checkInputs({ ...config, tasks: { ...config.tasks, test: 1 } }, world);
    expect(readFileSync(packagePath("configs", file), "utf8")).toMatch(/^# Run: /m);
  },
);

test("a pretrained model gets rates of its own", () => {
  const { seedSft, rl } = trainingConfigSchema.parse({ policy: { model: "a/b" }, rl: null });
  expect([seedSft.learningRate, rl.learningRate]).toEqual([1e-5, 1e-6]);
});

test("what cures a lack of memory may change on a resume, and a learning rate may not", async () => {
  const settings = (changes: object) => resultSettings(trainingConfigSchema.parse(changes));
  const usual = await settings({});
  expect(await settings({ trainer: { microBatchTokens: 9 }, server: { slots: 2 } })).toEqual(usual);
  expect(await settings({ rl: { learningRate: 0.1 } })).not.toEqual(usual);
});

test("the docs name every key", () => {
  const page = readFileSync(packagePath("docs", "training-config.md"), "utf8");
  const { curation: _, ...own } = defaults;
  const keys = Object.entries(own).flatMap(([key, value]) =>
    typeof value === "object" ? Object.keys(value) : key,
  );
  expect(keys.filter((key) => !new RegExp(`[\`.]${key}\``).test(page))).toEqual([]);
});
