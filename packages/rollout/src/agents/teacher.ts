import {
  type BaseTask,
  type Case,
  type Desk,
  type Domain,
  InputError,
  isJsonObject,
  isTeachable,
  type JsonObject,
  type LoopAgent,
  type Observation,
  type ToolResult,
} from "@detour/core";
import { textsIn } from "@detour/evaluator";
import { type Lesson, type Move, Names, planLesson } from "@detour/injector";
import { isWrite, Narrator } from "./narrator.ts";
import { replanner } from "./planning-agents.ts";

const resultOf = ({ result = null, error }: Observation): ToolResult =>
  error === undefined ? { ok: true, value: result } : { ok: false, error };

/**
 * The one agent that reads a task's certificate. It explains each move, and leaves its first plan
 * only when a result of its own shows a change. A request has no certificate, and needs none.
 */
export async function teacher(domain: Domain, task: BaseTask): Promise<LoopAgent> {
  if (!isTeachable(task)) {
    if (domain.planner) return replanner(domain);
    throw new InputError(
      `Task ${task.id} has no certificate to teach from. Make it a set with tasks generate --sets, or use a model.`,
    );
  }
  const lesson = await planLesson(task, domain);
  return { name: "teacher", run: (desk) => give(lesson, desk, task, domain) };
}

async function give(first: Lesson, desk: Desk, task: Case, domain: Domain): Promise<string> {
  const names = new Names(domain);
  const narrator = new Narrator({
    query: task.query,
    limits: domain.futures?.limits?.(task.goal) ?? [],
    isProved: (task.certificate?.proof ?? "partial") !== "partial",
  });
  let [lesson, at]: [Lesson, number] = [first, 0];
  while (at < lesson.moves.length) {
    const [move, ...later] = names.toOurs(lesson.moves.slice(at));
    if (!move) break;
    const words = narrator.before([move, ...later]);
    const args = move.purpose === "report" ? reportFor(move, narrator) : move.call.args;
    const seen = await desk.call(move.call.tool, args, words || undefined);
    if (move.purpose === "report") return "";
    const isExpected = names.match(resultOf(seen), lesson.moves[at]?.result) && !seen.notices;
    let fork = !isExpected && lesson.fork?.at === at ? lesson.fork : undefined;
    if (fork) names.match(resultOf(seen), fork.shows);
    const cause = fork?.lesson.isNewPlan ? narrator.causeIn(names.toOurs(move), seen) : undefined;
    const writes = fork?.lesson.moves.some(isWrite);
    // To do nothing, for no reason that a student could see, is no lesson: it goes on, and fails.
    if (fork?.lesson.isNewPlan && !cause && !writes && !narrator.hasWritten) fork = undefined;
    // While it first looks around, it has told of no plan that could break.
    const isSetting = move.purpose === "find" && !narrator.hasWritten && writes;
    narrator.see(move, seen);
    if (fork?.lesson.isNewPlan && !isSetting) narrator.dropPlan(cause);
    [lesson, at] = fork ? [fork.lesson, 0] : [lesson, at + 1];
  }
  if (!lesson.isWhole) return "I could not find a way to finish this.";
  const acts = lesson.moves.some(({ purpose }) => purpose !== "check" && purpose !== "find");
  if (lesson.isNewPlan && !acts) return narrator.whyNot();
  // A user's checks may ask for what the recorded agent said, which was true of its own plan.
  const recorded = lesson === first ? task.checklist.answer : undefined;
  return recorded ? names.toOurs(recorded) : narrator.lastWords();
}

function reportFor({ call: { args }, about }: Move, narrator: Narrator): JsonObject {
  if (isJsonObject(args.facts)) return { ...args, message: narrator.lastWords(args.facts) };
  // Of all that has changed, it saw the change only in what its own work rested on.
  const own = textsIn(args.blockedBy).filter((name) => about.includes(name));
  return { blockedBy: own.length > 0 ? own : args.blockedBy, reason: narrator.whyNot() };
}
