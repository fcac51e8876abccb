export { BASELINES, baselineNamed } from "./agents/baselines.ts";
export { modelAgent } from "./agents/model-agent.ts";
export type { OwnAgent } from "./agents/own-agent.ts";
export { type Planning, startPlanning } from "./agents/planning.ts";
export { teacher } from "./agents/teacher.ts";
export { keepLedger, readLedger } from "./cost/ledger.ts";
export { budgetSchema, Spending, type Spent, Unpriced } from "./cost/spending.ts";
export { Crash, isOutageStatus } from "./engine/crash.ts";
export type { MeteredDesk } from "./engine/drive-agent.ts";
export { Engine, type EpisodeBatch } from "./engine/engine.ts";
export { type EpisodeJob, type EpisodeResult, episodeJob, namesOf } from "./engine/episode-job.ts";
export { inLanes } from "./engine/in-lanes.ts";
export { LiveEpisode, type Verdict, verdictOf } from "./engine/live-episode.ts";
export {
  closeTools,
  forTools,
  openTools,
  type ToolOptions,
  toolIdentity,
} from "./engine/open-tools.ts";
export { type PlayView, viewOf } from "./engine/play-view.ts";
export type { AgentSpec, Player } from "./engine/player.ts";
export { type RunSetup, runSetupSchema } from "./engine/remote-runner.ts";
export { runEpisode } from "./engine/run-episode.ts";
export { readStaging, type Staging, type StagingOptions } from "./engine/staging.ts";
export type { TaskCode } from "./engine/task-code.ts";
export { EXAMPLES, writeExamples } from "./fuzz/examples.ts";
export { findingsOf } from "./fuzz/findings.ts";
export {
  type FuzzJob,
  type FuzzResult,
  fuzzResultSchema,
  readFuzzJob,
  runFuzzJob,
} from "./fuzz/fuzz-job.ts";
export { type Finding, type FuzzSummary, upgradeFuzzSummary } from "./fuzz/fuzz-summary.ts";
export { openSubject } from "./fuzz/open-subject.ts";
export { probeAll } from "./fuzz/probe-all.ts";
export { type FuzzQueue, remembered } from "./fuzz/remembered.ts";
export { leftOpen, openQuestions, type Play, settle } from "./fuzz/settle.ts";
export {
  compareRuns,
  comparisonOf,
  type RunComparison,
  requireOneSuite,
} from "./store/compare-runs.ts";
export { EpisodeStore, readEpisodes, readTokens } from "./store/episode-store.ts";
export {
  type ImportOptions,
  type ImportReading,
  readForeignRun,
} from "./store/import/read-foreign-run.ts";
export { OpenRun } from "./store/open-run.ts";
export {
  crossroadsOf,
  findRecovery,
  RECOVERIES,
  readRecoveries,
  type StoredRecovery,
  storedRecoverySchema,
  storeRecoveries,
} from "./store/recoveries.ts";
export {
  isPlayable,
  type RunRecord,
  readRows,
  readRun,
  readStoredTasks,
  readTrainedOn,
  type StoredRun,
  type StoredTask,
  storedTaskSchema,
  warnIfPartial,
} from "./store/run-record.ts";
export { inRunOrder, type RunResult, type RunSummary, resultOf } from "./store/run-result.ts";
export {
  castIdentity,
  graderOf,
  type RunSettings,
  runSettingsSchema,
} from "./store/run-settings.ts";
export { type TableRow, tabulateRuns } from "./store/tabulate-runs.ts";
export { choose } from "./suites/choose.ts";
export {
  DEFAULT_SUITE,
  isShipped,
  loadAnySuite,
  loadSuite,
  type Suite,
  suiteOf,
  suitePath,
} from "./suites/load-suite.ts";
export { pickTasks, type TaskFilter, taskNamed } from "./suites/pick-tasks.ts";
export { taskOfRow } from "./suites/query-rows.ts";
