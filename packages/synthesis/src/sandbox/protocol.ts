import type { JsonObject, TaskTime } from "@detour/core";

/** For one call of a tool. */
export const LIMITS = {
  /** Loop turns and function calls. Unlike seconds, they are the same on every machine. */
  steps: 1_000_000,
  /** For what the steps miss: built-in calls that run long. Of both wall time and CPU time. */
  seconds: 5,
  memoryMb: 64,
  stackKb: 256,
  /** Characters of JSON, for the result and the new state together. */
  output: 500_000,
};

/** The ways in which code can fail, in the words of the funnel. */
export const FAULTS = {
  throws: "the code throws",
  time: "the code runs too long",
  memory: "the code uses too much memory",
  output: "the code gives too much output",
  host: "the code reaches for the host",
  state: "the code breaks the state's schema",
};
export type FaultKind = keyof typeof FAULTS;

/** A call of a tool. `writes` asks for the state back. */
export interface ToolRequest {
  tool: string;
  args: JsonObject;
  state: JsonObject;
  now: number;
  writes: boolean;
  seed: number;
}

/** What the thread is sent. `request` is a `ToolRequest` as JSON, or `{}` for the tools' names. */
export interface Job {
  code: string;
  request: string;
  time?: TaskTime;
}

/** What it answers: the guest's JSON, or a fault. */
export type Answer = { text: string } | { fault: FaultKind; detail: string };
