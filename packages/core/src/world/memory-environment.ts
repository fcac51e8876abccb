import { DetourError } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import type { Clock } from "./clock.ts";
import { editState } from "./edit-state.ts";
import type { CallOutcome, Environment, Snapshot, WorldEvent } from "./environment.ts";
import { applyPatches, diffStates, type Patch } from "./patches.ts";
import { type Call, runChecked, type Tool, type ToolResult } from "./tool.ts";

export interface Mechanics<State> {
  tools: Record<string, Tool<State>>;
  /** What time itself does to the state, such as letting a hold lapse. It changes it in place. */
  tick?(state: State, span: { from: number; to: number }): void;
}

/** An environment whose state is a JSON value in this process, so that snapshots are free. */
export class MemoryEnvironment<State extends JsonObject> implements Environment {
  now = 0;
  readonly tools: Mechanics<State>["tools"];

  constructor(
    private readonly mechanics: Mechanics<State>,
    public state: State,
    private readonly clock: Clock,
  ) {
    this.tools = mechanics.tools;
  }

  async call(call: Call): Promise<CallOutcome> {
    const { result, minutes, state } = await this.#run(call, this.state);
    return { result, minutes, events: this.#moveTo(state, "call") };
  }

  async preview(call: Call, patches: Patch[]): Promise<ToolResult> {
    return (await this.#run(call, applyPatches(this.state, patches))).result;
  }

  async patch(patches: Patch[]): Promise<void> {
    this.state = applyPatches(this.state, patches);
  }

  async advance(minutes: number): Promise<WorldEvent[]> {
    const from = this.now;
    this.now += minutes;
    if (!this.mechanics.tick) return [];
    const [draft, finish] = editState(this.state);
    this.mechanics.tick(draft, { from, to: this.now });
    return this.#moveTo(finish(), "time");
  }

  snapshot(): Snapshot {
    const { state, now } = this;
    return async () => {
      this.state = state;
      this.now = now;
    };
  }

  async #run(call: Call, before: State) {
    const tool = Object.hasOwn(this.tools, call.tool) ? this.tools[call.tool] : undefined;
    if (!tool) throw new DetourError(`There is no tool ${call.tool}.`);
    const [state, finish] = tool.kind === "write" ? editState(before) : [before, () => before];
    let spent = 0;
    const spend = (minutes: number) => {
      spent += minutes;
    };
    const context = { state, now: this.now, clock: this.clock, spend };
    const result = await runChecked(tool.input, call.args, (input) => tool.run(input, context));
    if (!result.ok) return { result, minutes: tool.minutes, state: before };
    return { result, minutes: tool.minutes + spent, state: finish() };
  }

  #moveTo(state: State, cause: "call" | "time"): WorldEvent[] {
    const patches = diffStates(this.state, state);
    this.state = state;
    return patches.length > 0 ? [{ type: "change", minute: this.now, cause, patches }] : [];
  }
}
