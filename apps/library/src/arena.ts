// What `detour/arena` gives to users.
export {
  type Comparison,
  compareRows,
  type Diagnosis,
  diagnose,
  type EpisodeRow,
  type FailureMode,
  gradeTask,
  rowOf,
  type Score,
  type Summary,
  summarize,
  type TaskKind,
} from "@detour/evaluator";
