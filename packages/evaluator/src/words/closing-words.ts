import type { Transcript } from "@detour/core";

/** All that the agent said as it ended: its last message, and its reason where it gave up. */
export function closingWords({ stopReason, messages, events }: Transcript): string {
  if (stopReason !== "answered" && stopReason !== "infeasible") return "";
  const last = messages.findLast(({ role }) => role === "assistant");
  const said = last?.role === "assistant" ? last : undefined;
  if (stopReason === "answered") return said?.tool_calls ? "" : (said?.content ?? "");
  const report = events.findLast(
    (event) => event.type === "call" && event.tool === "report_infeasible" && event.ok,
  );
  const reason = report?.type === "call" ? String(report.args.reason) : "";
  return [said?.content, reason].filter(Boolean).join("\n");
}
