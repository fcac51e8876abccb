export type { AttemptOptions } from "./attempt/attempt.ts";
export {
  Attempt,
  AttemptOver,
  DEFAULT_MAX_TURNS,
  DEFAULT_SYSTEM_PROMPT,
} from "./attempt/attempt.ts";
export { domainOf, openWorld, startAttempt } from "./attempt/start-attempt.ts";
export { solutionOf } from "./certify/certify.ts";
export { type Recovery, recoverFrom } from "./certify/recover-from.ts";
export { reportOf } from "./certify/report-of.ts";
export { type SearchResult, search } from "./certify/search.ts";
export { callsUntilChange, wayOut } from "./certify/way-out.ts";
export { triggersOf } from "./derive/change.ts";
export { lastingArgs } from "./fuzz/moment-of-trial.ts";
export { damageOf, probeEpisode, trialKey } from "./fuzz/probe-episode.ts";
export { Names, recordedCalls, relearn } from "./fuzz/recorded-calls.ts";
export { taskOfTrial, type Wish } from "./fuzz/task-of-trial.ts";
export { type Probe, probeSchema, REMEDIES, type Trial, trialSchema } from "./fuzz/trial.ts";
export { changesOf } from "./sets/checklist-in.ts";
export { createSet, drawSet, mayBite, type SetOptions } from "./sets/draw-set.ts";
export { generateSets, WRITTEN_EVERY } from "./sets/generate-sets.ts";
export { recoveryShape } from "./sets/recovery-shape.ts";
export { setOfEpisode } from "./sets/set-of-episode.ts";
export { verifySet } from "./sets/verify-set.ts";
export { createTask } from "./tasks/create-task.ts";
export { type DrawOptions, drawTask, type Recipe } from "./tasks/draw-task.ts";
export { Barren } from "./tasks/draw-until.ts";
export {
  type GenerateOptions,
  generateTasks,
  recipesOf,
} from "./tasks/generate-tasks.ts";
export { parseCase, readCases, readTaskRows, readTasks } from "./tasks/read-tasks.ts";
export { countTask, emptyCounts, type TaskCounts } from "./tasks/task-counts.ts";
export { nominalEpisode, tryTask, verifyTask } from "./tasks/verify-task.ts";
export { type Lesson, planLesson } from "./teach/plan-lesson.ts";
export type { Move } from "./teach/write-script.ts";
export { CONFLICT_NAMES } from "./triggers/conflict-names.ts";
export {
  dependencyBlock,
  failureCascade,
  handoffFailure,
  priorityReorder,
  quotaReset,
  resourceShift,
  routeRestriction,
  siteMismatch,
  windowExpiry,
} from "./triggers/conflicts.ts";
export { type Cue, type Disruption, disrupt } from "./triggers/disruption.ts";
export { inject } from "./triggers/injected-environment.ts";
