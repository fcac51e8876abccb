import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { deriveSeed, type Progress, silentProgress } from "@detour/core";
import { Engine, type TaskCode } from "@detour/rollout";
import type { JobSpec, Runtime } from "../trainer/protocol.ts";
import { noTracker, type Tracker } from "../trainer/tracker.ts";
import type { Checkpoint, PolicyServer, Trainer } from "../trainer/trainer.ts";
import { TrainerJob } from "../trainer/trainer-job.ts";
import { TINY, type TrainingSettings } from "./config.ts";

const WEIGHT_DECAY = 0.01;
const MAX_GRAD_NORM = 1;
/** In RL steps. The optimiser is twice the size of the weights. */
const OPTIMIZER_EVERY = 10;
/** Each request to the policy has a deadline of its own, so this one is only a last resort. */
const REMOTE_EPISODE_SECONDS = 86_400;

export interface RunControl {
  /** A `redis://` or `rediss://` URL. The policy's episodes then run on its workers. */
  redis?: string;
  /** With `redis`, from -100 to 100. Workers serve higher runs first. The default is 0. */
  priority?: number;
  /** Once it is aborted, the episodes under way are stored, and its reason is thrown. */
  signal?: AbortSignal;
  progress?: Progress;
}

/** The engine of a training run: one user, judge and prompt for the teacher and the policy alike. */
export function engineFor(
  config: TrainingSettings,
  world: TaskCode,
  control: RunControl & { probe?: boolean; blindfold?: boolean } = {},
): Engine {
  const { system, user, judge, tools, concurrency, maxTurns } = config;
  const { redis, priority, probe, blindfold, signal, progress } = control;
  const workers =
    redis === undefined ? undefined : { redis, priority, jobSeconds: REMOTE_EPISODE_SECONDS };
  const limits = { turns: maxTurns };
  return new Engine(world, {
    system,
    user,
    judge,
    tools,
    limits,
    concurrency,
    workers,
    toolsRedis: redis,
    probe,
    blindfold,
    signal,
    progress,
  });
}

/** What all stages of a run share. Its server starts when first needed, and `close` stops it. */
export class TrainingRun {
  readonly progress: Progress;
  #server: Promise<PolicyServer> | undefined;

  constructor(
    readonly folder: string,
    readonly config: TrainingSettings,
    readonly engine: Engine,
    readonly trainer: Trainer,
    readonly control: RunControl = {},
    readonly tracker: Tracker = noTracker,
  ) {
    this.progress = control.progress ?? silentProgress;
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  /** Makes a checkpoint the one that answers. */
  async serve(checkpoint: Checkpoint): Promise<void> {
    const { slots, threads } = this.config.server;
    const spec = { runtime: this.#runtime(threads), slots, log: this.path("server.log") };
    this.#server ??= this.trainer.serve(checkpoint, spec);
    await (await this.#server).load(checkpoint);
  }

  /** The served policy as a player. If `signal` is aborted, its reason ends the run. */
  async policy({ temperature, tokens }: { temperature: number; tokens?: boolean }) {
    if (!this.#server) throw new Error("No checkpoint is served.");
    const server = await this.#server;
    const model = server.model({ temperature, maxTokens: this.config.policy.maxTokens });
    return { player: { kind: "policy", model, tokens } as const, signal: server.signal };
  }

  /** The job of a stage. `model` is a checkpoint, a hub name, or a shape to start from. */
  job(stage: string, model: JobSpec["model"], objective?: JobSpec["objective"]): TrainerJob {
    const { seed, policy, rl, trainer } = this.config;
    const { threads, microBatchTokens, gradientCheckpointing, parallel } = trainer;
    const folder = this.path(stage);
    const isOurs = typeof model === "string" && model.startsWith(this.folder);
    const sharesCores = objective && rl.staleness > 0;
    const spare = sharesCores ? Math.ceil(availableParallelism() / 2) : undefined;
    const spec: JobSpec = {
      model: isOurs ? relative(folder, model) : model,
      lora: policy.lora,
      objective,
      // From random weights Muon learns several times sooner. It needs whole matrices.
      optimizer: policy.model === TINY && !objective && parallel === "ddp" ? "muon" : undefined,
      compareDrill: objective ? undefined : policy.compareDrill,
      runtime: this.#runtime(threads, spare),
      seed: deriveSeed(seed, stage),
      weightDecay: WEIGHT_DECAY,
      maxGradNorm: MAX_GRAD_NORM,
      keepCheckpoints: objective ? rl.staleness + 2 : 1,
      optimizerEvery: objective ? (trainer.optimizerEvery ?? OPTIMIZER_EVERY) : 1,
      microBatchTokens,
      gradientCheckpointing,
      parallel,
    };
    return new TrainerJob(folder, spec, this.trainer, this.control);
  }

  async close(): Promise<void> {
    await this.tracker.close();
    await this.engine.close();
    await (await this.#server?.catch(() => undefined))?.stop();
  }

  #runtime(given: number | undefined, spare?: number): Runtime {
    const { model, device, precision, maxLength, thinking, template, history } = this.config.policy;
    // The tiny model's passes are too short to share: on a busy machine, threads wait for each other.
    const threads = given ?? (model === TINY ? 1 : spare);
    return { device, precision, maxLength, thinking, template, history, threads };
  }
}
