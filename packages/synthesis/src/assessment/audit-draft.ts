import { z } from "zod";
import type { Draft } from "../injection/write-task.ts";
import { prompt } from "../model/prompts.ts";
import type { Writer } from "../model/writer.ts";
import { Rejection } from "../rejection.ts";
import { describeDraft } from "./check-run.ts";

const QUESTIONS = ["givesAway", "unasked", "unchecked", "hidden", "wrongConflict"] as const;

const REASONS: Record<(typeof QUESTIONS)[number], string> = {
  givesAway: "the query gives the conflict away",
  unasked: "a check demands what was not asked for",
  unchecked: "something that was asked for is not checked",
  hidden: "the agent cannot learn what it needs",
  wrongConflict: "the change is of another kind",
};

/** Asks the auditor whether a task's parts agree. It can refuse a task, and never admit one. */
export async function auditDraft(draft: Draft, writer: Writer): Promise<void> {
  const findings = await writer.write({
    stage: "audit",
    prompt: prompt("audit", describeDraft(draft)),
    schema: z.record(z.enum(QUESTIONS), z.string().nullable()),
    accept: (reply) => reply,
  });
  const faults = QUESTIONS.filter((question) => findings[question]);
  const detail = faults.map((question) => findings[question]).join("\n");
  if (faults[0]) throw new Rejection("audit", REASONS[faults[0]], detail);
}
