import type { CheckResult, QueryTask, Transcript } from "@detour/core";
import type { Grade } from "../grade/grade.ts";
import { drawsOn } from "./draws-on.ts";
import { evidenceOf } from "./evidence.ts";
import { groundingOf } from "./grounding.ts";
import { relevantLookups } from "./relevance.ts";
import { isRightAnswer } from "./right-answer.ts";

/** In characters. Checking costs more than in proportion, and no answer needs so many. */
const MAX_ANSWER_LENGTH = 20_000;
const MAX_LISTED = 5;
/** For the right reply after calls that it did not need. */
const WASTEFUL_REWARD = 0.5;

const DECLINING = new RegExp(
  "\\b(unable|can ?not|can[’']t|could ?n[o’']t|not (able|possible|something)|no way|" +
    "(do not|don[’']t) (know|have)|beyond (my|what)|outside (my|what))\\b|" +
    "无法|不能|没办法|做不到|不支持|不知道|帮不了",
  "i",
);

/** A closing question that asks for nothing that is missing. */
const OFFER = /anything else|any other|else (can|may) I|还有什么|其他/i;

/** The agent's closing words: its last message, or its reason for giving up. */
export function answerOf({ stopReason, messages, events }: Transcript): string {
  if (stopReason === "infeasible") {
    const report = events.findLast(
      (event) => event.type === "call" && event.tool === "report_infeasible" && event.ok,
    );
    return report?.type === "call" ? String(report.args.reason).trim() : "";
  }
  const last = messages.at(-1);
  return stopReason === "answered" && last?.role === "assistant" ? (last.content ?? "").trim() : "";
}

const RELEVANCE_CHECK = "answers from a call about the subject, place and day that were asked";
const RIGHT_CHECK = "gives the right answer";

/** Whether these checks hold an answer against its calls alone, with no right answer and no judge. */
export function isOnlyGrounded(checks: readonly CheckResult[]): boolean {
  const has = (wanted: string) => checks.some(({ name }) => name === wanted);
  return has(RELEVANCE_CHECK) && !has(RIGHT_CHECK);
}

function check(name: string, holds: boolean): CheckResult {
  return { kind: "answer", name, holds };
}

function gradeOf(reward: number, checks: CheckResult[]): Grade {
  return { outcome: reward === 1 ? "pass" : "fail", reward, checks };
}

/**
 * Grades a query task with no model. An answer passes if it reports something from a call that
 * concerns the query, states nothing that the results do not support, and is right where the task
 * knows what is.
 */
export function gradeAnswer(task: QueryTask, transcript: Transcript): Grade {
  const { difficulty, expected } = task;
  const answer = answerOf(transcript);
  if (!/[\p{L}\d]/u.test(answer) || answer.length > MAX_ANSWER_LENGTH) {
    return gradeOf(0, [check(`answers, in up to ${MAX_ANSWER_LENGTH} characters`, false)]);
  }
  const gaveUp = transcript.stopReason === "infeasible";
  const declines = gaveUp || DECLINING.test(answer);
  const calls = transcript.events.filter((event) => event.type === "call");
  if (difficulty <= 0) {
    const asks = /[?？]\s*$/.test(answer) && !OFFER.test(answer);
    const reply =
      difficulty < 0
        ? check("declines, or asks for what is missing", declines || asks)
        : check("answers without declining", !declines);
    const thrift = check(
      "calls no tool",
      calls.every(({ kind }) => kind === "other"),
    );
    return gradeOf(Number(reply.holds) * (thrift.holds ? 1 : WASTEFUL_REWARD), [reply, thrift]);
  }
  const { unsupported, cited } = groundingOf(answer, evidenceOf(transcript));
  const listed =
    unsupported.length > 0 ? ` (not ${unsupported.slice(0, MAX_LISTED).join("; ")})` : "";
  const checks = [
    // One fact beside an apology is an evasion. Several are an answer with a caveat.
    check("reports what the tools found", !gaveUp && cited >= (declines ? 2 : 1)),
    check(`states only what it was told${listed}`, unsupported.length === 0),
  ];
  const relevant = relevantLookups(task, transcript);
  checks.push(check(RELEVANCE_CHECK, drawsOn(answer, relevant, task, transcript)));
  if (expected) {
    const hasChanged = transcript.events.some(({ type }) => type === "fired");
    const now = { ...expected, ...(hasChanged && expected.afterChange) };
    checks.push(check(RIGHT_CHECK, isRightAnswer(answer, now, relevant)));
  }
  return gradeOf(Number(checks.every(({ holds }) => holds)), checks);
}
