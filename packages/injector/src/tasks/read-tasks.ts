import { dirname } from "node:path";
import {
  anyTaskSchema,
  type Case,
  InputError,
  isJsonObject,
  packagePath,
  parseInput,
  parseJson,
  readLines,
  type Task,
  taskSchema,
  upgradeTask,
} from "@detour/core";
import type { z } from "zod";

/** In characters. A built-in task has under a twentieth of it. */
const MAX_TASK_LENGTH = 1_000_000;

/** Streams the tasks of a JSONL file. A bad one is refused by its line and its id. */
export const readTasks = (path: string): AsyncGenerator<Task> => readAs(path, taskSchema);

/** As `readTasks`, where a task need not have a certificate. */
export const readCases = (path: string): AsyncGenerator<Case> => readAs(path, anyTaskSchema);

const readAs = <T extends Case>(path: string, schema: z.ZodType<T>): AsyncGenerator<T> =>
  readTaskRows(path, (row, place) => parseCase(row, place, schema));

export function parseCase<T extends Case>(row: unknown, place: string, schema: z.ZodType<T>): T {
  const kind = isJsonObject(row) ? row.kind : undefined;
  if (typeof kind !== "string" || kind === "dynamic") return parseInput(schema, row, place);
  throw new InputError(
    `${place}: is a ${kind} task, and only dynamic ones have a certificate. ` +
      "Other kinds run in eval, play, serve and train.",
  );
}

/** As `readTasks`, for rows of any shape. `parse` makes a task of one, or refuses it by `place`. */
export async function* readTaskRows<T extends { id: string }>(
  path: string,
  parse: (row: unknown, place: string) => T,
): AsyncGenerator<T> {
  const lines = new Map<string, number>();
  const isOwn = dirname(path) === packagePath("datasets");
  for await (const { text, number } of readLines(path, isOwn ? "utf-8" : "detect")) {
    if (text.trim() === "") continue;
    const line = `${path}:${number}`;
    if (text.length > MAX_TASK_LENGTH) {
      throw new InputError(`${line}: a task may have ${MAX_TASK_LENGTH} characters.`);
    }
    if (lines.size === 0 && /^\s*(\[|\{\s*$)/.test(text)) {
      throw new InputError(`${line}: a task file holds one JSON object on each line (JSONL).`);
    }
    const row = parseJson(text, line);
    const named = isJsonObject(row) && typeof row.id === "string";
    const place = named ? `${line}: task ${row.id}` : line;
    const task = parse(upgradeTask(row, place), place);
    const first = lines.get(task.id);
    if (first) throw new InputError(`${line}: the id ${task.id} is already used on line ${first}.`);
    lines.set(task.id, number);
    yield task;
  }
  if (lines.size === 0) throw new InputError(`${path}: holds no tasks.`);
}
