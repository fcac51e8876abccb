import { basename } from "node:path";
import {
  type BaseTask,
  type Case,
  collect,
  type Domain,
  digest,
  InputError,
  packagePath,
  type Task,
} from "@detour/core";
import { kindOf, settingOf } from "@detour/evaluator";
import { domainOf, readCases, readTaskRows, tryTask } from "@detour/injector";
import type { TaskCode } from "../engine/task-code.ts";
import { taskOfRow } from "./query-rows.ts";

/** The version of each suite in `datasets`. A change to its file needs a new name or version. */
const SHIPPED = new Map([
  ["arena", 1],
  // Its file is that of version 1, which asked for no report.
  ["arena-2", 2],
  ["arena-3", 1],
  ["trips", 1],
]);

/** The newest. */
export const DEFAULT_SUITE = "arena-3";

export interface Suite<T = Task> {
  /** That of a shipped suite, or a file's. */
  name: string;
  /** A suite that comes with Detour has one. */
  version?: number;
  /** Of the tasks' content, so that the same tasks saved another way are the same suite. */
  hash: string;
  tasks: T[];
}

/** Whether a `SUITE` argument names a suite that comes with Detour, and not a file. */
export const isShipped = (suite: string) => SHIPPED.has(suite);

/** The file behind a `SUITE` argument. */
export function suitePath(suite: string): string {
  return isShipped(suite) ? packagePath("datasets", `${suite}.jsonl`) : suite;
}

export const suiteHash = (tasks: readonly unknown[]) => digest(tasks.map(digest));

/** Given `domains`, a suite with a task that cannot run is refused. */
type Checking = Partial<TaskCode>;

/** Reads a shipped suite or a JSONL file. Given `domains`, it refuses a task that cannot run. */
export function loadSuite(
  suite = DEFAULT_SUITE,
  domains?: readonly Domain[],
): Promise<Suite<Case>> {
  return load(readCases(suitePath(suite)), suite, { domains });
}

/** As `loadSuite`, where tasks of any kind, TravelBench rows and a pool's rows will do too. */
export function loadAnySuite(
  suite = DEFAULT_SUITE,
  world: Checking = {},
): Promise<Suite<BaseTask>> {
  const rows = readTaskRows(suitePath(suite), (row, place) => taskOfRow(row, place, world.kinds));
  return load(rows, suite, world);
}

/** A suite of tasks that a program holds, checked as a file's would be. */
export async function suiteOf(
  given: readonly BaseTask[],
  world: TaskCode,
): Promise<Suite<BaseTask>> {
  const tasks = given.map((task, index) => taskOfRow(task, `suite[${index}]`, world.kinds));
  if (new Set(tasks.map(({ id }) => id)).size < Math.max(1, tasks.length)) {
    throw new InputError("A suite needs at least one task, and an id of its own for each.");
  }
  for (const task of tasks) await check(task, world);
  return { name: "tasks", hash: suiteHash(tasks), tasks };
}

async function load<T extends BaseTask>(
  rows: AsyncIterable<T>,
  suite: string,
  world: Checking,
): Promise<Suite<T>> {
  const tasks = await collect(rows);
  const hash = suiteHash(tasks);
  if (isShipped(suite)) return { name: suite, version: SHIPPED.get(suite), hash, tasks };
  for (const task of tasks) await check(task, world);
  return { name: basename(suite), hash, tasks };
}

async function check(task: BaseTask, { domains, kinds }: Checking): Promise<void> {
  if (!domains) return;
  const [kind, domain] = [kindOf(task, kinds), domainOf(task, domains)];
  if (kind.check) return kind.check(task, domain);
  await tryTask({ ...settingOf(task, kind), id: task.id }, domain);
}
