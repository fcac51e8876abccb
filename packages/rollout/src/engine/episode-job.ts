import {
  type BaseTask,
  type Episode,
  type Message,
  messageOf,
  type SampledTokens,
  type Variant,
  withoutSecrets,
} from "@detour/core";

/** One episode to be run, as plain data. */
export interface EpisodeJob<T extends BaseTask = BaseTask> {
  id: string;
  task: T;
  variant: Variant;
  trial: number;
  /** Messages of an earlier episode. An agent that takes turns goes on from them, and is not asked for them. */
  opening?: Message[];
}

/** The job for a task. `scope` is whatever else tells episodes apart: run, round, stage, batch. */
export function episodeJob<T extends BaseTask>(
  task: T,
  {
    scope = [],
    variant = "dynamic",
    trial = 0,
  }: { scope?: (string | number)[]; variant?: Variant; trial?: number } = {},
): EpisodeJob<T> {
  return { id: [...scope, task.id, variant, trial].join("/"), task, variant, trial };
}

export interface EpisodeResult {
  episode: Episode;
  /** One for each turn, where the agent gave them. */
  tokens: SampledTokens[];
}

export function namesOf({ id, task, variant, trial }: EpisodeJob) {
  return { format: 3, id, taskId: task.id, trial, variant } as const;
}

/** An episode that broke off, with as much of its record as there is. A resume tries it again. */
export function errorResult(
  record: Pick<Episode, keyof ReturnType<typeof namesOf>> & Partial<Episode>,
  error: unknown,
): EpisodeResult {
  const { format, id, taskId, trial, variant, overhead } = record;
  const { minute = 0, messages = [], events = [], tools = [] } = record;
  const episode: Episode = {
    format,
    id,
    taskId,
    trial,
    variant,
    outcome: "error",
    reward: null,
    checks: [],
    stopReason: "error",
    error: withoutSecrets(messageOf(error)),
    minute,
    messages,
    events,
    tools,
    overhead,
  };
  return { episode, tokens: [] };
}
