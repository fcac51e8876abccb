import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { packagePath, readYaml } from "@detour/core";
import { TINY, type TrainingConfig, trainingConfigSchema } from "./config.ts";

/**
 * Reads a config file, or one that ships with Detour by its name, such as `quick`. Paths in it
 * are taken from its own folder.
 */
export async function readTrainingConfig(given = "default"): Promise<TrainingConfig> {
  const shipped = packagePath("configs", `${given}.yaml`);
  const path = /^[\w-]+$/.test(given) && existsSync(shipped) ? shipped : given;
  const config = await readYaml(path, trainingConfigSchema);
  const beside = (file: string) => resolve(dirname(path), file);
  const source = (from: number | string) =>
    typeof from === "number" || from === "arena" ? from : beside(from);
  const { queries, curation, tasks, policy } = config;
  const isFolder = policy.model !== TINY && existsSync(beside(policy.model));
  return {
    ...config,
    queries: queries?.map(beside),
    curation: { ...curation, taxonomy: curation.taxonomy && beside(curation.taxonomy) },
    tasks: {
      ...tasks,
      domainModules: tasks.domainModules.map(beside),
      train: source(tasks.train),
      validation: source(tasks.validation),
      test: source(tasks.test),
    },
    policy: { ...policy, model: isFolder ? beside(policy.model) : policy.model },
  };
}

/** All of a config that affects results. A run is resumed only if this is the same. */
export function resultSettings(config: TrainingConfig): object {
  const { concurrency: _, maxErrorShare: __, trainer: ___, server: ____, ...settings } = config;
  if (config.teacher === "replanner") return settings;
  const { model, temperature, maxTokens, toolProtocol, extraBody } = config.teacher;
  return { ...settings, teacher: { model, temperature, maxTokens, toolProtocol, extraBody } };
}
