import { z } from "zod";
import { STAGES, type Stage, type Unit } from "./rejection.ts";

/** A fault that a stage found in an item, or why an item got no further. */
export const findingSchema = z.object({
  item: z.string(),
  stage: z.enum(Object.values(STAGES).flat()),
  /** `sent back` went to the model for repair. `unfinished` is no fault of the item. */
  result: z.enum(["rejected", "sent back", "unfinished"]),
  reason: z.string(),
  detail: z.string(),
});
export type Finding = z.infer<typeof findingSchema>;

/** What became of all that reached one stage. */
export interface StageCount {
  stage: Stage;
  unit: Unit;
  entered: number;
  kept: number;
  rejected: number;
  unfinished: number;
  /** The rejected, by reason. */
  reasons: Record<string, number>;
  /** The faults that were sent back for repair, by reason. */
  sentBack: Record<string, number>;
}

/** Counts the stages, from how many items entered the first of each unit and from the findings. */
export function countFunnel(
  entries: { unit: Unit; stage: Stage; count: number }[],
  findings: readonly Finding[],
): StageCount[] {
  return entries.flatMap(({ unit, stage: first, count }) => {
    const stages: readonly Stage[] = STAGES[unit];
    let kept = count;
    return stages.slice(stages.indexOf(first)).map((stage) => {
      const found = (result: Finding["result"]) =>
        findings.filter((finding) => finding.stage === stage && finding.result === result);
      const [entered, rejected, unfinished] = [kept, found("rejected"), found("unfinished").length];
      kept = entered - rejected.length - unfinished;
      const counts = { entered, kept, rejected: rejected.length, unfinished };
      return {
        stage,
        unit,
        ...counts,
        reasons: tally(rejected),
        sentBack: tally(found("sent back")),
      };
    });
  });
}

function tally(findings: Finding[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { reason } of findings) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]));
}
