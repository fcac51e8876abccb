import type { EndpointSettings, ModelSource } from "@detour/models";
import type { AgentMaker } from "../agents/baselines.ts";

/** An agent that can be named in a run's settings, and described to a worker. */
export type AgentSpec =
  | { kind: "baseline"; name: string }
  | { kind: "model"; model: ModelSource }
  /** A model in training: its odd replies are no sign of a badly set-up server. */
  | { kind: "policy"; model: ModelSource; tokens?: boolean }
  | { kind: "remote"; endpoint: EndpointSettings }
  /** A user's code, with a digest of its source. A worker must have the same module. */
  | { kind: "own"; name: string; code?: unknown; source: string; path?: string };

/** Who plays. A function plays in this process even where there are workers. */
export type Player = AgentSpec | AgentMaker;
