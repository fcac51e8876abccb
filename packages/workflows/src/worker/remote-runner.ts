import {
  digest,
  episodeSchema,
  InputError,
  type Progress,
  parseInput,
  sampledTokensSchema,
} from "@detour/core";
import { JobFailure } from "@detour/queue";
import type { EpisodeJob, EpisodePlan, EpisodeResult, EpisodeRunner } from "@detour/rollout";
import { readToolSettings } from "@detour/tools";
import { z } from "zod";
import { sourceDigest } from "../evaluate/source-digest.ts";
import { type ToolOptions, toolIdentity } from "../serve/open-tools.ts";
import { remoteQueue } from "./remote-queue.ts";
import type { RunSetup } from "./run-setup.ts";

const numbersSchema = z.object({
  jobSeconds: z.number().positive().max(604_800).optional(),
  priority: z.number().int().min(-100).max(100).optional(),
});
const resultSchema = z.object({ episode: episodeSchema, tokens: z.array(sampledTokensSchema) });

/** Checks a result but keeps the order of its fields, so that stored rows match a local run's. */
function assertResult(value: unknown): asserts value is EpisodeResult {
  resultSchema.parse(value);
}

export interface RemoteOptions extends ToolOptions {
  domains?: readonly unknown[];
  domainModules?: readonly string[];
  jobSeconds?: number;
  priority?: number;
  probe?: boolean;
  signal?: AbortSignal;
  progress?: Progress;
}

interface Work {
  plan: EpisodePlan;
  concurrency: number;
}

/** Runs a plan's episodes on the workers of a Redis. Its `probe` waits for one of them to join. */
export async function remoteRunner(
  url: string,
  work: Work,
  options: RemoteOptions,
): Promise<EpisodeRunner> {
  const { progress } = options;
  const asked = { jobSeconds: options.jobSeconds, priority: options.priority };
  const { jobSeconds, priority } = parseInput(numbersSchema, asked, "the run");
  const queue = await remoteQueue<EpisodeJob, EpisodeResult>("episodes", {
    url,
    setup: await describePlan(work.plan, options),
    capacity: work.concurrency,
    timeoutMs: jobSeconds && jobSeconds * 1000,
    priority,
    drain: options.signal,
    progress,
    parse(result) {
      assertResult(result);
      return result;
    },
  });
  return {
    run: (job) =>
      queue.run(job).catch((error) => {
        if (!(error instanceof JobFailure)) throw error;
        progress?.warn(`Episode ${job.id} failed on every try: ${error.message}`);
        return brokenOff(job, `Its job failed on every try: ${error.message}`);
      }),
    probe: queue.served,
    close: queue.close,
  };
}

async function describePlan(plan: EpisodePlan, options: RemoteOptions): Promise<RunSetup> {
  const { agent, user, judge } = plan;
  if (options.domains?.length || (agent.kind === "own" && agent.path === undefined)) {
    throw new InputError(
      "Workers cannot be sent code. With redis, give your agent and domainModules as paths.",
    );
  }
  const models = [agent, user].map((role) => (role.kind === "model" ? role.model : undefined));
  const tools = options.tools === undefined ? undefined : await readToolSettings(options.tools);
  if (tools?.recording || [...models, judge].some((model) => model?.recordings)) {
    throw new InputError(
      "Recordings lie on one machine's disk. Record and replay without --redis.",
    );
  }
  return {
    plan,
    probe: options.probe ?? true,
    domainModules: (options.domainModules ?? []).map((path) => ({
      path,
      source: sourceDigest(path),
    })),
    agentSource: agent.kind === "own" && agent.path ? sourceDigest(agent.path) : undefined,
    tools: tools && digest(await toolIdentity(tools)),
  };
}

/** An episode that no worker could finish is an error, which the next resume tries again. */
function brokenOff({ id, task, variant, trial }: EpisodeJob, error: string): EpisodeResult {
  const failure = { outcome: "error", reward: null, stopReason: "error", error } as const;
  const nothing = { checks: [], minute: 0, messages: [], events: [], tools: [] };
  const names = { format: 1, id, taskId: task.id, trial, variant } as const;
  return { episode: { ...names, ...failure, ...nothing }, tokens: [] };
}
