import type { AnyTask, Domain, Episode, Progress } from "@detour/core";
import type { EndpointSettings, ModelSettings } from "@detour/models";
import type { OwnAgent } from "@detour/rollout";
import type { ToolSettings } from "@detour/tools";

/** Which tasks of a suite to run. */
export interface TaskFilter {
  domains?: string[];
  conflicts?: string[];
  levels?: string[];
  ids?: string[];
}

export interface EvaluateOptions {
  /** `arena` (the default), a JSONL file, or the tasks themselves. */
  suite?: string | readonly AnyTask[];
  /** Your own domains, beside the built-in ones. */
  domains?: readonly Domain[];
  /** Modules that export more of them. */
  domainModules?: readonly string[];
  /** Settings, or their file, for the tools of query tasks: live services and MCP servers. */
  tools?: string | ToolSettings;
  /** Your code, a model, a remote agent, or a string: a built-in's name, a module or a URL. */
  agent: OwnAgent | ModelSettings | EndpointSettings | string;
  /** Change it whenever the agent changes in a way that Detour cannot see. */
  agentVersion?: string;
  /** What tables call the agent. */
  name?: string;
  /** The default is `profile`. */
  user?: "profile" | "none" | ModelSettings;
  judge?: ModelSettings;
  /** `paper` refuses any departure from the STT-Arena paper's protocol. */
  protocol?: "default" | "paper";
  /** Replaces the default system prompt. */
  system?: string;
  /** `twin` runs the tasks without their triggers, and `both` measures the drop between the two. */
  variant?: "dynamic" | "twin" | "both";
  /** Trials of each task. The default is 3. */
  runs?: number;
  /** Another seed gives a model other samples. */
  seed?: number;
  only?: TaskFilter;
  /** Takes a fixed subset of this size, in proportion by level, conflict and domain. */
  limit?: number;
  /** For one episode. The default is 50 turns, and no other limit. */
  limits?: { turns?: number; tokens?: number; seconds?: number };
  /** In US dollars. No episode starts once the run has spent it. */
  maxCost?: number;
  /** Episodes at once. The default is 8. */
  concurrency?: number;
  /** A cap on the requests to each server, which all workers share. */
  requestsPerMinute?: number;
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
  "domains",
  "domainModules",
  "tools",
  "agent",
  "agentVersion",
  "name",
  "user",
  "judge",
  "protocol",
  "system",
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
