import {
  Aliases,
  type Call,
  type CallOutcome,
  type Environment,
  kindOfCall,
  mintedPairs,
  type Patch,
  type Snapshot,
  type WorldEvent,
} from "@detour/core";

/** The control for looking. Calls act on the real world, and reads show one in which nothing changed. */
export class Blindfolded implements Environment {
  readonly tools: Environment["tools"];
  /** What the calm world calls the things that the agent has made. */
  #aliases = new Aliases();

  constructor(
    private readonly real: Environment,
    private readonly calm: Environment,
    private readonly options: { mintsIds?: boolean; close(): unknown },
  ) {
    this.tools = real.tools;
  }

  get state() {
    return this.real.state;
  }

  get now() {
    return this.real.now;
  }

  async call(call: Call): Promise<CallOutcome> {
    const outcome = await this.real.call(call);
    const inCalm = async () => (await this.calm.call(this.#aliases.toTheirs(call))).result;
    if (kindOfCall(this.tools, call) === "read") {
      return { ...outcome, result: this.#aliases.toOurs(await inCalm()) };
    }
    const other = outcome.result.ok && (await inCalm());
    if (other && this.options.mintsIds)
      this.#aliases = this.#aliases.with(mintedPairs(outcome.result, other) ?? []);
    return outcome;
  }

  asked(call: Call, answer: string): Promise<WorldEvent[]> {
    return this.real.asked?.(call, answer) ?? Promise.resolve([]);
  }

  preview(call: Call, patches: Patch[]) {
    return this.real.preview(call, patches);
  }

  patch(patches: Patch[]): Promise<void> {
    return this.real.patch(patches);
  }

  async advance(minutes: number, waiting?: boolean): Promise<WorldEvent[]> {
    await this.calm.advance(minutes, waiting);
    return this.real.advance(minutes, waiting);
  }

  snapshot(): Snapshot {
    const snapshots = [this.real.snapshot(), this.calm.snapshot()];
    return async () => void (await Promise.all(snapshots.map((restore) => restore())));
  }

  close(): unknown {
    return this.options.close();
  }
}
