import { settingOf } from "@detour/arena";
import {
  type Attempt,
  type Call,
  type CaseTask,
  type Domain,
  dataWithoutSecrets,
  dataWithSecrets,
  type Observation,
  type Transcript,
  type Trigger,
} from "@detour/core";
import { startAttempt } from "@detour/injector";
import { type Ending, endingOf } from "../cases/check-case.ts";
import type { WorldFile } from "../file/open-world-file.ts";
import { Aliases, mintedPairs } from "../replay/aliases.ts";
import { Histories } from "../replay/histories.ts";
import { worldDomain } from "../replay/world-domain.ts";

/** A recorded episode, played again on instances of today. Calls that were made once cost nothing. */
export class Rehearsal {
  readonly histories: Histories;
  /** The episode's calls and last words, with the ids of these instances. */
  calls: Call[] = [];
  answer = "";
  /** What the episode called the things that these instances made. */
  aliases = new Aliases();
  readonly #domain: Domain;

  constructor(
    readonly world: WorldFile,
    readonly task: CaseTask,
  ) {
    this.histories = new Histories(world, task, true);
    this.#domain = worldDomain(world.domain, world, this.histories);
  }

  /** Plays some calls from the start, and leaves the attempt open. */
  async play(triggers: Trigger[], calls: readonly Call[]): Promise<Attempt> {
    const setting = settingOf(this.task, this.world.kind);
    const limits = { turns: Number.POSITIVE_INFINITY };
    const attempt = await startAttempt({ ...setting, triggers }, this.#domain, { limits });
    for (const { tool, args } of calls) await attempt.call(tool, args);
    return attempt;
  }

  /** What checks would see, had an attempt ended with the episode's last words. */
  endingOf(attempt: Attempt): Ending {
    return { ...endingOf(attempt.transcript), answer: this.answer };
  }

  /** Learns an episode. It gives its ending, or nothing where it no longer gives the same results. */
  async learn(episode: Transcript): Promise<Ending | undefined> {
    const recorded = endingOf(episode);
    const attempt = await this.play([], []);
    // The record has marks for its secrets. Those that these instances show are put back.
    const secrets = new Map<string, string>();
    const isAlike = (ours: unknown, theirs: unknown) => {
      const pairs = mintedPairs(dataWithoutSecrets(ours, secrets), dataWithoutSecrets(theirs));
      for (const [token] of pairs ?? []) this.histories.minted.add(token);
      this.aliases = this.aliases.with(pairs ?? []);
      return pairs !== undefined;
    };
    if (!isAlike(attempt.environment.state, recorded.initial)) return undefined;
    for (const event of episode.events) {
      if (event.type !== "call" || event.raw !== undefined) continue;
      const then: Observation = JSON.parse(episode.messages[event.message]?.content ?? "{}");
      if (then.error?.startsWith("Not run: ")) continue;
      const args = dataWithSecrets(this.aliases.toOurs(event.args), secrets);
      const call = { tool: event.tool, args };
      const now = await attempt.call(call.tool, call.args);
      if (event.kind !== "other" && !isAlike(now, then)) return undefined;
      this.calls.push(call);
    }
    if (!isAlike(attempt.environment.state, recorded.state)) return undefined;
    this.answer = dataWithSecrets(this.aliases.toOurs(recorded.answer), secrets);
    this.histories.guesses = true;
    return this.endingOf(attempt);
  }
}

/** Lends a rehearsal of an episode to some work. It gives nothing if the episode does not replay. */
export async function rehearse<T>(
  { world, task, episode }: { world: WorldFile; task: CaseTask; episode: Transcript },
  work: (rehearsal: Rehearsal, ending: Ending) => Promise<T>,
): Promise<T | undefined> {
  const rehearsal = new Rehearsal(world, task);
  try {
    const ending = await rehearsal.learn(episode);
    return ending && (await work(rehearsal, ending));
  } finally {
    await rehearsal.histories.close();
  }
}
