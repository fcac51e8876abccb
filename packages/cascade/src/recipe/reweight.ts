import type { BaseTask, Task } from "@detour/core";
import { isCertified } from "@detour/core";
import type { PoolRow } from "@detour/curation";
import type { Selection } from "../select-tasks.ts";
import type { MixLinks } from "./mix-file.ts";
import { type CellWeights, cellOf } from "./pool-tasks.ts";
import type { PoolWeights } from "./task-sets.ts";

/** A group counts as if it also had this many tasks of its prior, so that a small one moves little. */
const PRIOR_TASKS = 10;
/** Nothing is dropped for good: the next policy may find it learnable. */
const MIN_WEIGHT = 0.1;

interface Finding<Subject> {
  subject: Subject;
  learnable: boolean;
}

/** What the selector found of each task that has a subject: its pool row, or the task itself. */
function findings<Subject>(
  selections: readonly Selection[],
  subjects: ReadonlyMap<string, Subject | undefined>,
): Finding<Subject>[] {
  return selections.flatMap(({ taskId, region }) => {
    const subject = subjects.get(taskId);
    return subject && region !== "unknown" ? { subject, learnable: region === "learnable" } : [];
  });
}

/** Weighs a group by how often it was learnable, against all. It is absent if nothing was. */
function weigher<Subject>(found: readonly Finding<Subject>[]) {
  const learnable = (some: typeof found) => some.filter((one) => one.learnable).length;
  const overall = learnable(found) / found.length;
  if (!(overall > 0)) return undefined;
  return (isIn: (subject: Subject) => boolean, prior = 1) => {
    const group = found.filter(({ subject }) => isIn(subject));
    const weight =
      (learnable(group) / overall + PRIOR_TASKS * prior) / (group.length + PRIOR_TASKS);
    return Math.max(MIN_WEIGHT, weight);
  };
}

/** Weights for the next round's curation, by intent and difficulty. The config's multiply them. */
export function reweightPool(
  selections: readonly Selection[],
  { tasks, links }: { tasks: readonly BaseTask[]; links: MixLinks },
  pool: readonly PoolRow[],
  configured: PoolWeights,
): PoolWeights {
  const rows = new Map(pool.map((row) => [row.id, row]));
  const rowOf = ({ id, seedQuery }: BaseTask) => rows.get(seedQuery?.id ?? links.get(id) ?? "");
  const found = findings(selections, new Map(tasks.map((task) => [task.id, rowOf(task)])));
  const weightOf = weigher(found);
  if (!weightOf) return configured;

  const weigh = (keyOf: (row: PoolRow) => string, given: Record<string, number>) => {
    const weights = [...new Set(found.map(({ subject }) => keyOf(subject)))].map((key) => {
      const node = Object.keys(given).filter((name) => `${key}.`.startsWith(`${name}.`));
      return [key, (given[node.sort().at(-1) ?? ""] ?? 1) * weightOf((row) => keyOf(row) === key)];
    });
    return { ...given, ...Object.fromEntries(weights) };
  };
  return {
    intentWeights: weigh((row) => row.intent, configured.intentWeights),
    difficultyWeights: weigh((row) => String(row.difficulty), configured.difficultyWeights),
  };
}

const TRAITS: ((task: Task) => string)[] = [
  (task) => task.domain.name,
  (task) => task.conflict ?? "",
  (task) => task.level,
];

/**
 * The next round's odds for each kind of dynamic task: its count in the first round, weighted. A
 * kind with few tasks of its own takes after its domain, its conflict and its level.
 */
export function reweightCells(
  selections: readonly Selection[],
  tasks: readonly BaseTask[],
  firstRound: readonly BaseTask[],
  sets?: boolean,
): CellWeights {
  const dynamic = (some: typeof tasks) => some.filter(isCertified);
  const weightOf = weigher(findings(selections, new Map(dynamic(tasks).map((it) => [it.id, it]))));
  if (!weightOf) return {};
  const weights = new Map<string, number>();
  const mix: CellWeights = {};
  for (const task of dynamic(firstRound)) {
    const kind = cellOf(task, sets);
    if (!weights.has(kind)) {
      const kin = TRAITS.map((trait) => weightOf((other) => trait(other) === trait(task)));
      const prior = kin.reduce((sum, weight) => sum + weight) / kin.length;
      weights.set(
        kind,
        weightOf((other) => cellOf(other, sets) === kind, prior),
      );
    }
    mix[kind] = (mix[kind] ?? 0) + (weights.get(kind) ?? 1);
  }
  return mix;
}
