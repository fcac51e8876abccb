import { basename } from "node:path";
import {
  collect,
  type Domain,
  digest,
  InputError,
  packagePath,
  parseInput,
  type Task,
  taskSchema,
} from "@detour/core";
import { readTasks, tryTask } from "@detour/injector";

/** Raise it with every change to `datasets/arena.jsonl`. */
const ARENA_VERSION = 1;

export interface Suite {
  /** `arena`, or a file's name. */
  name: string;
  /** The built-in suite has one. */
  version?: number;
  /** Of the tasks' content, so that the same tasks saved another way are the same suite. */
  hash: string;
  tasks: Task[];
}

/** The file behind a `SUITE` argument. */
export function suitePath(suite: string): string {
  return suite === "arena" ? packagePath("datasets", "arena.jsonl") : suite;
}

/** Reads `arena` or a JSONL file. Given `domains`, it refuses a file with a task that cannot run. */
export async function loadSuite(suite = "arena", domains?: readonly Domain[]): Promise<Suite> {
  const tasks = await collect(readTasks(suitePath(suite)));
  const hash = digest(tasks.map(digest));
  if (suite === "arena") return { name: suite, version: ARENA_VERSION, hash, tasks };
  if (domains) for (const task of tasks) await tryTask(task, domains);
  return { name: basename(suite), hash, tasks };
}

/** A suite of tasks that a program holds, checked as a file's would be. */
export async function suiteOf(given: readonly Task[], domains: readonly Domain[]): Promise<Suite> {
  const tasks = given.map((task, index) => parseInput(taskSchema, task, `suite[${index}]`));
  if (new Set(tasks.map(({ id }) => id)).size < Math.max(1, tasks.length)) {
    throw new InputError("A suite needs at least one task, and an id of its own for each.");
  }
  for (const task of tasks) await tryTask(task, domains);
  return { name: "tasks", hash: digest(tasks.map(digest)), tasks };
}
