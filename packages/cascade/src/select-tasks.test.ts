import { expect, test } from "vitest";
import { selectTasks } from "./select-tasks.ts";

const REWARDS = {
  mastered: [1, 1, 1, null],
  hopeless: [0, 0, 0, 0],
  rare: [1, 0, 0, 0],
  even: [1, 1, 0, 0],
  usual: [1, 1, 1, 0],
  halfway: [0.5, 0.5, 0.5, 0.5],
  broken: [null, null],
};

function select(noise: "teach" | "drop") {
  const settings = { tolerance: 0.01, certainty: 0.5, maxTries: 8, noise };
  const selections = selectTasks(new Map(Object.entries(REWARDS)), settings);
  return Object.fromEntries(selections.map((selection) => [selection.taskId, selection]));
}

test("tasks are routed by their rewards, and the more learnable earn more of the teacher", () => {
  const found = Object.values(select("drop")).map((one) => [
    one.region,
    one.route,
    one.teacherTries,
  ]);
  expect(found).toEqual([
    ["trivial", "drop", 0],
    ["noise", "drop", 0],
    ["learnable", "rl", 0],
    ["learnable", "sft", 3],
    ["learnable", "sft", 8],
    ["learnable", "sft", 1],
    ["unknown", "drop", 0],
  ]);
  expect(select("drop").usual).toMatchObject({
    mean: 0.75,
    variance: 0.1875,
    learnability: 0.140625,
  });
});

test("tasks that always fail can go to the teacher, and those that only errored do not", () => {
  expect(select("teach")).toMatchObject({
    hopeless: { route: "sft", teacherTries: 1 },
    broken: { route: "drop" },
  });
});
