import { join } from "node:path";
import {
  CONFLICTS,
  claimFolder,
  digest,
  InputError,
  jsonObjectSchema,
  LEVELS,
  type Progress,
  parseInput,
  readJson,
  type SeedQuery,
  silentProgress,
  writeJson,
  writeJsonl,
} from "@detour/core";
import { builtInDomains } from "@detour/domains";
import { countTask, emptyCounts } from "@detour/injector";
import { isModel, type ModelSource, modelIdentity, openModel, readModel } from "@detour/models";
import { choose, keepLedger, readLedger, Spending } from "@detour/rollout";
import {
  exampleOf,
  promptsDigest,
  RUN_KIND,
  runPipeline,
  type Subject,
  type SynthesisSummary,
  TASKS_FILE,
  usedBy,
} from "@detour/synthesis";
import { z } from "zod";
import { importDomains, withBuiltInDomains } from "../domain-registry.ts";
import { sourceDigest } from "../source-digest.ts";
import { readSeeds } from "./read-seeds.ts";
import { remoteModel } from "./remote-model.ts";

const DEFAULT_TEMPERATURE = 0.7;

const whole = (min: number, max: number) => z.number().int().min(min).max(max);
const name = z.string().min(1);

const optionsSchema = z.strictObject({
  /** A query file or a pool. With `domains`, its queries only give the tasks their themes. */
  queries: name.optional(),
  textField: name.optional(),
  limit: whole(1, 100_000).default(1_000),
  /** Writes tasks for these domains, and no domain. The default is those of `domainModules`. */
  domains: z.array(name).optional(),
  domainModules: z.array(name).default([]),
  /** A JSON file with an example state, for one domain. */
  state: name.optional(),
  out: name,
  maxDomains: whole(1, 1_000).default(50),
  tasks: whole(1, 10_000).default(4),
  conflicts: z
    .array(name)
    .min(1)
    .default([...CONFLICTS]),
  levels: z
    .array(name)
    .min(1)
    .default([...LEVELS]),
  repairs: whole(0, 10).default(2),
  searchCalls: whole(0, 1_000_000).default(2_000),
  seed: z.coerce.string().default("1"),
  /** The other defaults take about 1,200 calls. The rest is for repairs. */
  maxCalls: whole(0, 100_000_000).default(2_000),
  maxTotalTokens: z.number().positive().optional(),
  maxCost: z.number().positive().optional(),
  concurrency: whole(1, 10_000).default(8),
  redis: name.optional(),
});
type Settings = z.infer<typeof optionsSchema>;

/** docs/queries.md explains each, under the name of its flag. */
export type SynthesizeOptions = z.input<typeof optionsSchema> & {
  model: ModelSource;
  progress?: Progress;
  signal?: AbortSignal;
};

/** Has a model write domains and certified tasks. Called again with the same `out`, it resumes. */
export async function synthesize({
  progress = silentProgress,
  signal,
  model: asked,
  ...given
}: SynthesizeOptions): Promise<SynthesisSummary> {
  const options = parseInput(optionsSchema, given, "synthesize");
  const { out, seed, maxDomains, tasks, repairs, searchCalls, concurrency, redis } = options;
  const conflicts = choose(CONFLICTS, String, options.conflicts, "conflict");
  const levels = choose(LEVELS, String, options.levels, "level");
  const settings = readModel(asked, "synthesize: model", DEFAULT_TEMPERATURE);
  if (options.maxCost !== undefined && !isModel(settings) && !settings.prices) {
    throw new InputError("--max-cost needs --price, to know what a call costs.");
  }
  const { input, identity } = await readInput(options, progress);
  const shape = { seed, maxDomains, tasks, conflicts, levels, repairs, searchCalls };
  const earlier = await readLedger(out, async () => (await usedBy(out)).usage.cost ?? 0);
  const spending = new Spending({ most: options.maxCost, earlier });
  const workers = { capacity: concurrency, drain: signal, progress };
  const model = redis
    ? await remoteModel(settings, spending, { ...workers, url: redis })
    : openModel(settings, { warn: progress.warn, meter: spending });
  const claim = await claimFolder(out, {
    kind: RUN_KIND,
    settings: {
      ...shape,
      ...identity,
      model: modelIdentity(settings),
      prompts: promptsDigest(),
    },
  }).catch((error) => model.close().then(() => Promise.reject(error)));
  const closeLedger = keepLedger(out, spending);
  try {
    const result = await runPipeline({
      ...{ ...shape, input, model, concurrency, progress, signal },
      folder: out,
      takenNames: builtInDomains.map((domain) => domain.name),
      budget: { calls: options.maxCalls, tokens: options.maxTotalTokens },
    });
    await spending.catchUp();
    const { spent, isOver } = spending;
    const counts = emptyCounts();
    for (const task of result.tasks) countTask(counts, task);
    const { domains, stages, findings, calls, usage } = result;
    const left = findings.find((finding) => finding.result === "unfinished");
    const cause = result.overBudget || isOver ? "budget" : "errors";
    const summary: SynthesisSummary = {
      ...{ format: 1, folder: out, writtenBy: model.name, domains },
      ...{ ...counts, stages, calls, usage },
      spent: spent.cost + spent.uncounted > 0 ? spent : undefined,
      unfinished: left && { cause, example: left.reason },
    };
    // A run that was stopped has not looked at all its finished work, and would write less.
    signal?.throwIfAborted();
    await writeJsonl(join(out, TASKS_FILE), result.tasks);
    await writeJsonl(
      join(out, "findings.jsonl"),
      findings.map((finding) => ({ format: 1, ...finding })),
    );
    await writeJson(join(out, "summary.json"), summary);
    if (result.fatal && !isOver) throw result.fatal;
    return summary;
  } finally {
    await model.close().finally(closeLedger).finally(claim.release);
  }
}

/** The pipeline's input, and what a resume must find unchanged of it. */
async function readInput(options: Settings, progress: Progress) {
  const { queries: path, domainModules } = options;
  const injectsOnly = options.domains !== undefined || domainModules.length > 0;
  if (!injectsOnly && (path === undefined || options.state !== undefined)) {
    throw new InputError(
      path === undefined
        ? "Give a file of queries, or name a domain with --domain or --domain-module."
        : "--state is for a domain that exists. Name it with --domain or --domain-module.",
    );
  }
  const queries = path === undefined ? [] : await readSeeds(path, { ...options, progress });
  const identity = { queries: digest(queries.map(({ id, text }) => [id, text])) };
  if (!injectsOnly) return { input: { queries }, identity };
  const subjects = await readSubjects(options, queries);
  const domains = subjects.map(({ domain, state }) => [domain.name, domain.version, digest(state)]);
  const domainSources = domainModules.map(sourceDigest);
  return { input: { subjects }, identity: { ...identity, domains, domainSources } };
}

async function readSubjects(options: Settings, queries: SeedQuery[]): Promise<Subject[]> {
  const own = await importDomains(options.domainModules);
  const known = withBuiltInDomains(own);
  const domains = options.domains
    ? choose(known, ({ name }) => name, options.domains, "domain")
    : own;
  const state =
    options.state === undefined
      ? undefined
      : await readJson(options.state, jsonObjectSchema, "detect");
  return domains.map((domain) => {
    const subject = { domain, queries, state };
    const [fault] = domain.audit(exampleOf(subject, options.seed).state);
    if (fault === undefined) return subject;
    throw new InputError(
      `${options.state ?? "The example"}: no state of ${domain.name} (${fault}).`,
    );
  });
}
