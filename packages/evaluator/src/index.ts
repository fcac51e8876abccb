export {
  type Comparison,
  compareRows,
  type Flip,
  isRegression,
  reaches,
} from "./comparison/compare-rows.ts";
export { breachesOf, isResultOf } from "./diagnosis/breaches.ts";
export {
  type Diagnosis,
  diagnose,
  diagnoseIn,
  didTheWork,
  type FailureMode,
} from "./diagnosis/diagnose.ts";
export { blockersIn, textsIn } from "./grade/check-blockers.ts";
export { trueFacts } from "./grade/check-facts.ts";
export { closingWords, reportIn } from "./grade/closing-words.ts";
export type { Grade } from "./grade/grade.ts";
export { CRASHED, endOf, grade, gradeWork, NEEDLESS_UNDOING, stateAfter } from "./grade/grade.ts";
export { judgeEpisode, regrade, withoutReport } from "./judge/judge-episode.ts";
export {
  BUILT_IN_KINDS,
  findKind,
  gradeAs,
  gradeTask,
  kindOf,
  offerKinds,
  refuseUnjudged,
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
export {
  groupsOf,
  type Summary,
  scoredRows,
  summarize,
  summarizeRows,
} from "./summary/summarize.ts";
export type { LabelledTask } from "./summary/tally.ts";
