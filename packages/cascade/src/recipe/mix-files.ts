import { type BaseTask, InputError, sum } from "@detour/core";
import type { TaskKind } from "@detour/evaluator";
import type { TrainingSettings } from "./config.ts";
import { sourcedCount } from "./draw-split.ts";
import { dealByStart, SPLITS, type Split, shareOf, type TaskSets } from "./sources.ts";
import { splitSets } from "./whole-sets.ts";

/**
 * Each split's share of the files among a config's sources. They are dealt out together, since one
 * file may hold the sets of a start and another what `fuzz` found in it.
 */
export function mixFiles(
  files: ReadonlyMap<string, BaseTask[]>,
  config: TrainingSettings,
  kinds: readonly TaskKind[],
): { mixed: TaskSets; warnings: string[] } {
  const count = (split: Split) =>
    typeof config.tasks[split] === "number" ? Number(config.tasks[split]) : 0;
  const all = [...new Map([...files.values()].flat().map((task) => [task.id, task])).values()];
  const part = (split: Split) => (all.length * count(split)) / sum(SPLITS.map(count));
  const dealt = dealByStart(
    all,
    { test: part("test"), validation: part("validation") },
    config,
    kinds,
  );
  const mixed: TaskSets = { test: [], validation: [], train: [] };
  const [warnings, taken]: [string[], Set<string>] = [[], new Set()];
  for (const [file, tasks] of files) {
    const own = new Set(tasks.map(({ id }) => id).filter((id) => !taken.has(id)));
    for (const split of SPLITS) {
      const wanted = shareOf(file, sourcedCount(count(split), config), config);
      const [share] = splitSets(
        dealt[split].filter(({ id }) => own.has(id)),
        wanted,
      );
      for (const { id } of share) taken.add(id);
      mixed[split].push(...share);
      if (split !== "train" || share.length >= wanted) continue;
      if (share.length === 0) {
        throw new InputError(
          `tasks.sources: all the starts of ${file} are held out, so none of it would be trained on. Add more starts.`,
        );
      }
      warnings.push(
        `${file} has ${share.length} of the ${wanted} training tasks that its weight asks for.`,
      );
    }
  }
  return { mixed, warnings };
}
