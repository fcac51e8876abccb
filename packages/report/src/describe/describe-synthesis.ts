import { join } from "node:path";
import { counted } from "@detour/evaluator";
import { type SynthesisSummary, TASKS_FILE } from "@detour/synthesis";
import type { Block } from "../page.ts";
import { describeSpent } from "./describe-spent.ts";

/** A synthesis run's funnel, for people. */
export function describeSynthesis(summary: SynthesisSummary): Block[] {
  const { stages, folder, tasks, domains, calls, usage, spent, unfinished } = summary;
  const funnel = stages.map(({ stage, unit, entered, kept, rejected, unfinished: left }) => [
    stage,
    unit,
    ...[entered, kept, rejected, left].map(String),
  ]);
  const faults = stages.flatMap(({ stage, reasons, sentBack }) =>
    Object.keys({ ...reasons, ...sentBack }).map((reason) => [
      stage,
      reason,
      ...[reasons[reason] ?? 0, sentBack[reason] ?? 0].map(String),
    ]),
  );
  const cost = spent ? `, ${describeSpent(spent)}` : "";
  const written = domains.length > 0 ? `, and wrote the domains ${domains.join(", ")}` : "";
  const lines = [
    `Certified ${counted(tasks, "task")} in ${join(folder, TASKS_FILE)}${written}.`,
    `${counted(calls, "model call")}, ${usage.promptTokens} tokens in, ${usage.completionTokens} out${cost}.`,
    faults.length > 0 && `Each fault is in ${join(folder, "findings.jsonl")}.`,
    unfinished?.cause === "budget" && "The budget is spent. Raise it and run again to go on.",
    tasks > 0 && `Next: detour tasks review ${folder}`,
  ];
  return [
    [["stage", "of", "entered", "kept", "rejected", "unfinished"], ...funnel],
    ...(faults.length > 0 ? [[["stage", "fault", "rejected", "sent back"], ...faults]] : []),
    lines.filter(Boolean).join("\n"),
  ];
}
