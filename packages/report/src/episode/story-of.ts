import { type BaseTask, createClock, type Episode, hasChecklist } from "@detour/core";
import { diagnoseIn, settingOf, totalUsage } from "@detour/evaluator";
import { CONFLICT_NAMES } from "@detour/injector";
import { isPlayable, type StoredTask } from "@detour/rollout";
import { conflictName } from "../conflict-name.ts";
import type { Story } from "../view-data.ts";
import { checksOf } from "./checks-of.ts";
import { entriesOf } from "./entries.ts";
import { adviceFor, type Recoveries } from "./recovery-of.ts";
import { withRemarks } from "./remarks.ts";
import { networkSketch, resultsSketch } from "./sketch.ts";
import { traceState } from "./trace-state.ts";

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
  const checked = task && hasChecklist(task) ? task : undefined;
  // No time passes in a world of a team's own tools.
  const clock = setting && episode.minute > 0 ? createClock(setting.time) : undefined;
  const trace = setting && traceState(setting, episode, clock);
  const told = entriesOf(episode, clock, trace?.byEvent ?? new Map());
  const entries = trace
    ? withRemarks(setting, episode, told, trace.byEvent)
    : told.map(({ entry }) => entry);
  return {
    id,
    outcome,
    error,
    set: task?.set,
    entries,
    facts: factsOf(episode, task),
    change: episode.variant === "dynamic" ? checked?.change?.says : undefined,
    // An imported episode has no event log to read a cause from.
    diagnosis: stored?.domain && diagnoseIn(checked, episode),
    checks: checksOf(episode, checked),
    ...(task && adviceFor(episode, task, recoveries)),
    state: checked && trace?.whole,
    sketch:
      (checked && trace && networkSketch(trace.end, episode, trace.changed)) ??
      (setting && resultsSketch(setting, episode, entries)),
  };
}
