import type { BaseTask, Call, CheckResult, Domain, Setting, Transcript } from "@detour/core";
import type { z } from "zod";
import type { Grade } from "../grade/grade.ts";
import type { Question } from "../judge/ask-judge.ts";

/** What an episode starts from. By default the user knows nothing more, and nothing changes. */
type Start = Pick<Setting, "time" | "query" | "state"> & Partial<Setting>;

/** How the tasks whose `kind` is `name` are read, started and graded. */
export interface TaskKind<T extends BaseTask = BaseTask> {
  name: string;
  schema: z.ZodType<T>;
  /** What results name as the judge where no model is one. The default is `name`. */
  grader?: string;
  start(task: T): Start;
  /** Grades from the record alone. `verdict` has the judge's answers, and is empty without one. */
  grade(task: T, transcript: Transcript, verdict: CheckResult[]): Grade;
  /** Why only a judge can grade a task, as "has a rubric". Without one, such a task is refused. */
  needsJudge?(task: T): string | undefined;
  /** What to ask a judge about an episode, if anything. */
  question?(task: T, transcript: Transcript): Question | undefined;
  /** The report that was true when an episode ended, where its own was missing or wrong. */
  rightReport?(task: T, transcript: Transcript, failed: CheckResult[]): Call | undefined;
  /** Throws an `InputError` for a task that cannot run. The default opens its world once. */
  check?(task: T, domain: Domain): Promise<void>;
  /** Equal for tasks that must not be in two splits. The default is of the query. */
  fingerprint?(task: T): string;
}
