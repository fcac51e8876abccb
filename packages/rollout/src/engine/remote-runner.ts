import {
  digest,
  episodeSchema,
  InputError,
  type Progress,
  parseInput,
  sampledTokensSchema,
} from "@detour/core";
import { endpointSettingsSchema, modelSettingsSchema, sendableModel } from "@detour/models";
import { JobFailure, remoteQueue } from "@detour/queue";
import { readToolSettings, refuseManyMachines } from "@detour/tools";
import { z } from "zod";
import { budgetSchema, type Spending } from "../cost/spending.ts";
import { type EpisodeJob, type EpisodeResult, errorResult, namesOf } from "./episode-job.ts";
import { type ToolOptions, toolIdentity } from "./open-tools.ts";
import type { AgentSpec } from "./player.ts";
import { type Staging, sentStagingSchema } from "./staging.ts";
import type { TaskCode } from "./task-code.ts";

/** A Redis whose workers run episodes. */
export interface Workers {
  /** A `redis://` or `rediss://` URL. */
  redis: string;
  /** How long one try of an episode may take. The default is an hour. */
  jobSeconds?: number;
  /** From -100 to 100. Workers serve higher runs first. The default is 0. */
  priority?: number;
}

const workersSchema = z.object({
  redis: z.string(),
  jobSeconds: z.number().positive().max(604_800).optional(),
  priority: z.number().int().min(-100).max(100).optional(),
});

export const runSetupSchema = z.object({
  agent: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("baseline"), name: z.string() }),
    z.object({ kind: z.literal("model"), model: modelSettingsSchema }),
    z.object({
      kind: z.literal("policy"),
      model: modelSettingsSchema,
      tokens: z.boolean().optional(),
    }),
    z.object({ kind: z.literal("remote"), endpoint: endpointSettingsSchema }),
    z.object({ kind: z.literal("own"), name: z.string(), source: z.string(), path: z.string() }),
  ]),
  staging: sentStagingSchema,
  probe: z.boolean().optional(),
  budget: budgetSchema.optional(),
  /** Digests of the user's modules, tool settings and world. A worker must have their like. */
  modules: z.array(z.object({ path: z.string(), source: z.string() })).default([]),
  tools: z.string().optional(),
  world: z.string().optional(),
});

/** What a coordinator tells its workers. It holds no key and no code. */
export type RunSetup = z.infer<typeof runSetupSchema>;

const resultSchema = z.object({ episode: episodeSchema, tokens: z.array(sampledTokensSchema) });

/** Checks a result but keeps the order of its fields, so that stored rows match a local run's. */
function assertResult(value: unknown): asserts value is EpisodeResult {
  resultSchema.parse(value);
}

interface Work extends ToolOptions {
  world: TaskCode;
  staging: Staging;
  agent: AgentSpec;
  concurrency: number;
  probe?: boolean;
  spending?: Spending;
  signal?: AbortSignal;
  progress?: Progress;
}

/** Runs an agent's episodes on workers. `served` waits for one of them to join. */
export async function remoteRunner(workers: Workers, work: Work) {
  const { redis: url, jobSeconds, priority } = parseInput(workersSchema, workers, "the run");
  const { concurrency: capacity, signal: drain, progress } = work;
  const queue = await remoteQueue<EpisodeJob, EpisodeResult>("episodes", {
    url,
    setup: await setupOf(work),
    capacity,
    timeoutMs: jobSeconds && jobSeconds * 1000,
    priority,
    drain,
    progress,
    parse(result) {
      assertResult(result);
      return result;
    },
  });
  const run = (job: EpisodeJob) =>
    queue.run(job).catch((error) => {
      if (!(error instanceof JobFailure)) throw error;
      progress?.warn(`Episode ${job.id} failed on every try: ${error.message}`);
      return errorResult(namesOf(job), `Its job failed on every try: ${error.message}`);
    });
  const unfollow = work.spending?.follow(queue.tally);
  const close = () => {
    unfollow?.();
    return queue.close();
  };
  return { run, served: queue.served, close };
}

async function setupOf(work: Work): Promise<RunSetup> {
  const { world, staging, agent, probe, spending, tools: given } = work;
  if (world.file?.isShared) {
    throw new InputError(
      "Workers cannot take turns at a world's shared server. Leave out --redis.",
    );
  }
  if (world.hasObjects || (agent.kind === "own" && agent.path === undefined)) {
    throw new InputError(
      "Workers cannot be sent code. With redis, give your agent and domainModules as paths.",
    );
  }
  const tools = given === undefined ? undefined : await readToolSettings(given);
  if (tools?.recording) {
    throw new InputError(
      "Recordings lie on one machine's disk. Record and replay without --redis.",
    );
  }
  if (tools) refuseManyMachines(tools);
  const { user, judge } = staging;
  return runSetupSchema.parse({
    agent: "model" in agent ? { ...agent, model: sendableModel(agent.model) } : agent,
    staging: {
      ...staging,
      user: typeof user === "string" ? user : sendableModel(user),
      judge: judge && sendableModel(judge),
    },
    probe,
    budget: spending?.budget,
    modules: world.modules,
    world: world.file?.source,
    tools: tools && digest(await toolIdentity(tools)),
  });
}
