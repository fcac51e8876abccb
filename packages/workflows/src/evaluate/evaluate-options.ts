import type { BaseTask, Episode, Progress } from "@detour/core";
import type { EndpointSettings, LanguageModel, ModelSource } from "@detour/models";
import type { OwnAgent, StagingOptions, TaskFilter } from "@detour/rollout";
import type { ToolSettings } from "@detour/tools";
import type { OwnCode, OwnWorld } from "../domain-registry.ts";
import type { RelaySettings } from "./relay.ts";

export interface EvaluateOptions extends OwnCode, OwnWorld, StagingOptions {
  /** `arena-3` (the default), `arena-2`, `arena`, a JSONL file, or the tasks themselves. With `world`, the default is its cases. */
  suite?: string | readonly BaseTask[];
  /** Settings, or their file, for the tools of query tasks: live services and MCP servers. */
  tools?: string | ToolSettings;
  /**
   * Your code, a model, a remote agent, or a string: a built-in's name, a module or a URL.
   * `{ command }` is a program, and `{ loopUrl }` a service, that runs its own loop over MCP.
   */
  agent:
    | OwnAgent
    | { command: string; relay?: RelaySettings }
    | { loopUrl: string }
    | ModelSource
    | LanguageModel
    | EndpointSettings
    | string;
  /** Change it whenever the agent changes in a way that Detour cannot see. */
  agentVersion?: string;
  /** What tables call the agent. */
  name?: string;
  /** `paper` refuses any departure from the STT-Arena paper's protocol. */
  protocol?: "default" | "paper";
  /** `twin` runs the tasks without their triggers, and `both` measures the drop between the two. */
  variant?: "dynamic" | "twin" | "both";
  /** Trials of each task. The default is 3. */
  runs?: number;
  /** Another seed gives a model other samples. */
  seed?: number;
  only?: TaskFilter;
  /** Takes a fixed subset of this size, in proportion by level, conflict and domain. */
  limit?: number;
  /** In US dollars. No request is sent once the run has spent it. */
  maxCost?: number;
  /** Episodes at once. The default is 8. */
  concurrency?: number;
  /** A `redis://` or `rediss://` URL. The episodes then run on its workers. */
  redis?: string;
  /** How long one try of an episode may take on a worker. The default is an hour. */
  jobSeconds?: number;
  /** From -100 to 100. Workers serve higher runs first. The default is 0. */
  priority?: number;
  /** Once it is aborted, the episodes under way are finished and stored, and its reason is thrown. */
  signal?: AbortSignal;
  /** Whether to send each model one small request first. The default is true. */
  probe?: boolean;
  /** A JSONL file of the training tasks, to keep seen and unseen apart in the summary. */
  trainedOn?: string;
  /** The run folder. With the same one again, the run resumes. Without one, nothing is written. */
  out?: string;
  progress?: Progress;
  /** Called with each new episode. */
  onEpisode?(episode: Episode): void;
}

/** Lets a misspelt option be refused in plain JavaScript too. */
export const OPTION_NAMES: (keyof EvaluateOptions)[] = [
  "suite",
  "world",
  "domains",
  "kinds",
  "domainModules",
  "tools",
  "agent",
  "agentVersion",
  "name",
  "user",
  "judge",
  "protocol",
  "system",
  "blindfold",
  "guard",
  "variant",
  "runs",
  "seed",
  "only",
  "limit",
  "limits",
  "maxCost",
  "concurrency",
  "requestsPerMinute",
  "redis",
  "jobSeconds",
  "priority",
  "signal",
  "probe",
  "trainedOn",
  "out",
  "progress",
  "onEpisode",
];
