import { silentProgress as progress } from "@detour/core";
import { builtInDomains as domains } from "@detour/domains";
import { expect, test } from "vitest";
import { trainingConfigSchema } from "./config.ts";
import { resultSettings } from "./read-config.ts";
import { settleConfig } from "./settle-config.ts";

const configOf = (tasks: object, more = {}) => trainingConfigSchema.parse({ tasks, ...more });
const manifestOf = async (config) => ({
  format: 1,
  kind: "train",
  settings: JSON.parse(JSON.stringify(await resultSettings(config))),
});

test.each([
  [{ domains: ["travel", "clinic"] }, true],
  [{ domains: ["travel", "atlas"] }, undefined],
  [{ domains: ["travel"], sets: false }, undefined],
])("a new run of %j has sets: %s", (tasks, sets) => {
  expect(settleConfig(configOf(tasks), { domains, progress }).tasks.sets).toBe(sets);
});

test("a run that began without sets goes on without them", async () => {
  const config = configOf({ domains: ["travel"] });
  const stored = await manifestOf(config);
  expect(await manifestOf(settleConfig(config, { domains, stored, progress }))).toEqual(stored);
});
