import { basename } from "node:path";
import {
  type AnyTask,
  collect,
  type Domain,
  digest,
  InputError,
  packagePath,
  settingOf,
  type Task,
} from "@detour/core";
import { domainOf, readTaskRows, readTasks, startAttempt, tryTask } from "@detour/injector";
import { taskOfRow } from "./query-rows.ts";

/** Raise it with every change to `datasets/arena.jsonl`. */
const ARENA_VERSION = 1;

export interface Suite<T = Task> {
  /** `arena`, or a file's name. */
  name: string;
  /** The built-in suite has one. */
  version?: number;
  /** Of the tasks' content, so that the same tasks saved another way are the same suite. */
  hash: string;
  tasks: T[];
}

/** The file behind a `SUITE` argument. */
export function suitePath(suite: string): string {
  return suite === "arena" ? packagePath("datasets", "arena.jsonl") : suite;
}

/** Reads `arena` or a JSONL file. Given `domains`, it refuses a file with a task that cannot run. */
export function loadSuite(suite = "arena", domains?: readonly Domain[]): Promise<Suite> {
  return load(readTasks(suitePath(suite)), suite, domains);
}

/** As `loadSuite`, where query tasks, TravelBench rows and a pool's rows will do too. */
export function loadAnySuite(
  suite = "arena",
  domains?: readonly Domain[],
): Promise<Suite<AnyTask>> {
  return load(readTaskRows(suitePath(suite), taskOfRow), suite, domains);
}

async function check(task: AnyTask, domains: readonly Domain[]): Promise<void> {
  if (task.kind === "dynamic") return tryTask(task, domains);
  const domain = domainOf(task, domains);
  const faults = domain.audit(settingOf(task).state);
  if (faults.length > 0) throw new InputError(`Task ${task.id}: state: ${faults.join("; ")}.`);
  const attempt = await startAttempt(settingOf(task), domain).catch((error) => {
    throw error instanceof InputError ? new InputError(`Task ${task.id}: ${error.message}`) : error;
  });
  attempt.environment.close?.();
}

async function load<T extends AnyTask>(
  rows: AsyncIterable<T>,
  suite: string,
  domains?: readonly Domain[],
): Promise<Suite<T>> {
  const tasks = await collect(rows);
  const hash = digest(tasks.map(digest));
  if (suite === "arena") return { name: suite, version: ARENA_VERSION, hash, tasks };
  if (domains) for (const task of tasks) await check(task, domains);
  return { name: basename(suite), hash, tasks };
}

/** A suite of tasks that a program holds, checked as a file's would be. */
export async function suiteOf(
  given: readonly AnyTask[],
  domains: readonly Domain[],
): Promise<Suite<AnyTask>> {
  const tasks = given.map((task, index) => taskOfRow(task, `suite[${index}]`));
  if (new Set(tasks.map(({ id }) => id)).size < Math.max(1, tasks.length)) {
    throw new InputError("A suite needs at least one task, and an id of its own for each.");
  }
  for (const task of tasks) await check(task, domains);
  return { name: "tasks", hash: digest(tasks.map(digest)), tasks };
}
