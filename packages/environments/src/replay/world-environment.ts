import {
  Aliases,
  type Call,
  type CallOutcome,
  diffStates,
  type Environment,
  InputError,
  isTime,
  mintedPairs,
  type Snapshot,
  type ToolResult,
  tokensOf,
  type WorldEvent,
} from "@detour/core";
import type { Histories, Point } from "./histories.ts";

/** The world as it would be had no rival come. */
interface Calm {
  at: Point;
  /** For what the agent has made since, which each side names in its own way. */
  aliases: Aliases;
  /** The tokens of the state as the rival found it and left it. */
  known: ReadonlySet<string>;
  hasShown: boolean;
}

/** It is replaced on each change, never mutated. */
interface Position {
  at: Point;
  calm?: Calm;
}

/** A world's real tools as an environment. Time does not pass in it, and only calls change it. */
export class WorldEnvironment implements Environment {
  readonly now = 0;
  #position: Position;

  constructor(
    readonly tools: Environment["tools"],
    private readonly histories: Histories,
    root: Point,
  ) {
    this.#position = { at: root };
  }

  get state() {
    return this.#position.at.state;
  }

  async rival(call: Call): Promise<ToolResult> {
    const { at, calm } = this.#position;
    const { result, to } = await this.histories.step(at, call);
    if (to === at) return result;
    const fork = calm && !calm.hasShown ? calm : { at, aliases: new Aliases(), known: [] };
    const known = new Set([...fork.known, ...tokensOf([at.state, to.state])]);
    this.#position = { ...this.#position, at: to, calm: { ...fork, known, hasShown: false } };
    return result;
  }

  async preview(): Promise<undefined> {
    return undefined;
  }

  async patch(): Promise<void> {
    throw new InputError("A world changes only through calls of its tools.");
  }

  async advance(): Promise<WorldEvent[]> {
    return [];
  }

  snapshot(): Snapshot {
    const position = this.#position;
    return async () => {
      this.#position = position;
    };
  }

  async close(): Promise<void> {
    if (!this.histories.isRehearsal) await this.histories.close();
  }

  async call(given: Call): Promise<CallOutcome> {
    const { at, calm } = this.#position;
    // A replayed call names things as the calm world did.
    const call = calm?.aliases.toOurs(given) ?? given;
    const { result, to } = await this.histories.step(at, call);
    // To follow the calm world takes a second instance, so an episode does that only until the rival shows.
    const isWatched = calm && (!calm.hasShown || this.histories.isRehearsal);
    const { next = calm, showsRival } = isWatched ? await this.#follow(calm, call, result) : {};
    this.#position = { ...this.#position, at: to, calm: next };
    const patches = diffStates(at.state, to.state);
    const change: WorldEvent = { type: "change", minute: 0, cause: "call", patches };
    return { result, minutes: 0, events: patches.length > 0 ? [change] : [], showsRival };
  }

  /** Makes the same call in the calm world, and compares. */
  async #follow(calm: Calm, call: Call, result: ToolResult) {
    const { minted } = this.histories;
    const { result: without, to } = await this.histories.step(calm.at, calm.aliases.toTheirs(call));
    const isChance = (token: string) =>
      !calm.known.has(token) || (isTime(token) && minted.has(token));
    const pairs = mintedPairs(result, without);
    const byChance = pairs?.filter((pair) => pair.every(isChance)) ?? [];
    const showsRival = byChance.length !== pairs?.length;
    const [aliases, hasShown] = [calm.aliases.with(byChance), calm.hasShown || showsRival];
    return { next: { ...calm, at: to, aliases, hasShown }, showsRival };
  }
}
