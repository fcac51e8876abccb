import { type BaseTask, createRandom, digest, groupBy, InputError, sum } from "@detour/core";
import { kindOf, type TaskKind } from "@detour/evaluator";
import { atlas } from "@detour/tools";
import type { TrainingSettings } from "./config.ts";

export const SPLITS = ["test", "validation", "train"] as const;
export type Split = (typeof SPLITS)[number];
export type TaskSets = Record<Split, BaseTask[]>;

/** No domain's name has a dot or a slash. */
export const isFile = (source: string) => /[./\\]/.test(source);

/** The sources whose tasks are drawn from a domain's scenarios. */
export const isDrawn = (source: string) => !isFile(source) && source !== atlas.name;

/** How many of so many tasks come from a source. */
export function shareOf(source: string, count: number, { tasks }: TrainingSettings): number {
  const { sources = {} } = tasks;
  const weight = sources[source] ?? 0;
  return weight && Math.ceil((count * weight) / sum(Object.values(sources)));
}

/** Equal for two tasks of one start, which must not be in different splits. */
export function printOf(task: BaseTask, kinds?: readonly TaskKind[]): string {
  const kind = kindOf(task, kinds);
  return kind.fingerprint?.(task) ?? digest(kind.start(task).query);
}

/** The held-out tasks that have the start of a task in another split, once ids are renamed. */
export function overlapOf(
  { test = [], validation = [], train = [] }: Partial<TaskSets>,
  kinds?: readonly TaskKind[],
): BaseTask[] {
  const among = (tasks: BaseTask[], others: BaseTask[]) => {
    const prints = new Set(others.map((task) => printOf(task, kinds)));
    return tasks.filter((task) => prints.has(printOf(task, kinds)));
  };
  return [...among(validation, train), ...among(test, [...train, ...validation])];
}

/** Deals tasks out by their starts: to the test and to validation as many as asked, then to training. */
export function dealByStart(
  tasks: readonly BaseTask[],
  counts: Omit<Record<Split, number>, "train">,
  { seed }: TrainingSettings,
  kinds?: readonly TaskKind[],
): TaskSets {
  const starts = groupBy(tasks, (task) => printOf(task, kinds));
  const dealt: TaskSets = { test: [], validation: [], train: [] };
  for (const start of createRandom(seed, "hold out").shuffle([...starts.values()])) {
    const split = (["test", "validation"] as const).find((it) => dealt[it].length < counts[it]);
    dealt[split ?? "train"].push(...start);
  }
  return dealt;
}

/** Fills the held-out splits that are given as counts from a file of training tasks. */
export function holdOut(
  given: Partial<TaskSets> & { train: BaseTask[] },
  config: TrainingSettings,
  kinds?: readonly TaskKind[],
): TaskSets {
  const count = (split: Split) => (given[split] ? 0 : Number(config.tasks[split]));
  const counts = { test: count("test"), validation: count("validation") };
  const dealt = dealByStart(given.train, counts, config, kinds);
  if (dealt.train.length >= 2) return { ...dealt, ...given, train: dealt.train };
  throw new InputError(
    `${config.tasks.train}: its ${given.train.length} tasks leave too few to train on, as those of ` +
      "one start stay together. Add more starts, or lower tasks.test and tasks.validation.",
  );
}
