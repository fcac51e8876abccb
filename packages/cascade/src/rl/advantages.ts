import type { SampledTokens } from "@detour/core";
import { momentsOf } from "../moments.ts";
import type { Algorithm, Rollout } from "../trainer/protocol.ts";
import { samplesOf } from "./samples.ts";

/** Rewards whose deviation is below this differ by rounding alone. */
const TIE = 1e-6;

/** One episode of the policy's, as RL needs it. */
export interface Trial {
  id: string;
  taskId: string;
  /** `null` if it errored. */
  reward: number | null;
  /** Of waste. It is taken from the reward. */
  cost?: number;
  /** A token cap or the context cut it off. */
  truncated: boolean;
  tokens: readonly SampledTokens[];
}

export interface AdvantageSettings {
  algorithm: Algorithm;
  /** A truncated episode keeps the reward that it earned, or leaves its group. */
  truncated: "grade" | "drop";
}

/** How many tasks have trials of unequal reward. */
export function untiedGroups(trials: readonly Trial[]): number {
  const graded = trials.filter(({ reward }) => reward !== null);
  const differs = ({ taskId, reward }: Trial) =>
    graded.some((other) => other.taskId === taskId && other.reward !== reward);
  return new Set(graded.filter(differs).map(({ taskId }) => taskId)).size;
}

/**
 * Scores each trial against the others of its task. Errored trials leave first. Groups whose
 * rewards are equal teach nothing and would dilute the loss, so they are dropped and counted.
 *
 * A group that differs only in waste is not scaled up. Otherwise to skip a look in a calm task would
 * gain as much as it loses in a biting one.
 */
export function advantagesOf(trials: readonly Trial[], settings: AdvantageSettings) {
  const graded = trials.flatMap(({ reward, ...trial }) =>
    reward === null ? [] : { ...trial, reward },
  );
  const groups = new Map<string, typeof graded>();
  for (const trial of graded) {
    if (trial.tokens.length === 0 || (trial.truncated && settings.truncated === "drop")) continue;
    groups.set(trial.taskId, [...(groups.get(trial.taskId) ?? []), trial]);
  }
  const netOf = ({ reward, cost = 0 }: (typeof graded)[number]) => reward - cost;
  const differ = (values: number[]) => Math.sqrt(momentsOf(values).variance) > TIE;
  const differing = [...groups.values()].filter((group) => differ(group.map(netOf)));
  const centred = differing.flatMap((group) => {
    const { mean, variance } = momentsOf(group.map(netOf));
    const isScaled = differ(group.map(({ reward }) => reward));
    return group.map((trial) => ({ ...trial, gain: netOf(trial) - mean, variance, isScaled }));
  });
  // REINFORCE++ scales by the whole batch, so that a group of near-equal rewards counts for little.
  const shared = momentsOf(
    centred.flatMap(({ gain, isScaled }) => (isScaled ? gain : [])),
  ).variance;
  const rollouts = centred.map(
    ({ id, gain, variance, isScaled, tokens }): Rollout => ({
      id,
      advantage: isScaled
        ? gain / Math.sqrt(settings.algorithm === "reinforce++" ? shared : variance)
        : gain,
      samples: samplesOf(tokens),
    }),
  );
  const counts = {
    episodes: trials.length,
    errored: trials.length - graded.length,
    truncated: graded.filter(({ truncated }) => truncated).length,
    groups: groups.size,
    tiedGroups: groups.size - differing.length,
    meanTurns: momentsOf(graded.map(({ tokens }) => tokens.length)).mean,
    meanReward: graded.length > 0 ? momentsOf(graded.map(({ reward }) => reward)).mean : null,
  };
  return { rollouts, counts };
}
