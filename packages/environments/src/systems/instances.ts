import { type Call, FatalError, inTurns } from "@detour/core";
import { type Instance, type Server, startInstance } from "./start-instance.ts";

/** Lends instances of a world's server. With `reset` calls, they are used again. */
export class Instances {
  readonly #idle: Instance[] = [];
  readonly #takeTurn = inTurns();

  constructor(
    private readonly server: Server,
    private readonly reset: readonly Call[] | undefined,
    readonly isShared: boolean,
  ) {}

  /** Waits until a shared server is free. Call what it gives to free it again. */
  async takeTurn(): Promise<() => void> {
    if (!this.isShared) return () => {};
    return this.#takeTurn();
  }

  get canReset(): boolean {
    return this.reset !== undefined;
  }

  /** One that `isWarm` is started so that it can be renewed quickly. */
  async take({ isWarm }: { isWarm: boolean }): Promise<Instance> {
    const instance = this.#idle.pop() ?? (await startInstance(this.server, isWarm && !this.reset));
    try {
      for (const call of this.reset ?? []) {
        const result = await instance.call(call);
        if (!result.ok) throw new FatalError(`reset: ${call.tool} was refused: ${result.error}`);
      }
      return instance;
    } catch (error) {
      await instance.close();
      throw error;
    }
  }

  async giveBack(instance: Instance): Promise<void> {
    if (this.reset && instance.isSound && !this.isShared) this.#idle.push(instance);
    else await instance.close();
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#idle.splice(0).map((instance) => instance.close()));
  }
}
