import { z } from "zod";
import type { JsonObject } from "../json.ts";
import { type Patch, patchSchema } from "./patches.ts";
import type { Call, ToolResult, ToolSpec } from "./tool.ts";

export const changeEventSchema = z.object({
  type: z.literal("change"),
  minute: z.number(),
  cause: z.enum(["call", "time", "trigger"]),
  patches: z.array(patchSchema),
});

export const triggerEventSchema = z.object({
  /** `seen` is the first call whose result would have differed had the trigger not fired. */
  type: z.enum(["fired", "undone", "seen"]),
  minute: z.number(),
  trigger: z.string(),
  /** What the agent is told, where the change is announced. */
  notice: z.string().optional(),
});

/** The guard made some reads again. With a `note`, it held the agent's step. */
export const guardEventSchema = z.object({
  type: z.literal("guard"),
  minute: z.number(),
  reads: z.number().int(),
  note: z.string().optional(),
});

export type WorldEvent = z.infer<
  typeof changeEventSchema | typeof triggerEventSchema | typeof guardEventSchema
>;

export interface CallOutcome {
  result: ToolResult;
  /** How long the call takes. The caller lets that time pass with `advance`. */
  minutes: number;
  events: WorldEvent[];
  /** Whether the result would have been another, had no rival come. */
  showsRival?: boolean;
}

/** Puts an environment back to where it was when the snapshot was taken. */
export type Snapshot = () => Promise<void>;

/** One live instance of a domain. Its `state` is replaced on each change, and never mutated. */
export interface Environment {
  readonly tools: Readonly<Record<string, ToolSpec>>;
  readonly state: JsonObject;
  /** Minutes since the task began. */
  readonly now: number;
  /** Whether a change to a list can be taken back after the agent has edited that list too. */
  readonly mergesLists?: boolean;
  call(call: Call): Promise<CallOutcome>;
  /**
   * What a call would give if the patches were made first. It leaves no trace, and gives
   * `undefined` where that cannot be found out safely.
   */
  preview(call: Call, patches: Patch[]): Promise<ToolResult | undefined>;
  patch(patches: Patch[]): Promise<void>;
  /** Makes someone else's call, which may be of a tool that the agent is not offered. */
  rival?(call: Call): Promise<ToolResult>;
  /** `waiting` says that the agent waits, where otherwise one of its calls takes the time. */
  advance(minutes: number, waiting?: boolean): Promise<WorldEvent[]>;
  snapshot(): Snapshot;
  /** Told that the user was asked something, which takes long enough for the world to change. */
  asked?(call: Call, answer: string): Promise<WorldEvent[]>;
  /** Asked before the agent's last words. With a `note`, they are held, and the agent gets that. */
  review?(): Promise<{ note?: string; events: WorldEvent[] }>;
  /** Frees what the environment holds. If it gives a promise, that is awaited. */
  close?(): unknown;
}
