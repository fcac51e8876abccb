import type { Domain } from "@detour/core";
import type { TrainingSettings } from "./config.ts";
import { isDrawn } from "./sources.ts";

/** Decides what a config leaves open: a run trains on sets if all its domains say what can change. */
export function settleConfig(
  config: TrainingSettings,
  domains: readonly Domain[],
): TrainingSettings {
  const { sources } = config.tasks;
  const tasks = sources
    ? { ...config.tasks, domains: Object.keys(sources).filter(isDrawn) }
    : config.tasks;
  const hasFutures = (name: string) =>
    domains.find((it) => it.name === name)?.futures !== undefined;
  const sets = tasks.sets ?? tasks.domains.every(hasFutures);
  return { ...config, tasks: { ...tasks, sets: sets || undefined } };
}
