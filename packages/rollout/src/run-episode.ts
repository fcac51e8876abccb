import {
  type Agent,
  type Attempt,
  type AttemptOptions,
  AttemptOver,
  type Desk,
  type Domain,
  deriveSeed,
  type Episode,
  FatalError,
  type LoopAgent,
  messageOf,
  type SampledTokens,
  type Task,
  type TurnAgent,
  toolsetOf,
  type Variant,
  type View,
} from "@detour/core";
import { startAttempt } from "@detour/injector";

/** One episode to be run, as plain data. */
export interface EpisodeJob {
  id: string;
  task: Task;
  variant: Variant;
  trial: number;
}

/** The job for a task. `scope` is whatever else tells episodes apart: run, round, stage, batch. */
export function episodeJob(
  task: Task,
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
  /** Aborting it breaks the episode off, as an `error`. */
  signal?: AbortSignal;
}

/** Runs one episode. Any failure but a `FatalError` becomes its outcome, `error`. */
export async function runEpisode(job: EpisodeJob, setup: EpisodeSetup): Promise<EpisodeResult> {
  const { id, task, variant, trial } = job;
  const { domain, agent, signal = new AbortController().signal, ...options } = setup;
  const names = { format: 1, id, taskId: task.id, trial } as const;
  const tools = toolsetOf(domain);
  const tokens: SampledTokens[] = [];
  let attempt: Attempt | undefined;
  try {
    attempt = await startAttempt(task, domain, { ...options, variant });
    const view = { messages: attempt.messages, tools, seed: deriveSeed(id), signal };
    if ("next" in agent) await takeTurns(agent, attempt, view, tokens);
    else await lendDesk(agent, attempt, view);
    const { outcome, reward, checks, ...transcript } = attempt.finish();
    return { episode: { ...names, outcome, reward, checks, ...transcript, tools }, tokens };
  } catch (error) {
    attempt?.stop("error");
    attempt?.environment.close?.();
    if (error instanceof FatalError) throw error;
    const { minute = 0, messages = [], events = [] } = attempt?.transcript ?? {};
    const failure = {
      outcome: "error",
      reward: null,
      stopReason: "error",
      error: messageOf(error),
    } as const;
    const episode = { ...names, ...failure, checks: [], variant, minute, messages, events, tools };
    return { episode, tokens: [] };
  }
}

async function takeTurns(agent: TurnAgent, attempt: Attempt, view: View, tokens: SampledTokens[]) {
  while (!attempt.stopReason) {
    view.signal.throwIfAborted();
    const turn = await agent.next({ ...view, messages: [...attempt.messages] });
    if (turn.tokens) tokens.push(turn.tokens);
    await attempt.act(turn);
  }
}

async function lendDesk(agent: LoopAgent, attempt: Attempt, view: View): Promise<void> {
  // Agent frameworks make calls side by side, and catch what a tool throws.
  let lastCall: Promise<unknown> = Promise.resolve();
  let fault: unknown;
  const desk: Desk = {
    ...view,
    system: attempt.messages[0]?.content ?? "",
    query: attempt.task.query,
    call(tool, args) {
      const observation = lastCall.then(() => {
        view.signal.throwIfAborted();
        return attempt.call(tool, args);
      });
      lastCall = observation.catch((error) => {
        if (!(error instanceof AttemptOver)) fault ??= error;
      });
      return observation;
    },
  };
  const answer = await agent.run(desk).catch((error) => {
    if (!attempt.stopReason) throw error;
  });
  await lastCall;
  if (fault) throw fault;
  if (!attempt.stopReason) await attempt.say(answer ?? "");
}
