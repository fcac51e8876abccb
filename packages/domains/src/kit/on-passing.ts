import type { Checklist, ToolSpec } from "@detour/core";
import type { Cue } from "@detour/injector";

/**
 * The cue for the write that first makes a checklist pass. No order of work gets round it, and no
 * agent can stop with a pass before it.
 */
export function onPassing({ goal, harm }: Checklist, tools: Record<string, ToolSpec>): Cue {
  return {
    after: Object.keys(tools).filter((name) => tools[name]?.kind === "write"),
    when: [...goal.map(({ when }) => `(${when})`), ...harm.map(({ when }) => `!(${when})`)].join(
      " && ",
    ),
  };
}
