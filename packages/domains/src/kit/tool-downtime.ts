import type { Perform, Senses, Trigger } from "@detour/core";
import { disrupt } from "@detour/injector";

const MINUTES = 20;
const ADVICE = `Try again in ${MINUTES} minutes.`;

/** Takes a tool down for a short while, a minute after the trigger `follows` has fired. */
export function toolDowntime(tool: string, system: string, follows: string): Trigger[] {
  return disrupt(
    { id: "tool_downtime", cue: { at: "firedAt + 1", follows } },
    [{ disable: tool, reason: `${system} is offline. ${ADVICE}` }],
    { untilAt: `firedAt + ${MINUTES}`, undo: [{ enable: tool }] },
  );
}

/** For a planner: gives a step that waits if a tool has turned out to be down since it last ran. */
export function downtimeWaiter({ setbacks }: Senses): (perform: Perform) => Promise<void> {
  let heeded = 0;
  return async (perform) => {
    const fresh = setbacks().slice(heeded);
    heeded += fresh.length;
    if (fresh.some((text) => text.endsWith(ADVICE))) await perform("wait", { minutes: MINUTES });
  };
}
