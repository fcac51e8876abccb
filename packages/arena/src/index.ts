export type { Score } from "./summary/score.ts";
export { type Summary, summarize } from "./summary/summarize.ts";
