import {
  type Call,
  type CallOutcome,
  DetourError,
  type Domain,
  defineDomain,
  diffStates,
  type Environment,
  inTurns,
  isJsonObject,
  type JsonObject,
  jsonObjectSchema,
  messageOf,
  type Patch,
  refuse,
  runChecked,
  type Scenario,
  type Snapshot,
  type ToolResult,
  type ToolSpec,
  toJson,
  valueAt,
  type WorldEvent,
} from "@detour/core";
import type { z } from "zod";

/** A tool that you already have. It keeps its state wherever it likes. */
export interface ConnectedTool<Input = unknown, Instance = unknown> extends ToolSpec {
  input: z.ZodType<Input>;
  /** Simulated minutes that pass after each call. The default is 1. */
  minutes?: number;
  /** `instance` is what the connection's `open` gave for this episode. */
  run(input: Input, instance?: Instance): unknown;
}

/** Gives a connected tool's `run` the type of its `input`. */
export function connectTool<Input, Instance = unknown>(
  tool: Omit<ConnectedTool<Input>, "run"> & { run(input: Input, instance: Instance): unknown },
): ConnectedTool<unknown, Instance> {
  return tool;
}

/** A system of your own, as Detour sets it up, watches it and changes it. */
export interface System {
  /** Puts it into the given state. */
  reset(state: JsonObject): unknown;
  /** Its state, in the shape that `reset` takes. */
  read(): unknown;
  /** Makes one field change. Without `value`, it removes the field. */
  patch(patch: Patch): unknown;
}

interface Connection<Instance> {
  name: string;
  version?: number;
  instructions?: string;
  /** With no moves to search, each blueprint needs a written `recovery`. */
  scenarios?: Scenario[];
  tools: Record<string, ConnectedTool<unknown, Instance>>;
  /** Whether a tool's throw is an answer for the agent, or an outage. By default, an answer. */
  isRefusal?(error: unknown): boolean;
}

/** A system that is started for one episode, and closed after it. */
type Disposable = System & { close?(): unknown };

/** Makes a domain of tools that `open` gives an instance for each episode. These run side by side. */
export function connectDomain<Instance extends Disposable>(
  connection: Connection<Instance> & { open(): Instance | Promise<Instance> },
): Domain;
/** Makes a domain of tools whose state lives in one system of your own. Its episodes take turns. */
export function connectDomain(connection: Connection<unknown> & System): Domain;
export function connectDomain(
  connection: Connection<unknown> & (System | { open(): Disposable | Promise<Disposable> }),
): Domain {
  const { name, version, instructions, scenarios } = connection;
  const tools = Object.fromEntries(
    Object.entries(connection.tools).map(([key, tool]) => [key, { minutes: 1, ...tool }]),
  );
  const domain = defineDomain({
    name,
    version,
    instructions,
    scenarios,
    tools,
    state: jsonObjectSchema,
  });

  async function openOn(seat: Seat, state: JsonObject, close: () => unknown) {
    const environment = new ConnectedEnvironment(connection, seat, close);
    await environment.reset(state).catch(async (error) => {
      await close();
      throw error;
    });
    return environment;
  }

  if (!("reset" in connection)) {
    return {
      ...domain,
      async open({ state }) {
        const system = await connection.open();
        return openOn({ system }, state, () => system.close?.());
      },
    };
  }
  const takeTurn = inTurns();
  return {
    ...domain,
    isShared: true,
    open: async ({ state }) => openOn({ system: connection }, state, await takeTurn()),
    async rehearse() {
      const [close, seat] = [await takeTurn(), { system: connection }];
      return { close, open: ({ state }) => openOn(seat, state, () => {}) };
    },
  };
}

/** A system, and the environment whose state it holds. */
interface Seat {
  system: System;
  holder?: Environment;
}

class ConnectedEnvironment implements Environment {
  state: JsonObject = {};
  now = 0;
  readonly mergesLists = true;
  readonly tools: Connection<unknown>["tools"];

  constructor(
    private readonly connection: Connection<unknown>,
    private readonly seat: Seat,
    readonly close: () => unknown,
  ) {
    this.tools = connection.tools;
  }

  async reset(state: JsonObject): Promise<void> {
    this.seat.holder = this;
    await this.seat.system.reset(JSON.parse(JSON.stringify(state)));
    await this.#read();
  }

  /** The system, in this environment's state. Another of the same rehearsal may have used it. */
  async #system(): Promise<System> {
    if (this.seat.holder !== this) await this.reset(this.state);
    return this.seat.system;
  }

  async call(call: Call): Promise<CallOutcome> {
    const before = this.state;
    const result = await this.#run(call);
    await this.#read();
    const patches = diffStates(before, this.state);
    const change: WorldEvent = { type: "change", minute: this.now, cause: "call", patches };
    const minutes = this.tools[call.tool]?.minutes ?? 1;
    return { result, minutes, events: patches.length > 0 ? [change] : [] };
  }

  async preview(call: Call, patches: Patch[]): Promise<ToolResult | undefined> {
    // A write may reach beyond the state that `patch` can put back, so it is never run twice.
    if (this.tools[call.tool]?.kind !== "read") return undefined;
    const undo = patches.map(({ path }) => ({ path, value: valueAt(this.state, path) }));
    await this.patch(patches);
    return this.#run(call).finally(() => this.patch(undo.toReversed()));
  }

  async patch(patches: Patch[]): Promise<void> {
    const system = await this.#system();
    for (const patch of patches) await system.patch(structuredClone(patch));
    await this.#read();
  }

  async advance(minutes: number): Promise<WorldEvent[]> {
    this.now += minutes;
    return [];
  }

  snapshot(): Snapshot {
    const { state, now } = this;
    return async () => {
      this.now = now;
      await this.reset(state);
    };
  }

  async #run(call: Call): Promise<ToolResult> {
    const system = await this.#system();
    const tool = this.tools[call.tool];
    if (!tool) throw new DetourError(`There is no tool ${call.tool}.`);
    return runChecked(tool.input, call.args, async (input) => {
      try {
        return await tool.run(input, system);
      } catch (error) {
        if (error instanceof Error && (this.connection.isRefusal?.(error) ?? true)) {
          refuse(messageOf(error));
        }
        throw error;
      }
    });
  }

  async #read(): Promise<void> {
    const state = toJson(await this.seat.system.read());
    if (!isJsonObject(state)) {
      throw new DetourError(`Domain ${this.connection.name}: read() must give a JSON object.`);
    }
    this.state = state;
  }
}
