export { type CurateQueriesOptions, curateQueries } from "./curate/curate-queries.ts";
export { builtInDomains, importDomains } from "./domain-registry.ts";
export { compareRuns, type RunComparison } from "./evaluate/compare-runs.ts";
export { dryRun, evaluate } from "./evaluate/evaluate.ts";
export type { EvaluateOptions } from "./evaluate/evaluate-options.ts";
export { comparisonBreach, runBreach } from "./evaluate/gates.ts";
export { importRun } from "./evaluate/import/import-run.ts";
export { describeComparison, describeTable } from "./evaluate/present/describe-comparison.ts";
export { describeDryRun } from "./evaluate/present/describe-dry-run.ts";
export { describeRun } from "./evaluate/present/describe-run.ts";
export { toMarkdown, toText } from "./evaluate/present/document.ts";
export { readSystemPrompt } from "./evaluate/read-system-prompt.ts";
export type { RunResult, RunSummary } from "./evaluate/run-result.ts";
export { scoreRun } from "./evaluate/score-run.ts";
export { tabulateRuns } from "./evaluate/tabulate-runs.ts";
export { collectPlays } from "./play/collect-plays.ts";
export { describePlay } from "./play/describe-play.ts";
export { type PlayView, playCall, playSay, showPlay, startPlay } from "./play/play.ts";
export { openTools } from "./serve/open-tools.ts";
export { serve } from "./serve/serve.ts";
export { type EnvironmentsOptions, serveEnvironments } from "./serve/serve-environments.ts";
export { doctor, type Finding } from "./setup/doctor.ts";
export { init } from "./setup/init.ts";
export { describeEntry, describeReview, reviewStatus } from "./synthesis/describe-review.ts";
export { describeSynthesis } from "./synthesis/describe-synthesis.ts";
export { Review } from "./synthesis/review.ts";
export { reviewInTurn } from "./synthesis/review-in-turn.ts";
export {
  type SynthesisSummary,
  type SynthesizeOptions,
  synthesize,
} from "./synthesis/synthesize.ts";
export { generateTaskFile } from "./tasks/generate-task-file.ts";
export { loadSuite, type Suite } from "./tasks/load-suite.ts";
export type { TaskCounts } from "./tasks/task-counts.ts";
export { verifySuite } from "./tasks/verify-suite.ts";
export type { TrainingConfig } from "./train/config.ts";
export { describePlan, describeTraining } from "./train/describe-training.ts";
export { exportRun } from "./train/export-run.ts";
export { planTraining } from "./train/plan-training.ts";
export { readTrainingConfig, smokeConfig } from "./train/read-config.ts";
export { refineRun } from "./train/refine-run.ts";
export type { StageSummary, TrainingSummary } from "./train/test-stages.ts";
export { type TrainOptions, train } from "./train/train.ts";
export { view } from "./view/view.ts";
export { describeJobs } from "./worker/describe-jobs.ts";
export { startWorker } from "./worker/start-worker.ts";
