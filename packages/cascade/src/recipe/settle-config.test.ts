import { builtInDomains as domains } from "@detour/domains";
import { expect, test } from "vitest";
import { trainingConfigSchema } from "./config.ts";
import { settleConfig } from "./settle-config.ts";

const configOf = (tasks: object) => trainingConfigSchema.parse({ tasks });

test.each([
  [{ domains: ["travel", "clinic"] }, true],
  [{ domains: ["travel", "atlas"] }, undefined],
  [{ domains: ["travel"], sets: false }, undefined],
])("a run of %j has sets: %s", (tasks, sets) => {
  expect(settleConfig(configOf(tasks), domains).tasks.sets).toBe(sets);
});
