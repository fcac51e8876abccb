export { type Guarded, type GuardOptions, guard } from "./guard.ts";
export { inTime } from "./in-time.ts";
export { HELD } from "./notes.ts";
export { failureOf, type Outcome, outcomeOf } from "./outcome.ts";
export { Watch, type WatchOptions } from "./watch.ts";
export type { GuardableTool } from "./wrap-tool.ts";
