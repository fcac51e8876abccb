import {
  InputError,
  isJsonObject,
  parseInput,
  parseJson,
  readLines,
  type Task,
  taskSchema,
} from "@detour/core";

/** In characters. A built-in task has under a twentieth of it. */
const MAX_TASK_LENGTH = 1_000_000;

/** Streams the tasks of a JSONL file. A bad one is refused by its line and its id. */
export async function* readTasks(path: string): AsyncGenerator<Task> {
  const lines = new Map<string, number>();
  for await (const { text, number } of readLines(path)) {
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
    const task = parseInput(taskSchema, row, named ? `${line}: task ${row.id}` : line);
    const first = lines.get(task.id);
    if (first) throw new InputError(`${line}: the id ${task.id} is already used on line ${first}.`);
    lines.set(task.id, number);
    yield task;
  }
  if (lines.size === 0) throw new InputError(`${path}: holds no tasks.`);
}
