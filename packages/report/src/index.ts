export { describeComparison, describeTable } from "./describe/describe-comparison.ts";
export { type CostEstimate, type DryRun, describeDryRun } from "./describe/describe-dry-run.ts";
export { describeFuzz } from "./describe/describe-fuzz.ts";
export { describeJobs } from "./describe/describe-jobs.ts";
export { describePlay } from "./describe/describe-play.ts";
export { describeEntry, describeReview, reviewStatus } from "./describe/describe-review.ts";
export { describeRun, describeVerdict } from "./describe/describe-run.ts";
export { describeSpent } from "./describe/describe-spent.ts";
export { describeSynthesis } from "./describe/describe-synthesis.ts";
export { describePlan, describeTraining } from "./describe/describe-training.ts";
export type { Block, Chart, Page, Tiles } from "./page.ts";
export { renderPage, renderViewer } from "./render-page.ts";
export { toMarkdown, toText } from "./text/document.ts";
export { findRuns } from "./view/find-runs.ts";
export { folderSource } from "./view/folder-source.ts";
export {
  writeCurationReport,
  writeFuzzReports,
  writeReports,
  writeTrainingReports,
} from "./write-reports.ts";
