import { canonicalJson, InputError } from "@detour/core";
import { type Comparison, compareRows, type LabelledTask } from "@detour/evaluator";
import { readRows, readRun } from "./run-record.ts";
import { type RunResult, resultOf } from "./run-result.ts";
import type { RunSettings } from "./run-settings.ts";

const CONDITIONS = ["static", "user", "judge", "limits"] as const;

type Side = Pick<RunResult, "agent" | "passAt1" | "sets" | "coverage" | "errored"> & {
  folder: string;
};

export interface RunComparison extends Comparison {
  format: 1;
  base: Side;
  head: Side;
  /** The conditions in which the two runs differ, apart from the agent. */
  otherDifferences: string[];
}

/** A run's statistics, from its stored grades. */
export async function loadRun(folder: string) {
  const record = await readRun(folder);
  return { ...record, result: resultOf({ ...record, rows: await readRows(folder) }) };
}

/** Refuses runs whose scores are of different tasks. */
export function requireOneSuite(
  runs: { folder: string; suite: RunSettings["suite"] }[],
  orElse = "",
): void {
  const [first] = runs;
  const other = runs.find(({ suite }) => suite.hash !== first?.suite.hash);
  if (!first || !other) return;
  const [one, two] = [first, other].map(
    ({ folder, suite }) => `${folder} is of ${suite.name} (${suite.hash})`,
  );
  throw new InputError(
    `These are runs of different suites: ${one}, and ${two}. Run both on one${orElse}.`,
  );
}

interface CompareOptions {
  /** Allows runs of different suites, and pairs the tasks that are the same in both. */
  common?: boolean;
}

/** The paired difference of two run folders: head minus base. */
export async function compareRuns(
  baseFolder: string,
  headFolder: string,
  options: CompareOptions = {},
): Promise<RunComparison> {
  const load = async (folder: string) => ({ folder, ...(await loadRun(folder)) });
  return comparisonOf(await load(baseFolder), await load(headFolder), options);
}

interface Loaded {
  folder: string;
  settings: RunSettings;
  tasks: readonly LabelledTask[];
  result: RunResult;
}

export function comparisonOf(
  baseRun: Loaded,
  headRun: Loaded,
  { common }: CompareOptions = {},
): RunComparison {
  const [base, head] = [sideOf(baseRun), sideOf(headRun)];
  if (common) {
    // A task that was edited is another task under the same id.
    const earlier = new Map(base.tasks.map((task) => [task.id, canonicalJson(task)]));
    const same = head.tasks.filter((task) => earlier.get(task.id) === canonicalJson(task));
    const ids = new Set(same.map(({ id }) => id));
    head.rows = head.rows.filter(({ taskId }) => ids.has(taskId));
  } else {
    requireOneSuite([base, head], ", or pass --common");
  }
  return {
    format: 1,
    base: base.side,
    head: head.side,
    ...compareRows(base, head),
    otherDifferences: CONDITIONS.filter(
      (name) => canonicalJson(base.conditions[name]) !== canonicalJson(head.conditions[name]),
    ),
  };
}

function sideOf({ folder, settings, tasks, result }: Loaded) {
  const { agent, passAt1, sets, coverage, errored, rows, suite } = result;
  const side = { folder, agent, passAt1, sets, coverage, errored };
  const { user, judge, limits, variant } = settings;
  // These move a score while the agent stays the same.
  const conditions = { static: variant === "twin", user, judge, limits };
  return { folder, suite, conditions, tasks, rows, side };
}
