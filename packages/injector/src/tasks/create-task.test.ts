import { InputError } from "@detour/core";
import { createTask, dependencyBlock, disrupt, generateTasks } from "@detour/injector";
import { expect, it } from "vitest";
import { yard, yardBlueprint } from "../../../../tests/support/yard.ts";
import { startAttempt } from "../attempt/start-attempt.ts";

const create = (changes) => createTask(yard, yardBlueprint(changes), { conflict: "S2" });
const cue = { before: "send" };
const announcing = (notice: string) => ({
  triggers: dependencyBlock({ cue, open: "state.gates.a.open", notice }),
});
const { checklist } = yardBlueprint();

it.each([
  [{ reveal: undefined }, "reveal: missing; give a list of the reads that show the change"],
  [{ nominal: ["send"] }, "nominal.0: "],
  [{ recovery: "send b" }, "recovery: must be a list"],
  [{ state: undefined }, "state: must be an object"],
  [{ checklist: { ...checklist, evidence: "true" } }, "checklist.evidence: must be a check, such"],
  [{ checklist: { goal: checklist.goal } }, "checklist.harm: missing"],
  [{ triggers: [yardBlueprint().triggers] }, "triggers.0: "],
  [
    { triggers: disrupt({ id: "x", cue }, [{ set: "state.queue", to: [] }]) },
    "each value a string",
  ],
  [announcing("Closed"), "put it in quotes: 'Closed'"],
  [announcing("'Gate ' + gaet"), 'finds no "gaet"'],
])("names what is wrong with a blueprint: %#", async (changes, message) => {
  const error = await create(changes).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

it.each(["Gate a has shut.", `It's "shut" \\ barred.\nSorry.`])(
  "refuses the plain notice %j with a fix that works",
  async (text) => {
    const { message } = await create(announcing(text)).catch((thrown) => thrown);
    const fix = JSON.parse(/triggers\.0\.notice: .*within the string: (".*")\.$/s.exec(message)[1]);
    const attempt = await startAttempt(await create(announcing(fix)), yard);
    expect(await attempt.call("send", { gate: "a" })).toMatchObject({ notices: [text] });
  },
);

it.each([
  [{ build() {} }, "yard: the blueprint of gates: must be an object with"],
  [{ levels: "easy" }, "yard: scenarios: 0.levels: must be a list"],
  [{ build: undefined }, "yard: scenarios: 0.build: must be a function"],
])("names what is wrong with a scenario: %#", async (changes, message) => {
  const scenario = { family: "gates", conflict: "S2", levels: ["easy"], build: yardBlueprint };
  const domains = [{ ...yard, scenarios: [{ ...scenario, ...changes }] }];
  await expect(generateTasks({ domains, count: 1, seed: 1 }).next()).rejects.toThrow(message);
});

it("names a missing conflict, and a missing cue", async () => {
  await expect(createTask(yard, yardBlueprint())).rejects.toThrow(/conflict: .*"T1"/);
  expect(() => dependencyBlock({ open: "state.gates.a.open" })).toThrow(/cue must be/);
});
