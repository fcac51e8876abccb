import { type EpisodeRow, groupsOf, type LabelledTask } from "@detour/evaluator";
import { inRunOrder } from "@detour/rollout";
import { conflictName } from "../conflict-name.ts";
import type { ListedEpisode } from "../view-data.ts";

const MAX_LISTED_LENGTH = 240;

type Listable = LabelledTask & { query?: string };

function listingOf(row: EpisodeRow, task?: Listable): ListedEpisode {
  const { id, outcome, variant, trial, calls, error } = row;
  const diagnosis = task?.domain && row.diagnosis;
  const { level, conflict } = task ? groupsOf(task) : {};
  return {
    id,
    outcome,
    variant,
    trial,
    calls,
    failure: diagnosis?.mode,
    level,
    conflict,
    conflictName: conflict && conflictName(conflict),
    domain: task?.domain?.name,
    set: task?.set,
    setSize: task?.setSize,
    future: task?.future,
    query: task?.query?.slice(0, MAX_LISTED_LENGTH) ?? "",
    reason: (diagnosis?.reason ?? error)?.slice(0, MAX_LISTED_LENGTH),
  };
}

/** A line for each of a run's episodes, grouped as its summary groups them. */
export function listOf(tasks: readonly Listable[], rows: readonly EpisodeRow[]): ListedEpisode[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  return inRunOrder(tasks, rows).map((row) => listingOf(row, byId.get(row.taskId)));
}
