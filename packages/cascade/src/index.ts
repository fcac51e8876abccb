export { type ExportFormat, writeExport } from "./export/write-export.ts";
export { modelEditor } from "./refine/model-editor.ts";
export { type Editor, refineEpisode } from "./refine/refine-episode.ts";
export { ruleEditor } from "./refine/rule-editor.ts";
export type { Trial } from "./rl/advantages.ts";
export { type RlStep, trainRl } from "./rl/train-rl.ts";
export { type Selection, selectTasks } from "./select-tasks.ts";
export { trainSft } from "./train-sft.ts";
export { checkServerSetup } from "./trainer/check-server-setup.ts";
export { openDispatch } from "./trainer/dispatch/dispatcher.ts";
export {
  answerSchema as dispatchAnswerSchema,
  type TrainingSetup,
} from "./trainer/dispatch/orders.ts";
export { TrainerHost } from "./trainer/dispatch/trainer-host.ts";
export { type Checkpoint, type PolicyServer, startPolicyServer } from "./trainer/policy-server.ts";
export {
  ALGORITHMS,
  type Conversation,
  type JobSpec,
  type Runtime,
  type StepMetrics,
} from "./trainer/protocol.ts";
export { publishWeights } from "./trainer/publish-weights.ts";
export { inspectPython, preparePython } from "./trainer/python.ts";
export type { Dispatch } from "./trainer/python-process.ts";
export { readUpdates, TrainerJob } from "./trainer/trainer-job.ts";
