import type { CallEvent, Transcript } from "@detour/core";

const REPORTS = ["report_done", "report_infeasible"];

/** The call with which the agent ended, if it ended with one. */
export function reportIn({ events }: Pick<Transcript, "events">): CallEvent | undefined {
  return events.findLast(
    (event): event is CallEvent =>
      event.type === "call" && event.kind === "other" && event.ok && REPORTS.includes(event.tool),
  );
}

/** All that the agent said as it ended: its last message, and the words of its report. */
export function closingWords(record: Transcript): string {
  const { stopReason, messages } = record;
  if (stopReason !== "answered" && stopReason !== "infeasible") return "";
  const last = messages.findLast(({ role }) => role === "assistant");
  const said = last?.role === "assistant" ? last : undefined;
  const report = reportIn(record);
  if (!report) return said?.tool_calls ? "" : (said?.content ?? "");
  return [said?.content, report.args.reason ?? report.args.message].filter(Boolean).join("\n");
}
