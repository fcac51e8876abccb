import type { Domain, Setting, Task } from "@detour/core";
import { solutionOf } from "../certify/certify.ts";
import { replay } from "../certify/replay.ts";

/** A recovery as its writes and waits, each with the fields that it changes, and with no id. */
export async function recoveryShape(
  task: Setting & { certificate: Omit<Task["certificate"], "digest"> },
  domain: Domain,
): Promise<string> {
  const solution = solutionOf(task.certificate);
  const first = solution.length - task.certificate.recovery.length + 1;
  const { events } = await replay(task, domain, solution);
  const parts = events.flatMap((event) => {
    if (event.turn < first) return [];
    if (event.type === "call") return event.kind === "read" ? [] : event.tool;
    if (event.type !== "change" || event.cause !== "call") return [];
    const fields = event.patches.map(({ path }) =>
      path.filter((_, depth) => depth % 2 === 0).join("."),
    );
    return `(${[...new Set(fields)].sort()})`;
  });
  return parts.join(" ");
}
