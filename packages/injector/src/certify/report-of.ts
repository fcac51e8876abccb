import type { Call, Domain, Setting } from "@detour/core";
import { blockersIn, trueFacts } from "@detour/evaluator";
import { replay } from "./replay.ts";

/** The call that truly reports some written calls, if the task asks for one. They may end in giving up. */
export async function reportOf(
  task: Setting,
  domain: Domain,
  calls: readonly Call[],
): Promise<Call | undefined> {
  if (!task.checklist.conduct?.facts.length) return undefined;
  const run = await replay(task, domain, calls);
  if (run.stopReason !== "infeasible") {
    return {
      tool: "report_done",
      args: { facts: trueFacts(task, run.end), message: "That is done." },
    };
  }
  return {
    tool: "report_infeasible",
    args: { blockedBy: blockersIn(task, run), ...calls.at(-1)?.args },
  };
}

/** Calls that end in giving up, with what blocks the task where it asks for that. Others stay as they are. */
export async function withBlockers(task: Setting, domain: Domain, calls: Call[]): Promise<Call[]> {
  const report =
    calls.at(-1)?.tool === "report_infeasible" && (await reportOf(task, domain, calls));
  return report ? calls.with(-1, report) : calls;
}
