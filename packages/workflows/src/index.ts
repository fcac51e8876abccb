export {
  exportRun,
  readTrainingConfig,
  smokeConfig,
  type TrainingConfig,
  type TrainingSummary,
} from "@detour/cascade";
export { builtInDomains } from "@detour/domains";
export { counted } from "@detour/evaluator";
export { serveGuarded } from "@detour/host";
export type { TaskCounts } from "@detour/injector";
export {
  describeComparison,
  describeDryRun,
  describeEntry,
  describeFuzz,
  describeJobs,
  describePlan,
  describePlay,
  describeReview,
  describeRun,
  describeSynthesis,
  describeTable,
  describeTraining,
  describeVerdict,
  reviewStatus,
  toMarkdown,
  toText,
} from "@detour/report";
export {
  compareRuns,
  type FuzzSummary,
  loadSuite,
  openTools,
  type PlayView,
  type RunComparison,
  type RunResult,
  type RunSummary,
  type Suite,
  tabulateRuns,
} from "@detour/rollout";
export { Review, type SynthesisSummary } from "@detour/synthesis";
export { type CurateQueriesOptions, curateQueries } from "./curate/curate-queries.ts";
export { importDomains, importModule } from "./domain-registry.ts";
export { dryRun, evaluate } from "./evaluate/evaluate.ts";
export type { EvaluateOptions } from "./evaluate/evaluate-options.ts";
export { comparisonBreach, fuzzBreach, runBreach } from "./evaluate/gates.ts";
export { importRun } from "./evaluate/import-run.ts";
export { readSystemPrompt } from "./evaluate/read-system-prompt.ts";
export { scoreRun } from "./evaluate/score-run.ts";
export { type FuzzOptions, fuzz } from "./fuzz/fuzz.ts";
export { collectPlays } from "./play/collect-plays.ts";
export { playCall, playSay, showPlay, startPlay } from "./play/play.ts";
export { serve } from "./serve/serve.ts";
export { type EnvironmentsOptions, serveEnvironments } from "./serve/serve-environments.ts";
export { doctor } from "./setup/doctor.ts";
export { init } from "./setup/init.ts";
export { reviewInTurn } from "./synthesis/review-in-turn.ts";
export { type SynthesizeOptions, synthesize } from "./synthesis/synthesize.ts";
export { generateTaskFile } from "./tasks/generate-task-file.ts";
export { type SeedCounts, type SeedTaskFileOptions, seedTaskFile } from "./tasks/seed-task-file.ts";
export { verifySuite } from "./tasks/verify-suite.ts";
export { refineRun } from "./train/refine-run.ts";
export { planTraining, type TrainOptions, train } from "./train/train.ts";
export { view } from "./view/view.ts";
export { startWorker } from "./worker/start-worker.ts";
