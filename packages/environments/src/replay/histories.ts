import {
  Aliases,
  type Call,
  canonicalJson,
  DetourError,
  Evaluator,
  FatalError,
  fillTemplates,
  isTime,
  type Json,
  type JsonObject,
  kindOfCall,
  messageOf,
  mintedPairs,
  type Opening,
  type ToolResult,
  type ToolSpec,
  withoutSecrets,
} from "@detour/core";
import type { Instances } from "../systems/instances.ts";
import type { Instance, Target } from "../systems/start-instance.ts";
import { firstDifference } from "./first-difference.ts";

/** One follows the agent, one the world with no rival, and one is spare. */
const MAX_INSTANCES = 3;
const MAX_RENEWED = 2;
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
  /** The hidden ones too, each with its name on the server. */
  tools: Readonly<Record<string, Pick<ToolSpec, "kind" | "onlyReads"> & Target>>;
}

/**
 * The ways that one case's world can go. A call can be made from any point, because an instance is
 * brought there by replay. Ids and timestamps keep the names that they had when first seen.
 */
export class Histories {
  /** The ids and timestamps that were found to differ between instances. */
  readonly minted: Set<string>;
  /** A rehearsal never makes a call twice from one point, and one that breaks the server is refused. */
  readonly isRehearsal: boolean;
  #root: Point | undefined;
  #cursors: Cursor[] = [];
  #endTurn: (() => void) | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly start: Opening,
    mintedInRehearsal?: Set<string>,
  ) {
    this.minted = mintedInRehearsal ?? new Set();
    this.isRehearsal = mintedInRehearsal !== undefined;
  }

  /** The point after the set-up. */
  async root(): Promise<Point> {
    this.#endTurn ??= await this.stage.instances.takeTurn();
    return this.#root ?? (await this.#freshCursor()).at;
  }

  async step(from: Point, { tool, args }: Call): Promise<Step> {
    const call = { tool, args };
    const key = canonicalJson(call);
    const known = from.steps.get(key);
    if (known) return known;
    const cursor = await this.#cursorAt(from);
    const { instance, aliases } = cursor;
    const given = await this.#call(instance, aliases.toTheirs(call)).catch((error): ToolResult => {
      if (this.isRehearsal) return { ok: false, error: messageOf(error) };
      throw error;
    });
    const result = aliases.toOurs(given);
    if (!instance.isSound) {
      // If the server is down for good, the next replay says so.
      this.#cursors = this.#cursors.filter((other) => other !== cursor);
      await instance.close();
    } else if (kindOfCall(this.stage.tools, call) !== "read") {
      const state = aliases.toOurs(await this.#readState(instance));
      const isSame = mintedPairs(from.state, state)?.every(
        ([ours]) => isTime(ours) && this.minted.has(ours),
      );
      if (!isSame || result.ok) {
        cursor.at = { state, from: { point: from, call, result }, steps: new Map() };
      }
    }
    const step = { result, to: cursor.at };
    if (this.isRehearsal) from.steps.set(key, step);
    return step;
  }

  async close(): Promise<void> {
    const { instances } = this.stage;
    const given = this.#cursors
      .splice(0)
      .map(({ instance }) => instances.giveBack(instance, { isWarm: this.isRehearsal }));
    await Promise.all(given).finally(this.#endTurn);
  }

  async #cursorAt(target: Point): Promise<Cursor> {
    const nearest = (point?: Point): Cursor | undefined =>
      point && (this.#cursors.find(({ at }) => at === point) ?? nearest(point.from?.point));
    const cursor = nearest(target) ?? (await this.#freshCursor());
    this.#cursors = [...this.#cursors.filter((other) => other !== cursor), cursor];
    await this.#bring(cursor, target);
    return cursor;
  }

  /** Makes the calls that lead from where a cursor stands to a later point. */
  async #bring(cursor: Cursor, target: Point): Promise<void> {
    if (cursor.at === target || !target.from) return;
    const { point, call, result } = target.from;
    await this.#bring(cursor, point);
    const again = await this.#call(cursor.instance, cursor.aliases.toTheirs(call));
    const state = await this.#readState(cursor.instance);
    this.#align(cursor, { result, state: target.state }, { result: again, state }, call.tool);
    cursor.at = target;
  }

  async #freshCursor(): Promise<Cursor> {
    const { instances } = this.stage;
    const most = instances.isShared
      ? 1
      : this.stage.instances.renews === false
        ? MAX_INSTANCES
        : MAX_RENEWED;
    const [oldest] = this.#cursors.length >= most ? this.#cursors.splice(0, 1) : [];
    let cursor = oldest && (await this.#renewed(oldest));
    if (!cursor) {
      if (oldest) await instances.giveBack(oldest.instance, { isWarm: false });
      const instance = await instances.take({ isWarm: this.isRehearsal });
      cursor = await this.#begin(instance).catch(async (error) => {
        await instance.close();
        throw error;
      });
    }
    this.#cursors.push(cursor);
    return cursor;
  }

  /**
   * A used instance at the start again, where that is quicker than a new one. It is trusted once it
   * has come to the same start, and by the same calls to the same point as before.
   */
  async #renewed({ instance, at }: Cursor): Promise<Cursor | undefined> {
    if (!this.isRehearsal || this.stage.instances.renews === false || this.stage.instances.canReset)
      return undefined;
    const renew = () => instance.renew().then(() => this.#begin(instance));
    try {
      if (this.stage.instances.renews) return await renew();
      // A state that is as it began cannot show whether the server's data was put back.
      if (mintedPairs(at.state, this.#root?.state)) return undefined;
      await this.#bring(await renew(), at);
      this.stage.instances.renews = true;
      return await renew();
    } catch (error) {
      if (!(error instanceof DetourError)) throw error;
      this.stage.instances.renews = false;
      return undefined;
    }
  }

  async #begin(instance: Instance): Promise<Cursor> {
    await this.#setUp(instance);
    const state = await this.#readState(instance);
    this.#root ??= { state, steps: new Map() };
    const cursor = { instance, at: this.#root, aliases: new Aliases() };
    this.#align(cursor, { state: this.#root.state }, { state }, "the set-up");
    return cursor;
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
    return instance.call(this.stage.tools[tool] ?? { server: "", name: tool }, args);
  }

  /** The same calls were made on both sides, so whatever differs was minted. */
  #align(cursor: Cursor, ours: JsonObject, theirs: JsonObject, after: string): void {
    const pairs = mintedPairs(ours, theirs);
    if (!pairs) {
      const found = firstDifference(ours, cursor.aliases.toOurs(theirs));
      throw new FatalError(
        `The world is not repeatable: after ${after}, a fresh instance has ${shown(found.theirs)} ` +
          `at ${found.path.join(".")}, and the first had ${shown(found.ours)}. Keep its data in ` +
          "the scratch folder, or give reset calls. Only ids and timestamps may differ.",
      );
    }
    for (const [token] of pairs) this.minted.add(token);
    cursor.aliases = cursor.aliases.with(pairs);
  }
}

const shown = (value: Json | undefined) =>
  withoutSecrets(JSON.stringify(value) ?? "nothing").slice(0, MAX_SHOWN);
