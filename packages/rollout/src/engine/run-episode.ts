import {
  type Agent,
  type Conversation,
  deriveSeed,
  FatalError,
  type SampledTokens,
} from "@detour/core";
import { goingOn } from "../agents/going-on.ts";
import { Unpriced } from "../cost/spending.ts";
import { driveAgent } from "./drive-agent.ts";
import { type EpisodeJob, type EpisodeResult, errorResult, namesOf } from "./episode-job.ts";
import { LiveEpisode, type Scenery } from "./live-episode.ts";

export interface EpisodeSetup extends Scenery {
  agent: Agent;
  /** Aborting it breaks the episode off, as an `error`. */
  signal?: AbortSignal;
  /** `seconds` is wall time. An episode that reaches a limit is graded as it stands. */
  limits?: Scenery["limits"] & { seconds?: number };
}

/** Runs one episode. The agent's crash is a `fail`, and any other failure but a `FatalError` an `error`. */
export async function runEpisode(job: EpisodeJob, setup: EpisodeSetup): Promise<EpisodeResult> {
  const { agent, signal, limits: { seconds } = {} } = setup;
  const tokens: SampledTokens[] = [];
  const prompts: Conversation[] = [];
  let live: LiveEpisode | undefined;
  try {
    live = await LiveEpisode.start(job, setup);
    const seed = deriveSeed(job.id);
    const crash = await driveAgent(goingOn(agent, job.opening), live.attempt, {
      seed,
      signal,
      seconds,
      tokens,
      prompts,
    });
    const episode = await live.finish(crash);
    return { episode: prompts.length > 0 ? { ...episode, prompts } : episode, tokens };
  } catch (error) {
    const result = live ? await live.breakOff(error) : errorResult(namesOf(job), error);
    if (error instanceof FatalError || error instanceof Unpriced) throw error;
    return result;
  }
}
