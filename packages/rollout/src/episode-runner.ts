import { totalUsage } from "@detour/arena";
import type { Agent, Domain, RateLimiter, Usage } from "@detour/core";
import { domainOf } from "@detour/injector";
import {
  type ChatModel,
  createChatModel,
  Endpoint,
  type EndpointSettings,
  type ModelSettings,
  probe,
} from "@detour/models";
import { localRateLimiter } from "@detour/queue";
import { baselineNamed } from "./agents/baselines.ts";
import { modelAgent } from "./agents/model-agent.ts";
import { adoptAgent } from "./agents/own-agent.ts";
import { remoteAgent } from "./agents/remote-agent.ts";
import type { EpisodePlan } from "./episode-plan.ts";
import { type EpisodeJob, type EpisodeResult, runEpisode } from "./run-episode.ts";
import { absentUser } from "./users/absent-user.ts";
import { modelUser } from "./users/model-user.ts";

/** An episode plan brought to life, in a coordinator or in a worker. */
export interface EpisodeRunner {
  run(job: EpisodeJob, signal?: AbortSignal): Promise<EpisodeResult>;
  /** Sends each model one small request, so that a wrong set-up shows before a run. */
  probe(): Promise<void>;
  close(): Promise<void>;
}

interface Surroundings {
  domains: readonly Domain[];
  /** The code of an agent whose kind is `own`. */
  ownAgent?: unknown;
  /** Keeps the plan's request rate. The default counts this runner's requests alone. */
  limiter?: RateLimiter;
  warn?(message: string): void;
}

/** Makes the agent, the user and the judge that a plan describes. */
export function createEpisodeRunner(plan: EpisodePlan, surroundings: Surroundings): EpisodeRunner {
  const { domains, ownAgent, warn, limiter = localRateLimiter() } = surroundings;
  const connections: { close(): Promise<void> }[] = [];
  const probes: (() => Promise<void>)[] = [];

  function paceOf({ baseUrl }: EndpointSettings) {
    const { requestsPerMinute } = plan;
    if (requestsPerMinute === undefined) return undefined;
    return () => limiter.take(new URL(baseUrl).origin, 60_000 / requestsPerMinute);
  }

  function connect(settings: ModelSettings, role: "agent" | "user" | "judge"): ChatModel {
    const model = createChatModel(settings, { warn, pace: paceOf(settings) });
    connections.push(model);
    probes.push(() => probe(model, { tools: role === "agent", warn }));
    return model;
  }

  function makeAgent({ agent: spec }: EpisodePlan): Agent | ((domain: Domain) => Agent) {
    if (spec.kind === "baseline") return baselineNamed(spec.name);
    if (spec.kind === "own") return adoptAgent(ownAgent, spec.path ?? spec.name);
    if (spec.kind === "model") return modelAgent(connect(spec.model, "agent"), spec);
    const endpoint = new Endpoint(spec.endpoint, { warn, pace: paceOf(spec.endpoint) });
    connections.push(endpoint);
    return remoteAgent(endpoint, spec.endpoint.baseUrl);
  }

  const agent = makeAgent(plan);
  const userModel = plan.user.kind === "model" ? connect(plan.user.model, "user") : undefined;
  const fixedUser = plan.user.kind === "none" ? absentUser : undefined;
  const judge = plan.judge && connect(plan.judge, "judge");

  return {
    async run(job, signal) {
      const domain = domainOf(job.task, domains);
      const usages: (Usage | undefined)[] = [];
      const { episode, tokens } = await runEpisode(job, {
        domain,
        agent: typeof agent === "function" ? agent(domain) : agent,
        user: userModel ? modelUser(userModel, job.task, (usage) => usages.push(usage)) : fixedUser,
        system: plan.system,
        limits: plan.limits,
        judge,
        signal,
      });
      if (usages.length > 0) episode.overhead = totalUsage([...usages, episode.overhead]);
      return { episode, tokens };
    },
    async probe() {
      for (const send of probes) await send();
    },
    async close() {
      await Promise.all(connections.map((connection) => connection.close()));
    },
  };
}
