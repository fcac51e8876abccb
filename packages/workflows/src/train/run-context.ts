import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import {
  type Checkpoint,
  type JobSpec,
  type PolicyServer,
  type Runtime,
  startPolicyServer,
  TrainerJob,
} from "@detour/cascade";
import {
  DEFAULT_SYSTEM_PROMPT,
  type Domain,
  deriveSeed,
  digest,
  type Progress,
  type TurnAgent,
} from "@detour/core";
import { type ChatModel, createChatModel, type ModelSettings } from "@detour/models";
import { type EpisodePlan, type EpisodeRunner, modelAgent } from "@detour/rollout";
import pLimit, { type LimitFunction } from "p-limit";
import { remoteRunner } from "../worker/remote-runner.ts";
import { TINY, type TrainingConfig } from "./config.ts";
import type { Machine } from "./machines.ts";

const WEIGHT_DECAY = 0.01;
const MAX_GRAD_NORM = 1;
/** Each request to the policy has a deadline of its own, so this one is only a last resort. */
const REMOTE_EPISODE_SECONDS = 86_400;

interface PolicyPlayer {
  agentFor(): TurnAgent;
  remote?: EpisodeRunner;
  signal: AbortSignal;
}

export interface RunControl {
  /** With `redis`, from -100 to 100. Workers serve higher runs first. The default is 0. */
  priority?: number;
  /** Once it is aborted, the episodes under way are stored, and its reason is thrown. */
  signal?: AbortSignal;
}

/** What all stages of a run share. Its server starts when first needed, and `close` stops it. */
export class RunContext {
  /** Holds all episodes together to the run's concurrency. */
  readonly limit: LimitFunction;
  /** Gives the rewards of the teacher's episodes and the policy's alike. */
  readonly judge: ChatModel | undefined;
  #server: Promise<PolicyServer> | undefined;
  readonly #clients = new Map<string, ChatModel>();
  readonly #remotes = new Map<string, Promise<EpisodeRunner>>();

  constructor(
    readonly folder: string,
    readonly config: TrainingConfig,
    readonly domains: readonly Domain[],
    readonly machine: Machine,
    readonly progress: Progress,
    private readonly redis?: string,
    readonly control: RunControl = {},
  ) {
    this.limit = pLimit(config.concurrency);
    this.judge = config.judge && createChatModel(config.judge, progress);
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  /** Makes a checkpoint the one that answers. */
  async serve(checkpoint: Checkpoint): Promise<void> {
    const { slots, gpus, threads, engine, vllmFlags: flags } = this.config.server;
    this.#server ??= startPolicyServer(checkpoint, {
      host: { ...this.machine, gpus },
      vllm: engine === "vllm" ? { flags, loraRank: this.config.policy.lora?.rank } : undefined,
      runtime: this.#runtime(threads),
      slots,
      log: this.path("server.log"),
    });
    await (await this.#server).load(checkpoint);
  }

  /** The served policy as an agent, through the same client as a remote model. */
  async policy(options: { temperature: number; tokens?: boolean }): Promise<PolicyPlayer> {
    if (!this.#server) throw new Error("No checkpoint is served.");
    const { baseUrl, apiKeyEnv, signal } = await this.#server;
    const { temperature } = options;
    const settings = { model: "policy", baseUrl, apiKeyEnv, temperature, timeoutSeconds: 3600 };
    const { maxTokens } = this.config.policy;
    const key = digest(settings);
    const client = this.#clients.get(key) ?? createChatModel({ ...settings, maxTokens });
    this.#clients.set(key, client);
    const agent: TurnAgent = modelAgent(client, options);
    const remote = await this.#remote({ ...settings, maxTokens }, options.tokens);
    return { agentFor: () => agent, remote, signal };
  }

  /** The job of a stage. `model` is a checkpoint, a hub name, or a shape to start from. */
  job(stage: string, model: JobSpec["model"], objective?: JobSpec["objective"]): TrainerJob {
    const { seed, policy, rl, trainer } = this.config;
    const { gpus, processes, threads, dispatch: _, ...rest } = trainer;
    const folder = this.path(stage);
    const isOurs = typeof model === "string" && model.startsWith(this.folder);
    const sharesCores = objective && rl.staleness > 0;
    const spare = sharesCores ? Math.ceil(availableParallelism() / 2) : undefined;
    const spec: JobSpec = {
      model: isOurs ? relative(folder, model) : model,
      lora: policy.lora,
      objective,
      runtime: this.#runtime(threads, spare),
      seed: deriveSeed(seed, stage),
      weightDecay: WEIGHT_DECAY,
      maxGradNorm: MAX_GRAD_NORM,
      keepCheckpoints: objective ? rl.staleness + 2 : 1,
      ...rest,
    };
    return new TrainerJob(folder, spec, { ...this.machine, gpus, processes }, this.control);
  }

  async close(): Promise<void> {
    await this.judge?.close();
    await Promise.allSettled([...this.#remotes.values()].map(async (it) => (await it).close()));
    await Promise.all([...this.#clients.values()].map((client) => client.close()));
    await (await this.#server?.catch(() => undefined))?.stop();
    await this.machine.close?.();
  }

  /** The workers' side of a policy. It lasts for the run, so that no batch waits for them to join. */
  #remote(model: ModelSettings, tokens = false): Promise<EpisodeRunner> | undefined {
    if (this.redis === undefined) return undefined;
    const { concurrency, maxTurns, tasks, judge } = this.config;
    const plan: EpisodePlan = {
      agent: { kind: "model", model, tokens },
      user: { kind: "profile" },
      judge,
      system: DEFAULT_SYSTEM_PROMPT,
      limits: { turns: maxTurns },
    };
    const options = {
      domainModules: tasks.domainModules,
      jobSeconds: REMOTE_EPISODE_SECONDS,
      probe: false,
      ...this.control,
      progress: this.progress,
    };
    const key = digest(plan);
    const remote =
      this.#remotes.get(key) ?? remoteRunner(this.redis, { plan, concurrency }, options);
    this.#remotes.set(key, remote);
    return remote;
  }

  #runtime(given: number | undefined, spare?: number): Runtime {
    const { model, device, precision, maxLength, thinking } = this.config.policy;
    // The tiny model's passes are too short to share: on a busy machine, threads wait for each other.
    const threads = given ?? (model === TINY ? 1 : spare);
    return { device, precision, maxLength, thinking, threads };
  }
}
