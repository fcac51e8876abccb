export { exportRun } from "./export/export-run.ts";
export { writeExport } from "./export/write-export.ts";
export { assess } from "./recipe/assess.ts";
export { checkInputs } from "./recipe/check-inputs.ts";
export {
  type TrainingConfig,
  type TrainingSettings,
  trainingConfigSchema,
} from "./recipe/config.ts";
export { planRecipe, type TrainingPlan } from "./recipe/plan-recipe.ts";
export { readTrainingConfig, resultSettings, smokeConfig } from "./recipe/read-config.ts";
export { reinforce } from "./recipe/reinforce.ts";
export { splitForSeed } from "./recipe/rounds.ts";
export { runRecipe } from "./recipe/run-recipe.ts";
export { bookingTasks, questionTasks } from "./recipe/seed-tasks.ts";
export { settleConfig } from "./recipe/settle-config.ts";
export { seedSft, select, sftUpdate } from "./recipe/stages.ts";
export { curatePool, firstTasks } from "./recipe/task-sets.ts";
export { type Lesson, type Teaching, teach } from "./recipe/teach.ts";
export { engineFor, type RunControl, TrainingRun } from "./recipe/training-run.ts";
export type { StageSummary, TrainingSummary } from "./recipe/training-summary.ts";
export { inSets } from "./recipe/whole-sets.ts";
export { modelEditor } from "./refine/model-editor.ts";
export { type Editor, refineEpisode } from "./refine/refine-episode.ts";
export { refineInto } from "./refine/refine-into.ts";
export { ruleEditor } from "./refine/rule-editor.ts";
export { type Selection, selectTasks } from "./select-tasks.ts";
export { TrainerHost } from "./trainer/dispatch/trainer-host.ts";
export { preparePythonTrainer } from "./trainer/machines.ts";
export { writeModelCard } from "./trainer/model-card.ts";
export type { Batch, JobSpec, StepMetrics } from "./trainer/protocol.ts";
export { inspectPython, preparePython } from "./trainer/python.ts";
export { PythonTrainer } from "./trainer/python-trainer.ts";
export { openTracker } from "./trainer/tracker.ts";
export type { Checkpoint, PolicyServer, Trainer, TrainingJob } from "./trainer/trainer.ts";
export { readUpdates, TrainerJob } from "./trainer/trainer-job.ts";
