import {
  type Call,
  type CallOutcome,
  type Environment,
  kindOfCall,
  type Patch,
  type Snapshot,
  type ToolResult,
  type WorldEvent,
} from "@detour/core";
import { failureOf, type Outcome, outcomeOf, Watch } from "@detour/guard";

const outcomeIn = (result: ToolResult): Outcome =>
  result.ok ? outcomeOf(result.value) : failureOf(result.error);

/**
 * An environment behind the guard. The reads of one look are made side by side, so a look takes as
 * long as its slowest read. It takes none of the agent's turns.
 */
export class Guarded implements Environment {
  readonly tools: Environment["tools"];
  readonly #watch = new Watch({}, () => this.#endLook());
  /** The guard's reads in the look that is under way. An environment takes one call at a time. */
  #look: Promise<CallOutcome>[] = [];
  #events: WorldEvent[] = [];

  constructor(
    private readonly inner: Environment,
    private readonly isFinal: (call: Call) => boolean,
  ) {
    this.tools = inner.tools;
  }

  get state() {
    return this.inner.state;
  }

  get now() {
    return this.inner.now;
  }

  async call(call: Call): Promise<CallOutcome> {
    if (kindOfCall(this.tools, call) === "read") {
      const outcome = await this.inner.call(call);
      const again = () => this.#readAgain(call);
      await this.#watch.read(call, async () => outcomeIn(outcome.result), again);
      return outcome;
    }
    let made: CallOutcome | undefined;
    const note = await this.#watch.write(call, this.isFinal(call), async () => {
      made = await this.inner.call(call);
      // The write's own time passes before the guard can look at what it did.
      this.#events.push(...made.events, ...(await this.#pass(made.minutes)));
      return outcomeIn(made.result);
    });
    const result = made?.result ?? { ok: false, error: note ?? "" };
    return { ...made, result, minutes: 0, events: this.#eventsWith(note) };
  }

  asked(call: Call, answer: string): Promise<WorldEvent[]> {
    return this.inner.asked?.(call, answer) ?? Promise.resolve([]);
  }

  async review(): Promise<{ note?: string; events: WorldEvent[] }> {
    const { note } = await this.#watch.review();
    return { note, events: this.#eventsWith(note) };
  }

  preview(call: Call, patches: Patch[]) {
    return this.inner.preview(call, patches);
  }

  patch(patches: Patch[]): Promise<void> {
    return this.inner.patch(patches);
  }

  advance(minutes: number, waiting?: boolean): Promise<WorldEvent[]> {
    return this.inner.advance(minutes, waiting);
  }

  snapshot(): Snapshot {
    const [restore, remember] = [this.inner.snapshot(), this.#watch.snapshot()];
    return () => {
      remember();
      return restore();
    };
  }

  close(): unknown {
    return this.inner.close?.();
  }

  async #readAgain(call: Call): Promise<Outcome> {
    const outcome = Promise.resolve(this.#look.at(-1)).then(() => this.inner.call(call));
    this.#look.push(outcome);
    return outcomeIn((await outcome).result);
  }

  /** A tool that broke is thrown from here, since the guard takes any throw for a failed read. */
  async #endLook(): Promise<void> {
    const reads = await Promise.all(this.#look.splice(0));
    this.#events.push(...reads.flatMap(({ events }) => events));
    this.#events.push(...(await this.#pass(Math.max(0, ...reads.map(({ minutes }) => minutes)))));
    this.#events.push({ type: "guard", minute: this.now, reads: reads.length });
  }

  async #pass(minutes: number): Promise<WorldEvent[]> {
    return minutes > 0 ? this.inner.advance(minutes) : [];
  }

  #eventsWith(note: string | undefined): WorldEvent[] {
    const events = this.#events.splice(0);
    if (!note) return events;
    const look = events.at(-1);
    if (look?.type === "guard") return events.with(-1, { ...look, note });
    return [...events, { type: "guard", minute: this.now, reads: 0, note }];
  }
}
