import {
  type Agent,
  type BaseTask,
  type Desk,
  type Domain,
  digest,
  type Episode,
  type Progress,
  type ProgressStep,
  type RateLimiter,
  silentProgress,
} from "@detour/core";
import { judgeEpisode, kindOf, regrade } from "@detour/evaluator";
import { domainOf } from "@detour/injector";
import {
  Endpoint,
  isModel,
  type Model,
  type ModelSource,
  meteredTurn,
  type OpenModel,
  openModel,
  probe,
  type Role,
  setThoughtsApart,
} from "@detour/models";
import { localRateLimiter } from "@detour/queue";
import { atlas } from "@detour/tools";
import pLimit, { type LimitFunction } from "p-limit";
import { type AgentMaker, baselineNamed } from "../agents/baselines.ts";
import { modelAgent } from "../agents/model-agent.ts";
import { adoptAgent } from "../agents/own-agent.ts";
import { remoteAgent } from "../agents/remote-agent.ts";
import type { Spending } from "../cost/spending.ts";
import type { EpisodeStore } from "../store/episode-store.ts";
import { isPlayable, type StoredTask } from "../store/run-record.ts";
import { absentUser } from "../users/absent-user.ts";
import type { MeteredDesk } from "./drive-agent.ts";
import type { EpisodeJob, EpisodeResult } from "./episode-job.ts";
import { inLanes } from "./in-lanes.ts";
import { LiveEpisode, type Scenery } from "./live-episode.ts";
import { closeTools, openTools, type ToolOptions } from "./open-tools.ts";
import type { AgentSpec, Player } from "./player.ts";
import { remoteRunner, type Workers } from "./remote-runner.ts";
import { runEpisode } from "./run-episode.ts";
import { readStaging, type Staging, type StagingOptions } from "./staging.ts";
import type { TaskCode } from "./task-code.ts";

const DEFAULT_CONCURRENCY = 8;

export interface EngineOptions extends StagingOptions, ToolOptions {
  /** Episodes at once, over all batches. The default is 8. */
  concurrency?: number;
  /** With them, each `AgentSpec` plays on the workers of a Redis. */
  workers?: Workers;
  /** The URL of a Redis, through which this process's tools share their cache and rate limits. */
  toolsRedis?: string;
  /** Whether each model is sent one small request before its first episode. */
  probe?: boolean;
  /** Keeps `requestsPerMinute`. The default counts this engine's requests alone. */
  limiter?: RateLimiter;
  /** Counts every request, here and on workers, and stops them at its cap. */
  spending?: Spending;
  /** Once it is aborted, the episodes under way are finished and stored, and its reason is thrown. */
  signal?: AbortSignal;
  progress?: Progress;
}

/** Episodes for one player. */
export interface EpisodeBatch {
  player: Player;
  jobs: Iterable<EpisodeJob>;
  /** Jobs that it has graded are skipped, and new results are added to it. */
  store: Pick<EpisodeStore, "isGraded" | "add">;
  step?: ProgressStep;
  /** In place of the engine's limit, for episodes in this process. */
  turns?: number;
  /** Aborting it breaks off the episodes in this process, as errors. */
  signal?: AbortSignal;
  /** Called with each new result. A throw ends the batch. */
  onResult?(result: EpisodeResult): void;
}

type Runner = (
  job: EpisodeJob,
  options: Pick<EpisodeBatch, "turns" | "signal">,
) => Promise<EpisodeResult>;

/**
 * What every command plays its episodes through. It opens tools, models and workers when they are
 * first needed, and `close` ends them all.
 */
export class Engine {
  readonly staging: Staging;
  readonly concurrency: number;
  readonly #progress: Progress;
  readonly #limit: LimitFunction;
  readonly #limiter: RateLimiter;
  readonly #opened: { close(): Promise<void> }[] = [];
  /** The models that play, which come before a user and a judge in their claim to a key. */
  readonly #leads: ModelSource[] = [];
  readonly #runners = new Map<unknown, Promise<Runner>>();
  #cast: Promise<Omit<Scenery, "domain"> & { domains: readonly Domain[] }> | undefined;

  constructor(
    readonly world: TaskCode,
    private readonly options: EngineOptions = {},
  ) {
    this.staging = readStaging(options);
    this.concurrency = options.concurrency ?? DEFAULT_CONCURRENCY;
    this.#progress = options.progress ?? silentProgress;
    this.#limit = pLimit(this.concurrency);
    this.#limiter = options.limiter ?? localRateLimiter();
  }

  /** Plays the jobs that the store lacks, and stores each result as it comes. */
  async play(batch: EpisodeBatch): Promise<void> {
    const { player, jobs, store, step, onResult } = batch;
    let errors = 0;
    function* missing() {
      for (const job of jobs) {
        if (store.isGraded(job.id)) step?.advance();
        else yield job;
      }
    }
    let runner: Promise<Runner> | undefined;
    const start = async (job: EpisodeJob) => {
      this.options.signal?.throwIfAborted();
      if (this.options.spending?.isOver) await this.options.spending.check();
      runner ??= this.runner(player);
      return (await runner)(job, batch);
    };
    await inLanes(missing(), this.concurrency, async (job) => {
      const stored = store.add(await this.#limit(start, job));
      if (stored?.episode.outcome === "error") errors += 1;
      if (stored) onResult?.(stored);
      step?.advance(1, errors > 0 ? `${errors} errored` : "");
    });
  }

  /** Opens all that a player's episodes need, so that a wrong set-up shows before the first. */
  runner(player: Player): Promise<Runner> {
    const { workers } = this.options;
    // A policy is described anew for each batch, and must not wait for its workers each time.
    const isData = "model" in player && !isModel(player.model);
    const key = isData ? digest(player) : player;
    const runner =
      this.#runners.get(key) ??
      (workers && typeof player !== "function"
        ? this.#onWorkers(player, workers)
        : this.#here(player));
    this.#runners.set(key, runner);
    return runner;
  }

  /** Starts an episode whose turns come from outside. The caller ends it. */
  async start(job: EpisodeJob, turns?: number): Promise<LiveEpisode> {
    return LiveEpisode.start(job, await this.#sceneryOf(job, turns));
  }

  /** Grades a stored episode again, with the judge if there is one. It needs no domain. */
  async regrade(task: StoredTask | undefined, stored: Episode): Promise<Episode> {
    if (!isPlayable(task, this.world.kinds)) return stored;
    const [kind, { judge }] = [kindOf(task, this.world.kinds), await this.cast()];
    // An episode of format 1 may have thoughts in its text.
    const messages = stored.messages.map((message) => {
      if (message.role !== "assistant") return message;
      const { content = null, reasoning_content: thoughts, original } = setThoughtsApart(message);
      return original ? { ...message, content, reasoning_content: thoughts, original } : message;
    });
    const episode = regrade(kind, task, { ...stored, messages });
    return judge ? judgeEpisode(judge, kind, task, episode) : episode;
  }

  /** Opens the tools, the user and the judge. */
  cast() {
    this.#cast ??= this.#openCast();
    return this.#cast;
  }

  /** Opens a model for any role, under the engine's request rate. */
  model(source: ModelSource, role?: Role): OpenModel {
    const server = isModel(source) ? source.name : new URL(source.baseUrl).origin;
    // The odd replies of a policy in training are no sign of a badly set-up server.
    const warn = role === "policy" ? undefined : this.#progress.warn;
    if (role === "agent" || role === "teacher") this.#leads.push(source);
    const { user, judge } = this.staging;
    const peers = [...this.#leads, user, judge].flatMap((it) =>
      typeof it === "object" && !isModel(it) ? it : [],
    );
    const meter = this.options.spending;
    return this.#keep(openModel(source, { role, peers, warn, meter, pace: this.#paceOf(server) }));
  }

  /** Warns of tool settings that none of the tasks would use. */
  checkTools(tasks: readonly BaseTask[]): void {
    if (this.options.tools === undefined || tasks.some(({ domain }) => domain.name === atlas.name))
      return;
    this.#progress.warn(
      `The tool settings have no effect: they are for tasks in the domain ${atlas.name}, such as ` +
        "query tasks, and these tasks have tools of their own.",
    );
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#cast, ...this.#runners.values()]);
    await Promise.all(this.#opened.splice(0).map((part) => part.close()));
    await this.world.file?.close();
  }

  async #here(player: Player): Promise<Runner> {
    const agentFor = await this.#agentOf(player);
    await this.cast();
    return async (job, { turns, signal }) => {
      const scenery = await this.#sceneryOf(job, turns);
      const agent = await agentFor(scenery.domain, job.task);
      return runEpisode(job, { ...scenery, agent, signal });
    };
  }

  async #onWorkers(agent: AgentSpec, workers: Workers): Promise<Runner> {
    const { world, staging, concurrency, options } = this;
    const remote = this.#keep(
      await remoteRunner(workers, { ...options, world, staging, agent, concurrency }),
    );
    if (options.probe) await remote.served();
    return remote.run;
  }

  async #agentOf(player: Player): Promise<AgentMaker> {
    const always = (agent: Agent) => () => agent;
    if (typeof player === "function") return player;
    switch (player.kind) {
      case "baseline":
        return baselineNamed(player.name);
      case "own": {
        // A limit on the whole episode comes first, and it is then graded as it stands.
        const { seconds } = this.staging.limits;
        const name = player.path ?? player.name;
        return always(this.#metered(adoptAgent(player.code, name, seconds && seconds + 1)));
      }
      case "model":
        return always(modelAgent(await this.#probed(player.model, "agent")));
      case "policy":
        return always(modelAgent(this.model(player.model, "policy"), player));
      case "remote": {
        const { baseUrl } = player.endpoint;
        const options = { warn: this.#progress.warn, pace: this.#paceOf(new URL(baseUrl).origin) };
        const endpoint = this.#keep(new Endpoint(player.endpoint, options));
        return always(this.#metered(remoteAgent(endpoint, baseUrl)));
      }
    }
  }

  #metered(agent: Agent): Agent {
    const { spending } = this.options;
    if (!spending) return agent;
    const { name } = agent;
    if (!("next" in agent)) {
      const metered = (desk: Desk): MeteredDesk => ({ ...desk, meter: spending });
      return { name, run: (desk) => agent.run(metered(desk)) };
    }
    return { name, next: (view) => meteredTurn(spending, name, () => agent.next(view)) };
  }

  async #openCast() {
    const { user, judge, system, blindfold, guard } = this.staging;
    const { tools, toolsRedis: redis } = this.options;
    const domains = [...this.world.domains];
    if (tools !== undefined) {
      const toolbox = await openTools({ tools, redis });
      domains.unshift(toolbox.domain);
      this.#keep({ close: () => closeTools(toolbox, this.#progress) });
    }
    return {
      domains,
      system,
      blindfold,
      guard,
      user: user === "none" ? absentUser : undefined,
      userModel: typeof user === "string" ? undefined : await this.#probed(user, "user"),
      judge: judge && (await this.#probed(judge, "judge")),
    };
  }

  async #sceneryOf({ task }: EpisodeJob, turns = this.staging.limits.turns) {
    const { domains, ...cast } = await this.cast();
    const limits = { ...this.staging.limits, turns };
    return {
      ...cast,
      limits,
      domain: domainOf(task, domains),
      kind: kindOf(task, this.world.kinds),
    };
  }

  async #probed(source: ModelSource, role: Role): Promise<Model> {
    const model = this.model(source, role);
    const tools = role === "agent";
    if (this.options.probe) await probe(model, { tools, warn: this.#progress.warn });
    return model;
  }

  #paceOf(server: string) {
    const { requestsPerMinute } = this.staging;
    if (requestsPerMinute === undefined) return undefined;
    return () => this.#limiter.take(server, 60_000 / requestsPerMinute);
  }

  #keep<Part extends { close(): Promise<void> }>(part: Part): Part {
    this.#opened.push(part);
    return part;
  }
}
