import { join } from "node:path";
import type { Block } from "@detour/report";
import type { TrainingPlan } from "./plan-training.ts";
import type { TrainingSummary } from "./test-stages.ts";

const rate = (value: number | null | undefined) => value?.toFixed(3) ?? "-";
const range = (interval: readonly number[] | null) => interval?.map(rate).join(" to ") ?? "-";
const count = (value: number) => value.toLocaleString("en");
const gibibytes = (bytes: number) => `${(bytes / 2 ** 30).toFixed(2)} GiB`;

/** A finished training run, for `toText` or `toMarkdown`. */
export function describeTraining(summary: TrainingSummary): Block[] {
  const { stages, policy, controls, tasks, folder } = summary;
  const gain = ({ difference, interval }: typeof policy.gain) =>
    `${rate(difference)} (${range(interval)})`;
  return [
    `On ${tasks.test.tasks} held-out tasks:`,
    [
      ["stage", "pass@1", "95% interval", "reward", "graded"],
      ...stages.map(({ name, passAt1, interval, meanReward, episodes, errored }) => [
        ...[name, rate(passAt1), range(interval), rate(meanReward)],
        `${episodes - errored}/${episodes}`,
      ]),
    ],
    `${policy.stage} did best on the validation tasks. Its gain over the base is ` +
      `${gain(policy.gain)},\nand on the static twins ${gain(policy.staticGain)}.`,
    [
      ["control", "result"],
      ["held-out tasks that equal a training task", count(controls.overlappingTasks)],
      ["pass@1 with tool results shuffled", rate(controls.shuffledPassAt1)],
      ["share of tasks not mastered after the seed", rate(controls.unmasteredShare)],
      ["RL groups with unequal rewards", count(controls.rlGroups)],
      ["RL updates", count(controls.rlUpdates)],
    ],
    `Report: ${join(folder, "report.html")}\nPolicy: ${policy.path}\nServe:  ${policy.serve}`,
  ];
}

/** The result of a dry run. */
export function describePlan({ probe, memory, ...plan }: TrainingPlan): Block[] {
  return [
    `The config is sound. The teacher passed ${probe.passed} of ${probe.tasks} tasks, and an ` +
      `episode is trained as ${count(probe.meanTokens)} tokens.`,
    [
      ["estimate", `on ${plan.device}`],
      ["parameters", count(plan.parameters)],
      ["of these, trained", count(plan.trainedParameters)],
      ["teacher's episodes, at most", count(plan.teacherEpisodes)],
      ["policy's episodes, at most", count(plan.policyEpisodes)],
      ["tokens trained on, roughly", count(plan.trainedTokens)],
      ["trainer's memory, before activations", gibibytes(memory.trainer)],
      ["server's memory, with a full cache", gibibytes(memory.server)],
    ],
  ];
}
