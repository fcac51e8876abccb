import { join } from "node:path";
import type { TrainingPlan, TrainingSummary } from "@detour/cascade";
import { FUTURES } from "@detour/core";
import { percent, points, range } from "@detour/evaluator";
import type { Block } from "../page.ts";
import { describeMix } from "./describe-mix.ts";
import { trainingVerdict } from "./training-verdict.ts";

const count = (value: number) => value.toLocaleString("en");
const sizeOf = (bytes: number) =>
  bytes < 2 ** 30 ? `${Math.ceil(bytes / 2 ** 20)} MiB` : `${(bytes / 2 ** 30).toFixed(2)} GiB`;

/** The best policy by future and by set, beside the best blind script and on what was held out. */
function describeFutures({ policy, controls: { blindScript } }: TrainingSummary): Block[] {
  const blind = blindScript && { ...blindScript, name: `best blind script (${blindScript.name})` };
  if (!policy.byFuture) return blind ? [`The ${blind.name} passes ${percent(blind.passAt1)}.`] : [];
  const scores = [
    { ...policy, name: policy.stage },
    ...(blind ? [blind] : []),
    ...(policy.heldOut ?? []).map((score) => ({ ...score, name: `held-out ${score.name}` })),
  ];
  const rows = scores.map(({ name, byFuture, sets }) => [
    name,
    ...FUTURES.map((future) => percent(byFuture?.[future]?.passAt1 ?? null)),
    percent(sets?.rate ?? null),
  ]);
  return [[["pass@1", ...FUTURES, "whole sets"], ...rows]];
}

/** A finished training run, for `toText` or `toMarkdown`. */
export function describeTraining(summary: TrainingSummary): Block[] {
  const { stages, policy, controls, tasks, folder } = summary;
  const gains = Object.entries({
    [`base to ${policy.stage}`]: policy.gain,
    "the same, on the static twins": policy.staticGain,
    "the same, on the queries": policy.queryGain,
    ...Object.fromEntries(
      (policy.heldOut ?? []).map(({ name, gain }) => [`the same, on the held-out ${name}`, gain]),
    ),
    [`${stages.at(-2)?.name} to ${stages.at(-1)?.name}`]: policy.rlGain,
  }).flatMap(([name, gain]) => {
    if (!gain) return [];
    const rates = [gain.basePassAt1, gain.headPassAt1].map(percent);
    return [[name, count(gain.tasks), ...rates, points(gain.difference), range(gain.interval)]];
  });
  return [
    trainingVerdict(summary),
    `On ${tasks.test.tasks} held-out tasks:`,
    [
      ["stage", "pass@1", "95% interval", "reward", "graded", "validation"],
      ...stages.map(({ name, passAt1, interval, meanReward, episodes, errored, validation }) => [
        name,
        percent(passAt1),
        range(interval),
        meanReward?.toFixed(3) ?? "-",
        `${episodes - errored}/${episodes}`,
        percent(validation),
      ]),
    ],
    `The policy is ${policy.stage}: the last of the stages that did best on the validation tasks.`,
    ...describeFutures(summary),
    [["paired gain", "tasks", "before", "after", "points", "95% interval"], ...gains],
    ...describeMix(summary),
    [
      ["control", "result"],
      ["held-out tasks with the start of a training task", count(controls.overlappingTasks)],
      [
        "held-out tasks with tools that training never had",
        controls.tasksWithNewTools?.toLocaleString("en") ?? "-",
      ],
      ["pass@1 with tool results shuffled", percent(controls.shuffledPassAt1)],
      ["pass@1 on biting tasks", percent(controls.bitingPassAt1 ?? null)],
      ["the same, blindfolded", percent(controls.blindfoldPassAt1 ?? null)],
      ["share of tasks not mastered after the seed", percent(controls.unmasteredShare)],
      ["RL groups with unequal rewards", count(controls.rlGroups)],
      ["RL updates", count(controls.rlUpdates)],
    ],
    `Report: ${join(folder, "report.html")}\nPolicy: ${policy.path}${policy.serve && `\nServe:  ${policy.serve}`}`,
  ];
}

/** The result of a dry run. */
export function describePlan({ probe, memory, warnings = [], ...plan }: TrainingPlan): Block[] {
  const here = warnings.length > 0 ? "would run, but not as meant" : "is sound";
  const verdict = plan.missing ? "would not run on this machine" : here;
  return [
    `The config ${verdict}. The teacher passed ${probe.passed} of ${probe.tasks} tasks, and an ` +
      `episode is trained as ${count(probe.meanTokens)} tokens.`,
    ...(plan.missing ? [plan.missing] : []),
    ...warnings,
    [
      ["estimate", `on ${plan.device}`],
      ["parameters", count(plan.parameters)],
      ["of these, trained", count(plan.trainedParameters)],
      ["teacher's episodes, at most", count(plan.teacherEpisodes)],
      ["policy's episodes, at most", count(plan.policyEpisodes)],
      ["tokens trained on, roughly", count(plan.trainedTokens)],
      ["trainer's memory, before activations", sizeOf(memory.trainer)],
      ["server's memory, at full length", sizeOf(memory.server)],
    ],
  ];
}
