import { join } from "node:path";
import type { Conflict, Level, SeedQuery, Task, Usage } from "@detour/core";
import type { Model } from "@detour/models";
import { findGroups } from "./environment/find-groups.ts";
import { writeDomains } from "./environment/write-domains.ts";
import { countFunnel, type Finding, type StageCount } from "./funnel.ts";
import { assignConflicts } from "./injection/assign-conflicts.ts";
import { exampleOf, ordersFor, type Subject } from "./injection/order.ts";
import { makeTasks } from "./make-tasks.ts";
import { type Budget, ModelCalls } from "./model/model-calls.ts";
import { Sandbox } from "./sandbox/sandbox.ts";
import { Workshop, type WorkshopOptions } from "./workshop.ts";

export interface PipelineOptions extends WorkshopOptions {
  /** Queries to write domains for, or domains that exist. */
  input: { queries: readonly SeedQuery[] } | { subjects: readonly Subject[] };
  model: Model;
  /** Takes the domains, and all that a resume needs. */
  folder: string;
  /** How many domains to write at most, and the names that they may not have. */
  maxDomains: number;
  takenNames: readonly string[];
  /** How many tasks to try for in each domain. */
  tasks: number;
  conflicts: readonly Conflict[];
  levels: readonly Level[];
  /** The tool calls that one search with guessed moves may make. */
  searchCalls: number;
  budget: Budget;
  signal?: AbortSignal;
}

export interface PipelineResult {
  /** The names of the domains that were written. */
  domains: string[];
  tasks: Task[];
  stages: StageCount[];
  findings: Finding[];
  calls: number;
  usage: Usage;
  overBudget: boolean;
  /** The failure of the model's server that ended the run early, if one did. */
  fatal?: Error;
}

/** Has a model write domains and tasks, and keeps what the certifier passes. It resumes. */
export async function runPipeline(options: PipelineOptions): Promise<PipelineResult> {
  const { input, folder, seed } = options;
  const calls = await ModelCalls.open(options);
  const workshop = new Workshop(calls, options);
  const sandbox = new Sandbox();
  try {
    const { subjects, entries } =
      "queries" in input
        ? await fromQueries(input.queries, workshop, sandbox, options)
        : { ...input, entries: [entry("domains", "conflicts", input.subjects.length)] };

    const fits = await workshop.each("conflicts", subjects, (subject) => {
      const shown = { domain: subject.domain, world: exampleOf(subject, seed) };
      return workshop.attempt(subject.domain.name, (writer) =>
        assignConflicts(shown, options.conflicts, writer),
      );
    });
    // The domains take turns, so that a budget that runs out is shared among them.
    const orders = subjects
      .flatMap((subject, at) => [...ordersFor(subject, fits[at] ?? [], options).entries()])
      .sort(([a], [b]) => a - b)
      .map(([, order]) => order);
    const tasks = await makeTasks(orders, workshop, { ...options, folder: join(folder, "work") });

    const { findings } = workshop;
    const stages = countFunnel([...entries, entry("tasks", "blueprint", orders.length)], findings);
    const domains = "queries" in input ? subjects.map(({ domain }) => domain.name) : [];
    const { usage, overBudget, fatal } = calls;
    return { domains, tasks, stages, findings, calls: calls.calls, usage, overBudget, fatal };
  } finally {
    await sandbox.close();
  }
}

const entry = (unit: StageCount["unit"], stage: StageCount["stage"], count: number) => ({
  unit,
  stage,
  count,
});

async function fromQueries(
  queries: readonly SeedQuery[],
  workshop: Workshop,
  sandbox: Sandbox,
  { maxDomains, takenNames, model, folder }: PipelineOptions,
) {
  const groups = await findGroups(queries, maxDomains, workshop);
  const writtenBy = model.name;
  return {
    subjects: await writeDomains(groups, workshop, { sandbox, writtenBy, takenNames, folder }),
    entries: [
      entry("queries", "filter", queries.length),
      entry("domains", "environment", groups.length),
    ],
  };
}
