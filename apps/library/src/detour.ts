// The root export, `detour`: what most programs need. The rest is under `detour/<package>`.

export type { Trainer } from "@detour/cascade";
export {
  type Agent,
  type Blueprint,
  type Call,
  type Checklist,
  type Conflict,
  type Desk,
  type Domain,
  defineDomain,
  type Effect,
  type Episode,
  find,
  type Level,
  type Random,
  refuse,
  type Scenario,
  type Task,
  type Trigger,
  toolsFor,
  type View,
} from "@detour/core";
export { connectDomain, connectTool } from "@detour/environments";
export type { TaskKind } from "@detour/evaluator";
export {
  type Cue,
  createTask,
  type Disruption,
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
export { aiSdkModel, type Model } from "@detour/models";
export type { OwnAgent } from "@detour/rollout";
export { compareRuns, type RunResult } from "@detour/rollout";
export { type EvaluateOptions, evaluate } from "@detour/workflows";
