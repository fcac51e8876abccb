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
  /** A token cap or the context cut it off. */
  truncated: boolean;
  tokens: readonly SampledTokens[];
}

export interface AdvantageSettings {
  algorithm: Algorithm;
  /** A truncated episode keeps the reward that it earned, or leaves its group. */
  truncated: "grade" | "drop";
}

/**
 * Scores each trial against the others of its task. Errored trials leave first. Groups whose
 * rewards are equal teach nothing and would dilute the loss, so they are dropped and counted.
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
  const differing = [...groups.values()]
    .map((group) => ({ group, ...momentsOf(group.map(({ reward }) => reward)) }))
    .filter(({ variance }) => Math.sqrt(variance) > TIE);
  const centred = differing.flatMap(({ group, mean, variance }) =>
    group.map((trial) => ({ ...trial, gain: trial.reward - mean, variance })),
  );
  // REINFORCE++ scales by the whole batch, so that a group of near-equal rewards counts for little.
  const shared = momentsOf(centred.map(({ gain }) => gain)).variance;
  const rollouts = centred.map(
    ({ id, gain, variance, tokens }): Rollout => ({
      id,
      advantage: gain / Math.sqrt(settings.algorithm === "reinforce++" ? shared : variance),
      samples: samplesOf(tokens),
    }),
  );
  const counts = {
    episodes: trials.length,
    errored: trials.length - graded.length,
    truncated: graded.filter(({ truncated }) => truncated).length,
    groups: groups.size,
    tiedGroups: groups.size - differing.length,
    meanReward: graded.length > 0 ? momentsOf(graded.map(({ reward }) => reward)).mean : null,
  };
  return { rollouts, counts };
}
