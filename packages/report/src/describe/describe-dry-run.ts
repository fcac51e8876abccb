import type { Usage } from "@detour/core";
import { counted } from "@detour/evaluator";
import { stringify } from "yaml";
import { dollars } from "./describe-spent.ts";

/** By the length of the text, with no thinking and no cache. It has a cost if each model has prices. */
export interface CostEstimate {
  /** If the agent goes the way that `replanner` does. */
  direct: Usage;
  /** If every episode lasts to its limit on turns. */
  looping: Usage;
}

/** What `evaluate` would run. */
export interface DryRun {
  settings: object;
  tasks: number;
  episodes: number;
  estimate?: CostEstimate;
  taskIds: string[];
}

/** The settings and the tasks of a run that has not started. */
export function describeDryRun({ settings, tasks, episodes, estimate, taskIds }: DryRun): string {
  const total = `It would run ${counted(episodes, "episode")} of ${counted(tasks, "task")}.`;
  return `${stringify({ taskIds, settings }, { lineWidth: 100 })}\n${total} Nothing was sent or written.${estimate ? describeEstimate(estimate) : ""}`;
}

function describeEstimate({ direct, looping }: CostEstimate): string {
  const round = new Intl.NumberFormat("en", { notation: "compact" }).format;
  const size = ({ promptTokens, completionTokens, cost }: Usage) =>
    `${cost === undefined ? "" : `${dollars(cost)}, `}${round(promptTokens)} tokens in and ` +
    `${round(completionTokens)} out`;
  const advice = direct.cost === undefined ? " Give each model a --price to see the cost." : "";
  return (
    `\nIf the agent takes a direct way: about ${size(direct)}.` +
    `\nIf every episode lasts to --max-turns: about ${size(looping)}.` +
    `\nA model that thinks costs more, and a prompt cache saves some.${advice}`
  );
}
