import { type Episode, sum, type Usage } from "@detour/core";
import { hasCallMarkup } from "@detour/models";
import { type Diagnosis, diagnose } from "../diagnosis/diagnose.ts";
import { isFalseClaim } from "../diagnosis/false-claim.ts";
import { callsToRecover, stepsOf } from "../diagnosis/steps.ts";

/** All that the statistics need of an episode: a few hundred bytes, without its messages. */
export interface EpisodeRow
  extends Pick<Episode, "id" | "taskId" | "variant" | "trial" | "outcome" | "reward">,
    Pick<Episode, "stopReason" | "error" | "retried" | "waste"> {
  turns: number;
  calls: number;
  /** Of the agent, the simulated user and the judge together. */
  usage: Usage;
  /** Replies that the token cap cut off. */
  truncatedTurns: number;
  /** Replies with a tool call left in their text. */
  unparsedCalls: number;
  /** The end state contradicts its report. */
  falseClaim: boolean;
  /** Where the guard made any reads: how many, and how often it held a step. */
  guard?: { reads: number; holds: number };
  callsToRecover?: number;
  diagnosis?: Diagnosis;
}

/** The total of some usages. It has a cost if any of them has. */
export function totalUsage(usages: Iterable<Usage | undefined>): Usage {
  const total: Usage = { promptTokens: 0, completionTokens: 0 };
  for (const usage of usages) {
    total.promptTokens += usage?.promptTokens ?? 0;
    total.completionTokens += usage?.completionTokens ?? 0;
    for (const part of ["cachedTokens", "cacheWriteTokens", "cost"] as const) {
      if (usage?.[part] !== undefined) total[part] = (total[part] ?? 0) + usage[part];
    }
  }
  return total;
}

/** Measures and diagnoses one episode. */
export function rowOf(episode: Episode): EpisodeRow {
  const { id, taskId, variant, trial, outcome, reward, stopReason, error, events } = episode;
  const turns = events.filter((event) => event.type === "turn");
  const reviews = events.filter((event) => event.type === "guard");
  const recovered = outcome === "pass" && stopReason !== "infeasible";
  return {
    id,
    taskId,
    variant,
    trial,
    outcome,
    reward,
    stopReason,
    error,
    retried: episode.retried,
    turns: turns.length,
    calls: events.filter(({ type }) => type === "call").length,
    usage: totalUsage([...turns.map(({ usage }) => usage), episode.overhead]),
    truncatedTurns: turns.filter(({ finishReason }) => finishReason === "length").length,
    unparsedCalls: episode.messages.filter(
      (message) =>
        message.role === "assistant" && !message.tool_calls && hasCallMarkup(message.content),
    ).length,
    falseClaim: isFalseClaim(episode),
    waste: episode.waste,
    guard:
      reviews.length > 0
        ? {
            reads: sum(reviews.map(({ reads }) => reads)),
            holds: reviews.filter(({ note }) => note).length,
          }
        : undefined,
    callsToRecover: recovered ? callsToRecover(stepsOf(episode)) : undefined,
    diagnosis: diagnose(episode),
  };
}
