import { type BaseTask, type Case, CONFLICTS, FUTURES, LEVELS } from "@detour/core";

export interface TaskCounts {
  tasks: number;
  byLevel: Record<string, number>;
  byConflict: Record<string, number>;
  byDomain: Record<string, number>;
  byProof: Record<string, number>;
  /** Where tasks have futures. */
  byFuture?: Record<string, number>;
}

const zeroes = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, 0]));

export function emptyCounts(): TaskCounts {
  // Without a prototype, because a task file may give a domain any name.
  const byDomain = Object.create(null);
  return {
    tasks: 0,
    byLevel: zeroes(LEVELS),
    byConflict: zeroes(CONFLICTS),
    byDomain,
    byProof: {},
  };
}

export function countTask(counts: TaskCounts, task: BaseTask & Pick<Case, "certificate">): void {
  counts.tasks += 1;
  if (task.future) {
    counts.byFuture ??= zeroes(FUTURES);
    counts.byFuture[task.future] = (counts.byFuture[task.future] ?? 0) + 1;
  }
  for (const [tally, name] of [
    [counts.byLevel, task.level],
    [counts.byConflict, task.conflict],
    [counts.byDomain, task.domain.name],
    [counts.byProof, task.certificate?.proof],
  ] as const) {
    if (name) tally[name] = (tally[name] ?? 0) + 1;
  }
}
