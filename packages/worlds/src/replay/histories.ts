import {
  type Call,
  type CaseTask,
  canonicalJson,
  diffStates,
  Evaluator,
  FatalError,
  fillTemplates,
  type Json,
  type JsonObject,
  messageOf,
  type ToolResult,
  withoutSecrets,
} from "@detour/core";
import type { Instances } from "../systems/instances.ts";
import type { Instance } from "../systems/start-instance.ts";
import { Aliases, isTime, mintedPairs } from "./aliases.ts";

/** One follows the agent, one the world with no rival, and one is spare. */
const MAX_INSTANCES = 3;
const MAX_SHOWN = 120;

/** A state of the world, known by the writes that led to it. */
export interface Point {
  state: JsonObject;
  from?: { point: Point; call: Call; result: ToolResult };
  steps: Map<string, Step>;
}

export interface Step {
  result: ToolResult;
  to: Point;
}

/** An instance, and where it stands. */
interface Cursor {
  instance: Instance;
  at: Point;
  aliases: Aliases;
}

export interface Stage {
  instances: Instances;
  tools: ReadonlyMap<string, { name: string; isRead: boolean }>;
}

/**
 * The ways that one case's world can go. A call can be made from any point, because an instance is
 * brought there by replay. Ids and timestamps keep the names that they had when first seen.
 */
export class Histories {
  /** The ids and timestamps that were found to differ between instances. */
  readonly minted = new Set<string>();
  /** How many writes have cost an instance its place. */
  moves = 0;
  /** Calls are guesses from now on. One that breaks the server counts as refused. */
  guesses = false;
  #root: Point | undefined;
  #cursors: Cursor[] = [];
  #endTurn: (() => void) | undefined;

  /** If it `remembers`, a call that was made from a point before is not made again. */
  constructor(
    private readonly stage: Stage,
    private readonly start: Pick<CaseTask, "setup" | "reads">,
    private readonly remembers: boolean,
  ) {}

  /** The point after the set-up. */
  async root(): Promise<Point> {
    this.#endTurn ??= await this.stage.instances.takeTurn();
    return this.#root ?? (await this.#freshCursor()).at;
  }

  /** A write that is only `tried` counts for nothing if the state does not show it. */
  async step(from: Point, call: Call, { tried = false } = {}): Promise<Step> {
    const key = canonicalJson(call);
    const known = from.steps.get(key);
    if (known) return known;
    const cursor = await this.#cursorAt(from);
    const { instance, aliases } = cursor;
    const given = await this.#call(instance, aliases.toTheirs(call)).catch((error): ToolResult => {
      if (this.guesses) return { ok: false, error: messageOf(error) };
      throw error;
    });
    const result = aliases.toOurs(given);
    if (!instance.isSound) {
      // If the server is down for good, the next replay says so.
      this.#cursors = this.#cursors.filter((other) => other !== cursor);
      this.moves += 1;
      await instance.close();
    } else if (!this.stage.tools.get(call.tool)?.isRead) {
      const state = aliases.toOurs(await this.#readState(instance));
      const isSame = mintedPairs(from.state, state)?.every(
        ([ours]) => isTime(ours) && this.minted.has(ours),
      );
      if (!isSame || (result.ok && !tried)) {
        cursor.at = { state, from: { point: from, call, result }, steps: new Map() };
        this.moves += 1;
      }
    }
    const step = { result, to: cursor.at };
    if (this.remembers) from.steps.set(key, step);
    return step;
  }

  async close(): Promise<void> {
    const { instances } = this.stage;
    const given = this.#cursors.splice(0).map(({ instance }) => instances.giveBack(instance));
    await Promise.all(given).finally(this.#endTurn);
  }

  async #cursorAt(target: Point): Promise<Cursor> {
    const ahead: Point[] = [];
    let cursor: Cursor | undefined;
    for (let point: Point | undefined = target; point; point = point.from?.point) {
      cursor = this.#cursors.find(({ at }) => at === point);
      if (cursor) break;
      ahead.unshift(point);
    }
    cursor ??= await this.#freshCursor();
    this.#cursors = [...this.#cursors.filter((other) => other !== cursor), cursor];
    for (const point of ahead) {
      if (!point.from) continue;
      const { call, result } = point.from;
      const again = await this.#call(cursor.instance, cursor.aliases.toTheirs(call));
      const state = await this.#readState(cursor.instance);
      this.#align(cursor, { result, state: point.state }, { result: again, state }, call.tool);
      cursor.at = point;
    }
    return cursor;
  }

  async #freshCursor(): Promise<Cursor> {
    const { instances } = this.stage;
    if (this.#cursors.length >= (instances.isShared ? 1 : MAX_INSTANCES)) {
      for (const { instance } of this.#cursors.splice(0, 1)) await instances.giveBack(instance);
    }
    const instance = await instances.take();
    try {
      await this.#setUp(instance);
      const state = await this.#readState(instance);
      this.#root ??= { state, steps: new Map() };
      const cursor = { instance, at: this.#root, aliases: new Aliases() };
      this.#align(cursor, { state: this.#root.state }, { state }, "the set-up");
      this.#cursors.push(cursor);
      return cursor;
    } catch (error) {
      await instance.close();
      throw error;
    }
  }

  async #setUp(instance: Instance): Promise<void> {
    const made: JsonObject = {};
    for (const { tool, args, as } of this.start.setup) {
      const filled = fillTemplates(args, new Evaluator(made));
      const result = await this.#call(instance, { tool, args: filled });
      if (!result.ok) {
        throw new FatalError(`setup: ${tool} ${shown(filled)} was refused: ${result.error}`);
      }
      if (as) made[as] = result.value;
    }
  }

  async #readState(instance: Instance): Promise<JsonObject> {
    const state: JsonObject = {};
    for (const [name, read] of Object.entries(this.start.reads)) {
      const result = await this.#call(instance, read);
      state[name] = result.ok ? result.value : null;
    }
    return state;
  }

  #call(instance: Instance, { tool, args }: Call): Promise<ToolResult> {
    return instance.call({ tool: this.stage.tools.get(tool)?.name ?? tool, args });
  }

  /** The same calls were made on both sides, so whatever differs was minted. */
  #align(cursor: Cursor, ours: JsonObject, theirs: JsonObject, after: string): void {
    const pairs = mintedPairs(ours, theirs);
    if (!pairs) {
      const [{ path = [], value } = {}] = diffStates(ours, cursor.aliases.toOurs(theirs)).slice(-1);
      throw new FatalError(
        `The world is not repeatable: after ${after}, a fresh instance has ${shown(value)} at ` +
          `${path.join(".")}, and the first did not. Keep its data in the scratch folder, or ` +
          "give reset calls. Only ids and timestamps may differ.",
      );
    }
    for (const [token] of pairs) this.minted.add(token);
    cursor.aliases = cursor.aliases.with(pairs);
  }
}

const shown = (value: Json | undefined) =>
  withoutSecrets(JSON.stringify(value) ?? "nothing").slice(0, MAX_SHOWN);
