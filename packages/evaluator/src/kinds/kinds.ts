import {
  type AnyTask,
  type BaseTask,
  baseTaskSchema,
  type CheckResult,
  checkResultSchema,
  InputError,
  parseInput,
  type Setting,
  type Transcript,
} from "@detour/core";
import { z } from "zod";
import { CRASHED, type Grade } from "../grade/grade.ts";
import { dynamicKind } from "./dynamic-kind.ts";
import { queryKind } from "./query-kind.ts";
import type { TaskKind } from "./task-kind.ts";

export const BUILT_IN_KINDS: readonly TaskKind[] = [dynamicKind, queryKind];

/** The built-in kinds, then a user's, whose tasks and grades are checked as they are given. */
export function withBuiltInKinds(own: readonly TaskKind[] = []): TaskKind[] {
  const kinds = [...BUILT_IN_KINDS];
  for (const kind of own) {
    const place = `The task kind ${kind.name}`;
    if (kind.name === "imported" || findKind({ kind: kind.name }, kinds)) {
      throw new InputError(`${place}: this name is taken.`);
    }
    const checked: Pick<TaskKind, "schema" | "grade"> = {
      schema: kind.schema.and(baseTaskSchema),
      grade: (...record) => parseInput(gradeSchema, kind.grade(...record), `${place}: its grade`),
    };
    kinds.push(Object.setPrototypeOf(checked, kind));
  }
  return kinds;
}

const gradeSchema = z.object({
  outcome: z.enum(["pass", "fail"]),
  reward: z.number().min(0).max(1),
  checks: z.array(checkResultSchema),
});

/** Nothing, for a task whose code is not here. Its episodes keep the grades that they came with. */
export function findKind(task: { kind: string }, kinds = BUILT_IN_KINDS): TaskKind | undefined {
  return kinds.find(({ name }) => name === task.kind);
}

export function kindOf(task: Pick<BaseTask, "id" | "kind">, kinds = BUILT_IN_KINDS): TaskKind {
  const kind = findKind(task, kinds);
  if (kind) return kind;
  throw new InputError(`Task ${task.id} is of the kind ${task.kind}. ${offerKinds(kinds)}.`);
}

export const offerKinds = (kinds: readonly TaskKind[]) =>
  `The kinds are ${kinds.map(({ name }) => name).join(", ")}; add yours with --domain-module`;

/** What no code can grade is refused without a judge, since any score of it would be made up. */
export function refuseUnjudged(
  tasks: readonly BaseTask[],
  judge: unknown,
  kinds = BUILT_IN_KINDS,
): void {
  const open = judge
    ? []
    : tasks.flatMap((task) => {
        const why = findKind(task, kinds)?.needsJudge?.(task);
        return why ? `Task ${task.id} ${why}` : [];
      });
  if (open.length === 0) return;
  const more = open.length > 1 ? `, and ${open.length - 1} more need a judge too` : "";
  throw new InputError(`${open[0]}${more}. Pass --judge.`);
}

/** What an attempt at a task starts from. */
export function settingOf(task: BaseTask, kind = kindOf(task)): Setting {
  const user = { persona: "", facts: [] };
  return { user, goal: {}, triggers: [], checklist: { goal: [], harm: [] }, ...kind.start(task) };
}

/** Grades a task of a built-in kind, with no model. */
export function gradeTask(task: AnyTask, transcript: Transcript): Grade {
  return gradeAs(kindOf(task), task, transcript);
}

/** A kind's grade of an episode. No kind is asked about a crash. */
export function gradeAs(
  kind: TaskKind,
  task: BaseTask,
  transcript: Transcript,
  verdict: CheckResult[] = [],
): Grade {
  return transcript.stopReason === "crashed" ? CRASHED : kind.grade(task, transcript, verdict);
}
