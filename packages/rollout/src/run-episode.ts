import { gradeTask, judgeEpisode } from "@detour/arena";
import {
  type Agent,
  type AnyTask,
  type Attempt,
  type AttemptOptions,
  type Domain,
  deriveSeed,
  type Episode,
  FatalError,
  messageOf,
  type SampledTokens,
  settingOf,
  toolsetOf,
  type Variant,
} from "@detour/core";
import { startAttempt } from "@detour/injector";
import type { ChatModel } from "@detour/models";
import { driveAgent } from "./drive-agent.ts";
import { withoutSecrets } from "./without-secrets.ts";

/** One episode to be run, as plain data. */
export interface EpisodeJob {
  id: string;
  task: AnyTask;
  variant: Variant;
  trial: number;
}

/** The job for a task. `scope` is whatever else tells episodes apart: run, round, stage, batch. */
export function episodeJob(
  task: AnyTask,
  {
    scope = [],
    variant = "dynamic",
    trial = 0,
  }: { scope?: (string | number)[]; variant?: Variant; trial?: number } = {},
): EpisodeJob {
  return { id: [...scope, task.id, variant, trial].join("/"), task, variant, trial };
}

export interface EpisodeResult {
  episode: Episode;
  /** One for each turn, where the agent gave them. */
  tokens: SampledTokens[];
}

export interface EpisodeSetup extends Omit<AttemptOptions, "variant"> {
  domain: Domain;
  agent: Agent;
  /** Grades the answers to queries and the impossible tasks, in place of the rules. */
  judge?: ChatModel;
  /** Aborting it breaks the episode off, as an `error`. */
  signal?: AbortSignal;
  /** `seconds` is wall time. An episode that reaches a limit is graded as it stands. */
  limits?: AttemptOptions["limits"] & { seconds?: number };
}

/** Runs one episode. Any failure but a `FatalError` becomes its outcome, `error`. */
export async function runEpisode(job: EpisodeJob, setup: EpisodeSetup): Promise<EpisodeResult> {
  const { id, task, variant, trial } = job;
  const { domain, agent, judge, signal, ...options } = setup;
  const names = { format: 1, id, taskId: task.id, trial } as const;
  const tools = toolsetOf(domain);
  const tokens: SampledTokens[] = [];
  let attempt: Attempt | undefined;
  try {
    attempt = await startAttempt(settingOf(task), domain, { ...options, variant });
    const seconds = options.limits?.seconds;
    await driveAgent(agent, attempt, { seed: deriveSeed(id), signal, seconds, tokens });
    const { outcome, reward, checks, ...transcript } = attempt.finish((record) =>
      gradeTask(task, record),
    );
    const episode = { ...names, outcome, reward, checks, ...transcript, tools };
    return { episode: judge ? await judged(judge, task, episode) : episode, tokens };
  } catch (error) {
    attempt?.stop("error");
    attempt?.environment.close?.();
    if (error instanceof FatalError) throw error;
    const { minute = 0, messages = [], events = [] } = attempt?.transcript ?? {};
    const failure = {
      outcome: "error",
      reward: null,
      stopReason: "error",
      error: withoutSecrets(messageOf(error)),
    } as const;
    const episode = { ...names, ...failure, checks: [], variant, minute, messages, events, tools };
    return { episode, tokens: [] };
  }
}

async function judged(judge: ChatModel, task: AnyTask, episode: Episode): Promise<Episode> {
  try {
    return await judgeEpisode(judge, task, episode);
  } catch (error) {
    if (error instanceof FatalError) throw error;
    const failure = { outcome: "error", reward: null, stopReason: "error" } as const;
    return { ...episode, ...failure, checks: [], error: messageOf(error) };
  }
}
