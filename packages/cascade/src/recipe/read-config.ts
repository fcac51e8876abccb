import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { digest, packagePath, readText, readYaml } from "@detour/core";
import { type ModelSource, modelIdentity } from "@detour/models";
import { isShipped, toolIdentity } from "@detour/rollout";
import { isTemplateFile } from "../trainer/protocol.ts";
import {
  TINY,
  type TrainingConfig,
  type TrainingSettings,
  trainingConfigSchema,
} from "./config.ts";
import { isFile } from "./sources.ts";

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
    typeof from === "number" || isShipped(from) ? from : beside(from);
  const { queries, curation, tasks, policy } = config;
  const isFolder = policy.model !== TINY && existsSync(beside(policy.model));
  return {
    ...config,
    queries: queries?.map(beside),
    tools: config.tools && beside(config.tools),
    curation: { ...curation, taxonomy: curation.taxonomy && beside(curation.taxonomy) },
    tasks: {
      ...tasks,
      domainModules: tasks.domainModules.map(beside),
      sources:
        tasks.sources &&
        Object.fromEntries(
          Object.entries(tasks.sources).map(([from, weight]) => [
            isFile(from) ? beside(from) : from,
            weight,
          ]),
        ),
      world: tasks.world && beside(tasks.world),
      train: source(tasks.train),
      validation: source(tasks.validation),
      test: source(tasks.test),
    },
    policy: {
      ...policy,
      model: isFolder ? beside(policy.model) : policy.model,
      template: isTemplateFile(policy.template) ? beside(policy.template) : policy.template,
    },
  };
}

/** All of a config that affects results. A run is resumed only if this is the same. */
export async function resultSettings(config: TrainingSettings): Promise<object> {
  const { concurrency: _, maxErrorShare: __, trainer: ___, server: ____, ...settings } = config;
  const identity = (role?: string | ModelSource) =>
    typeof role === "object" ? modelIdentity(role) : role;
  const { template } = config.policy;
  return {
    ...settings,
    policy: {
      ...config.policy,
      template: isTemplateFile(template) ? digest(await readText(template)) : template,
    },
    teacher: identity(config.teacher),
    refine: identity(config.refine),
    judge: identity(config.judge),
    user: config.user === "profile" ? undefined : identity(config.user),
    tools: config.tools && (await toolIdentity(config.tools)),
  };
}

/** The config cut down so that every stage takes one step, with the same model and teacher. */
export function smokeConfig(config: TrainingConfig): TrainingConfig {
  const { curation, tasks, seedSft, select, sftUpdate, rl, evaluation } = config;
  const few = (source: number | string, count: number) =>
    typeof source === "number" ? count : source;
  return {
    ...config,
    rounds: 1,
    // Each split must get a query that can be graded.
    curation: { ...curation, size: Math.min(curation.size, 100) },
    tasks: {
      ...tasks,
      ...{ train: few(tasks.train, 6), validation: few(tasks.validation, 2) },
      ...{ test: few(tasks.test, 2), limit: 6 },
    },
    policy: { ...config.policy, copyDrill: Math.min(config.policy.copyDrill, 1) },
    seedSft: { ...seedSft, share: 0.5, maxSteps: 1 },
    select: { ...select, rollouts: 2 },
    sftUpdate: { ...sftUpdate, maxSteps: 1 },
    rl: { ...rl, steps: Math.min(rl.steps, 1), tasksPerStep: 2, groupSize: 2 },
    evaluation: { ...evaluation, runs: 1 },
  };
}
