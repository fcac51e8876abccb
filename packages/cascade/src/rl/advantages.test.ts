import { expect, test } from "vitest";
import { advantagesOf, type Trial } from "./advantages.ts";
import { samplesOf } from "./samples.ts";

const turn = (promptIds: number[], completionIds: number[]) => ({
  promptIds,
  completionIds,
  logprobs: completionIds.map((id) => -id),
});

function group(taskId: string, rewards: (number | null)[], truncatedAt = -1): Trial[] {
  return rewards.map((reward, at) => ({
    ...{ id: `${taskId}${at}`, taskId, reward },
    ...{ truncated: at === truncatedAt, tokens: [turn([1], [2])] },
  }));
}

const GRPO = { algorithm: "grpo", truncated: "grade" } as const;
const advantages = (...given: Parameters<typeof advantagesOf>) =>
  advantagesOf(...given).rollouts.map(({ advantage }) => Number(advantage.toFixed(3)));

test("a trial's advantage is its distance from its group's mean, in deviations", () => {
  expect(advantages(group("a", [1, 0, 0, 0]), GRPO)).toEqual([1.732, -0.577, -0.577, -0.577]);
});

test("REINFORCE++ scales by the whole batch, so a near tie counts for little", () => {
  const trials = [...group("a", [1, 0]), ...group("b", [0.6, 0.5])];
  expect(advantages(trials, GRPO)).toEqual([1, -1, 1, -1]);
  const scaled = advantages(trials, { ...GRPO, algorithm: "reinforce++" });
  expect(scaled).toEqual([1.407, -1.407, 0.141, -0.141]);
});

test("waste orders the passes, and a group that differs only in waste is not scaled up", () => {
  const costing = (trials: Trial[], ...costs: number[]) =>
    trials.map((trial, at) => ({ ...trial, cost: costs[at] }));
  expect(advantages(costing(group("a", [1, 1]), 0, 0.02), GRPO)).toEqual([0.01, -0.01]);
  const [lean = 0, wasteful = 0] = advantages(costing(group("a", [1, 1, 0]), 0, 0.25), GRPO);
  expect(lean).toBeGreaterThan(wasteful);
  expect(wasteful).toBeGreaterThan(0);
});

test("an errored trial moves no baseline, and tied groups are dropped and counted", () => {
  const trials = [
    ...group("a", [1, null, 0]),
    ...group("b", [1, 1, null]),
    ...group("c", [0.3, 0.1 + 0.2]),
  ];
  expect(advantages(trials, GRPO)).toEqual([1, -1]);
  expect(advantagesOf(trials, GRPO).counts).toMatchObject({ errored: 2, groups: 3, tiedGroups: 2 });
});

test("equal rewards are a tie, though their mean is rounded", () => {
  for (let size = 2; size <= 32; size++) {
    const trials = [0.1, 1 / 3, 0.7, 0.99].flatMap((reward) =>
      group(`${reward}`, Array(size).fill(reward)),
    );
    expect(advantagesOf(trials, GRPO)).toMatchObject({ rollouts: [], counts: { tiedGroups: 4 } });
  }
});

test("a truncated trial is counted, and keeps its reward or leaves as the settings say", () => {
  const trials = group("a", [1, 1, 0], 2);
  expect(advantages(trials, GRPO)).toHaveLength(3);
  const dropped = advantagesOf(trials, { ...GRPO, truncated: "drop" });
  expect(dropped).toMatchObject({ rollouts: [], counts: { truncated: 1, tiedGroups: 1 } });
});

test("turns join while each prompt extends the last, and only sampled tokens are in the mask", () => {
  const turns = [turn([1, 2], [3]), turn([1, 2, 3, 4], [5, 6]), turn([1, 2, 9, 4, 5, 6], [7])];
  expect(samplesOf(turns)).toEqual([
    { ids: [1, 2, 3, 4, 5, 6], mask: [0, 0, 1, 0, 1, 1], logprobs: [0, 0, -3, 0, -5, -6] },
    { ids: [1, 2, 9, 4, 5, 6, 7], mask: [0, 0, 0, 0, 0, 0, 1], logprobs: [0, 0, 0, 0, 0, 0, -7] },
  ]);
});
