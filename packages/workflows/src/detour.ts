// The root export, `detour`: what most programs need. The rest is under `detour/<package>`.
export {
  type Agent,
  type Blueprint,
  connectDomain,
  connectTool,
  type Desk,
  type Domain,
  defineDomain,
  type Episode,
  find,
  refuse,
  type Scenario,
  type Task,
  toolsFor,
  type View,
} from "@detour/core";
export {
  createTask,
  dependencyBlock,
  disrupt,
  failureCascade,
  handoffFailure,
  priorityReorder,
  quotaReset,
  resourceShift,
  routeRestriction,
  siteMismatch,
  windowExpiry,
} from "@detour/injector";
export type { OwnAgent } from "@detour/rollout";
export { compareRuns } from "./evaluate/compare-runs.ts";
export { evaluate } from "./evaluate/evaluate.ts";
export type { EvaluateOptions } from "./evaluate/evaluate-options.ts";
export type { RunResult } from "./evaluate/run-result.ts";
