export { changesBetween } from "./changes.ts";
export { type Guarded, type GuardOptions, guard } from "./guard.ts";
export { inTime } from "./in-time.ts";
export { isScalar, scalarsIn, wordsIn } from "./names.ts";
export { HELD } from "./notes.ts";
export { failureOf, type Outcome, outcomeOf } from "./outcome.ts";
export { type Field, recordsIn, type Sighting } from "./records-in.ts";
export { Watch, type WatchOptions } from "./watch.ts";
export type { GuardableTool } from "./wrap-tool.ts";
