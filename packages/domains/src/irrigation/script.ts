import { type Call, find } from "@detour/core";
import { call } from "../kit/records.ts";
import type { IrrigationStart } from "./world.ts";

/** Writes a blueprint's calls, and keeps count of what they do to a world of known shape. */
export class Script {
  readonly #left: Record<string, number>;
  readonly #opened = new Set<string>();
  readonly #boosted = new Set<string>();
  readonly calls: Call[] = [];

  constructor(private readonly world: IrrigationStart) {
    this.#left = { ...world.goal.needs };
  }

  wait(minutes: number): void {
    if (minutes > 0) this.calls.push(call("wait", { minutes }));
  }

  /** Notes water that a field got, with or without a call of this script. */
  credit(fieldId: string, volume: number): void {
    this.#left[fieldId] = find(this.#left, fieldId, "field") - volume;
  }

  open(pipeId: string): void {
    if (this.world.state.pipes[pipeId]?.valveOpen || this.#opened.has(pipeId)) return;
    this.#opened.add(pipeId);
    this.calls.push(call("set_valve", { pipeId, open: true }));
  }

  /** One watering, and the wait for its end. With `cutAfter`, it runs for so many minutes only. */
  water(fieldId: string, sourceId: string, volume: number, cutAfter = Infinity): void {
    const { state, bypass } = this.world;
    const { flow, system } = find(state.fields, fieldId, "field");
    const { site } = find(state.sources, sourceId, "source");
    for (const [id, { from }] of Object.entries(state.pipes)) if (from === site) this.open(id);
    const on = system === "sprinkler" && this.#opened.has(bypass);
    if (on !== this.#boosted.has(sourceId)) this.calls.push(call("set_booster", { sourceId, on }));
    this.#boosted[on ? "add" : "delete"](sourceId);
    this.calls.push(call("start_watering", { sourceId, fieldId, volume }));
    this.wait(Math.min(cutAfter, Math.ceil(volume / flow)));
    this.credit(fieldId, Math.min(volume, cutAfter * flow));
  }

  /** Gives every field what it still lacks, drawing each of these quotas dry in turn. */
  finish(quotas: Record<string, number>): Call[] {
    for (let [sourceId, quota] of Object.entries(quotas)) {
      for (const [fieldId, left] of Object.entries(this.#left)) {
        const volume = Math.min(left, quota);
        if (volume > 0) this.water(fieldId, sourceId, volume);
        quota -= volume;
      }
    }
    return this.calls;
  }
}
