import type { Domain, Episode, StopReason, Turn, Usage } from "@detour/core";
import {
  gradeAs,
  judgeEpisode,
  kindOf,
  settingOf,
  type TaskKind,
  totalUsage,
} from "@detour/evaluator";
import { type Attempt, type AttemptOptions, startAttempt } from "@detour/injector";
import type { Model } from "@detour/models";
import { modelUser } from "../users/model-user.ts";
import type { Crash } from "./crash.ts";
import { type EpisodeJob, type EpisodeResult, errorResult, namesOf } from "./episode-job.ts";

/** All that takes part in an episode, but its agent. */
export interface Scenery extends Omit<AttemptOptions, "variant"> {
  domain: Domain;
  /** For a task that is of no built-in kind. */
  kind?: TaskKind;
  /** Plays the user, in place of `user`. */
  userModel?: Model;
  /** Grades the answers to queries and the impossible tasks, in place of the rules. */
  judge?: Pick<Model, "complete">;
}

/** An episode between its start and its grade, whoever gives its turns. */
export class LiveEpisode {
  private constructor(
    readonly job: EpisodeJob,
    readonly attempt: Attempt,
    private readonly kind: TaskKind,
    private readonly judge: Scenery["judge"],
    private readonly userUsages: (Usage | undefined)[],
  ) {}

  static async start(job: EpisodeJob, scenery: Scenery): Promise<LiveEpisode> {
    const { task, variant } = job;
    const {
      domain,
      kind = kindOf(task),
      userModel,
      judge,
      system,
      limits,
      blindfold,
      guard,
    } = scenery;
    const setting = settingOf(task, kind);
    const usages: (Usage | undefined)[] = [];
    const briefing = { query: task.query, user: setting.user };
    const user =
      userModel && !setting.user.turns
        ? modelUser(userModel, briefing, (it) => usages.push(it))
        : scenery.user;
    const attempt = await startAttempt(setting, domain, {
      variant,
      user,
      system,
      limits,
      blindfold,
      guard,
    });
    return new LiveEpisode(job, attempt, kind, judge, usages);
  }

  /** Frees the world, and grades the episode as it stands, or as a failure after a crash. */
  async finish(crash?: Crash): Promise<Episode> {
    const { job, attempt, kind, judge } = this;
    attempt.stop(crash ? "crashed" : "answered");
    await attempt.close();
    const grade = gradeAs(kind, job.task, attempt.transcript);
    const episode: Episode = { ...namesOf(job), ...grade, ...this.#record() };
    if (episode.stopReason === "crashed") episode.error = crash?.message;
    return judge ? judgeEpisode(judge, kind, job.task, episode) : episode;
  }

  /** Frees the world, and ends the episode as an error. */
  async breakOff(error: unknown): Promise<EpisodeResult> {
    this.attempt.stop("error");
    // The first failure is the one to report.
    await this.attempt.close().catch(() => {});
    return errorResult({ ...namesOf(this.job), ...this.#record() }, error);
  }

  /** Takes a turn that comes from outside, and gives the episode once it is over. It never throws. */
  step(turn: Turn): Promise<Episode | undefined> {
    return this.attempt.act(turn).then(
      () => this.attempt.stopReason && this.end(this.attempt.stopReason),
      async (error) => (await this.breakOff(error)).episode,
    );
  }

  /** As `finish`, where a failure to grade is the episode's outcome. */
  end(reason: StopReason): Promise<Episode> {
    this.attempt.stop(reason);
    return this.finish().catch(async (error) => (await this.breakOff(error)).episode);
  }

  #record() {
    const { attempt, userUsages } = this;
    const record = { ...attempt.transcript, tools: attempt.tools };
    return userUsages.length > 0 ? { ...record, overhead: totalUsage(userUsages) } : record;
  }
}

/** What a player is told of an episode that is over. */
export function verdictOf({ outcome, reward, stopReason, checks, error }: Episode) {
  return { outcome, reward, stopReason, checks, error };
}
export type Verdict = ReturnType<typeof verdictOf>;
