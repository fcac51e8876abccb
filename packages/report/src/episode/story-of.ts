import { type BaseTask, createClock, type Episode, hasChecklist } from "@detour/core";
import {
  diagnose,
  type EpisodeRow,
  type LabelledTask,
  settingOf,
  totalUsage,
} from "@detour/evaluator";
import { CONFLICT_NAMES } from "@detour/injector";
import { isPlayable, type StoredTask } from "@detour/rollout";
import { conflictName } from "../conflict-name.ts";
import type { ListedEpisode, Story } from "../view-data.ts";
import { traceState } from "./edits.ts";
import { entriesOf } from "./entries.ts";
import { type Recoveries, recoveryOf } from "./recovery-of.ts";
import { networkSketch, resultsSketch } from "./sketch.ts";

const MAX_LISTED_LENGTH = 240;

/** An episode's line in the list. */
export function listingOf(
  row: EpisodeRow,
  task?: LabelledTask & { query?: string },
): ListedEpisode {
  const { id, outcome, variant, calls, error } = row;
  const diagnosis = task?.domain && row.diagnosis;
  return {
    id,
    outcome,
    variant,
    calls,
    failure: diagnosis?.mode,
    level: task?.level,
    conflict: task?.conflict,
    conflictName: task?.conflict && conflictName(task.conflict),
    domain: task?.domain?.name,
    set: task?.set,
    future: task?.future,
    query: task?.query?.slice(0, MAX_LISTED_LENGTH) ?? "",
    reason: (diagnosis?.reason ?? error)?.slice(0, MAX_LISTED_LENGTH),
  };
}

function factsOf(episode: Episode, task: BaseTask | undefined): Story["facts"] {
  const turns = episode.events.filter((event) => event.type === "turn");
  const { promptTokens, completionTokens, cost } = totalUsage([
    ...turns.map(({ usage }) => usage),
    episode.overhead,
  ]);
  const bites = task?.future !== "calm" && task?.future !== "harmless";
  const conflict = bites && task?.conflict;
  const facts = {
    reward: episode.reward?.toFixed(2),
    ending: episode.stopReason.replace("_", " "),
    domain: task?.domain.name,
    future: task?.future,
    level: bites && task?.level,
    conflict: conflict && `${conflictName(conflict)}. ${CONFLICT_NAMES[conflict].says}.`,
    change: episode.variant === "dynamic" && task && hasChecklist(task) && task.change?.says,
    world: episode.variant === "twin" && "static twin",
    tokens: promptTokens > 0 && `${promptTokens} in, ${completionTokens} out`,
    cost: cost !== undefined && `$${cost.toFixed(4)}`,
  };
  return Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

/** All that the viewer shows of an episode. Of a task of no built-in kind, little is known. */
export function storyOf(
  episode: Episode,
  stored: StoredTask | undefined,
  recoveries: Recoveries,
): Story {
  const { id, outcome, error } = episode;
  const task = isPlayable(stored) ? stored : undefined;
  const setting = task && settingOf(task);
  const certified = task && hasChecklist(task) ? task : undefined;
  const clock = setting && createClock(setting.time);
  const trace = certified && traceState(certified, episode, clock);
  const entries = entriesOf(episode, clock, trace?.byEvent ?? new Map());
  return {
    id,
    outcome,
    error,
    set: task?.set,
    entries,
    facts: factsOf(episode, task),
    // An imported episode has no event log to read a cause from.
    diagnosis: stored?.domain && diagnose(episode),
    checks: episode.checks.map(({ kind, name, holds, unchecked }) => ({
      kind,
      name: `${name}${unchecked ? " (unchecked)" : ""}`,
      passed: holds !== (kind === "harm"),
    })),
    ...(certified && recoveryOf(certified, episode, recoveries)),
    state: trace?.whole,
    sketch:
      (trace && networkSketch(trace.end, episode, trace.changed)) ??
      (setting && resultsSketch(setting, entries)),
  };
}
