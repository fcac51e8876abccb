export { builtInDomains, importDomains } from "./domain-registry.ts";
export { type GenerateTaskFileOptions, generateTaskFile } from "./tasks/generate-task-file.ts";
export { loadSuite, type Suite } from "./tasks/load-suite.ts";
export type { TaskCounts } from "./tasks/task-counts.ts";
export { type Verification, verifySuite } from "./tasks/verify-suite.ts";
