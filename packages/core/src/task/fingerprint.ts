import { isJsonObject, type Json } from "../json.ts";
import { digest } from "../seeds.ts";
import type { Setting } from "./task.ts";

/** Ids as the built-in domains write them, such as F3 and KL-204. */
const ID = /\b[A-Z]{1,4}-?\d+\b/g;

function shapeOf(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(shapeOf)}]`;
  if (!isJsonObject(value)) return String(value).replace(ID, "#");
  const fields = Object.entries(value).map(([key, field]) => `${shapeOf(key)}:${shapeOf(field)}`);
  return `{${fields.sort()}}`;
}

/**
 * Equal for two tasks that differ only in their ids, their start or the wording of their query.
 * It errs towards equal, which is the safe side for keeping training and test tasks apart.
 */
export function fingerprint({
  state,
  goal,
  triggers,
  checklist,
}: Omit<Setting, "time" | "query" | "user">): string {
  // A user's cases may share their start, and then only their checks say what is asked.
  const asked = checklist.written ? checklist.goal.map(({ when }) => when) : [];
  return digest(shapeOf([state, goal, triggers, ...asked]));
}

/** Equal for two tasks of one start, whatever befalls it and whatever harms a finding has added. */
export function startPrint(task: Pick<Setting, "state" | "goal" | "checklist" | "query">): string {
  const { state, goal, checklist, query } = task;
  return digest(shapeOf([state, goal, [], ...(checklist.written ? [query] : [])]));
}
