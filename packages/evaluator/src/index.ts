export {
  type Comparison,
  compareRows,
  type Flip,
  isRegression,
  reaches,
} from "./comparison/compare-rows.ts";
export { type Diagnosis, diagnose, type FailureMode } from "./diagnosis/diagnose.ts";
export { isExemplary, lastWords } from "./diagnosis/last-words.ts";
export type { Grade } from "./grade/grade.ts";
export { CRASHED, endOf, grade, gradeWork, NEEDLESS_UNDOING, stateAfter } from "./grade/grade.ts";
export { judgeEpisode, regrade } from "./judge/judge-episode.ts";
export {
  BUILT_IN_KINDS,
  findKind,
  gradeAs,
  gradeTask,
  kindOf,
  offerKinds,
  settingOf,
  withBuiltInKinds,
} from "./kinds/kinds.ts";
export type { TaskKind } from "./kinds/task-kind.ts";
export { weighLevels } from "./statistics/estimates.ts";
export type { Interval, PairedDifference } from "./statistics/intervals.ts";
export { type EpisodeRow, rowOf, totalUsage } from "./summary/episode-row.ts";
export { counted, coverageOf, percent, plusMinus, points, range } from "./summary/figures.ts";
export type { Score } from "./summary/score.ts";
export type { SetScore } from "./summary/sets.ts";
export { type Summary, scoredRows, summarize, summarizeRows } from "./summary/summarize.ts";
export type { LabelledTask } from "./summary/tally.ts";
export { TRUE_WORDS } from "./words/check-words.ts";
export { closingWords } from "./words/closing-words.ts";
export { claimsSuccess, deniesSuccess, plain } from "./words/stance.ts";
