import { stringify } from "yaml";
import type { DryRun } from "../evaluate.ts";
import { counted } from "./figures.ts";

/** The settings and the tasks of a run that has not started. */
export function describeDryRun({ settings, tasks, episodes, taskIds }: DryRun): string {
  const total = `It would run ${counted(episodes, "episode")} of ${counted(tasks, "task")}.`;
  return `${stringify({ taskIds, settings }, { lineWidth: 100 })}\n${total} Nothing was sent or written.`;
}
