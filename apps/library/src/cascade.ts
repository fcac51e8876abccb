// What `detour/cascade` gives to users.
export {
  type Batch,
  type Checkpoint,
  type Editor,
  type JobSpec,
  modelEditor,
  type PolicyServer,
  refineEpisode,
  ruleEditor,
  type Selection,
  type StepMetrics,
  selectTasks,
  type Trainer,
  type TrainingJob,
} from "@detour/cascade";
