export { builtInDomains, importDomains } from "./domain-registry.ts";
export { type GenerateTaskFileOptions, generateTaskFile } from "./tasks/generate-task-file.ts";
export { loadSuite, type Suite } from "./tasks/load-suite.ts";
export type { TaskCounts } from "./tasks/task-counts.ts";
export { type Verification, verifySuite } from "./tasks/verify-suite.ts";
export type { TrainingConfig } from "./train/config.ts";
export { readTrainingConfig } from "./train/read-config.ts";
export type { StageSummary, TrainingSummary } from "./train/test-stages.ts";
export { type TrainOptions, train } from "./train/train.ts";
