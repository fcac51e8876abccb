import type { BaseTask, Episode } from "@detour/core";

export const UNPROVED = "To give up counts only where that is proved to be right.";

/**
 * Whether an episode is fit to learn from. Where Detour knows no way through a biting task, an agent
 * also passes by giving up. Often there was a way, so such a pass would teach it to give up too soon.
 */
export function isLesson({ outcome, checks }: Episode, task?: Pick<BaseTask, "future">): boolean {
  const gaveUp = checks.some(({ kind }) => kind === "evidence");
  return outcome === "pass" && !(gaveUp && task?.future === "biting");
}
