import { FatalError, inTurns, type JsonObject } from "@detour/core";
import type { Installation } from "./server.ts";
import { type Instance, startInstance, type Target } from "./start-instance.ts";

/** Lends instances of a world's servers. With `reset` calls, they are used again. */
export class Instances {
  readonly #idle: Instance[] = [];
  /** Those that a rehearsal has used. Only another rehearsal gets one, renewed. */
  readonly #warm: Instance[] = [];
  /** Whether an instance is as good as new once it is renewed. It is not known until it is tried. */
  renews: boolean | undefined;
  readonly #takeTurn = inTurns();

  constructor(
    private readonly installation: Installation,
    private readonly reset: readonly (Target & { args: JsonObject })[] | undefined,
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
    const used = isWarm && this.renews ? this.#warm.pop() : undefined;
    const instance =
      used ?? this.#idle.pop() ?? (await startInstance(this.installation, isWarm && !this.reset));
    try {
      await used?.renew();
      for (const call of this.reset ?? []) {
        const result = await instance.call(call, call.args);
        if (!result.ok) throw new FatalError(`reset: ${call.name} was refused: ${result.error}`);
      }
      return instance;
    } catch (error) {
      await instance.close();
      throw error;
    }
  }

  async giveBack(instance: Instance, { isWarm }: { isWarm: boolean }): Promise<void> {
    if (this.reset && instance.isSound && !this.isShared) this.#idle.push(instance);
    else if (isWarm && this.renews && instance.isSound) this.#warm.push(instance);
    else await instance.close();
  }

  async close(): Promise<void> {
    const kept = [...this.#idle.splice(0), ...this.#warm.splice(0)];
    await Promise.allSettled(kept.map((instance) => instance.close()));
  }
}
