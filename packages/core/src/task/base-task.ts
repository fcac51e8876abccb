import { z } from "zod";
import { formatVersion } from "../files/format-version.ts";
import { type Case, CONFLICTS, FUTURES, LEVELS, seedQuerySchema, type Task } from "./task.ts";

export const baseTaskSchema = z.object({
  format: formatVersion(1, 2, 3),
  kind: z.string().min(1),
  id: z.string().min(1),
  domain: z.object({ name: z.string(), version: z.number().int() }),
  query: z.string(),
  // Scores are grouped by those of these that a task has.
  level: z.enum(LEVELS).optional(),
  conflict: z.enum(CONFLICTS).optional(),
  set: z.string().optional(),
  setSize: z.number().optional(),
  future: z.enum(FUTURES).optional(),
  difficulty: z.number().optional(),
  family: z.string().optional(),
  phrasing: z.string().optional(),
  seedQuery: seedQuerySchema.optional(),
});

/** What the tasks of every kind have. */
export type BaseTask = z.infer<typeof baseTaskSchema>;

/** Whether a task has a checklist and a twin, so that its episodes can be replayed and judged. */
export function hasChecklist(task: { kind: string }): task is Case {
  return "checklist" in task && task.kind === "dynamic";
}

/** Whether it also has a certificate. */
export function isCertified(task: { kind: string }): task is Task {
  return hasChecklist(task) && task.certificate !== undefined;
}

/** Whether it has calls that do its job, from which a lesson can be planned. */
export function isTeachable(task: { kind: string }): task is Case {
  return hasChecklist(task) && (task.certificate ?? task.plan) !== undefined;
}
