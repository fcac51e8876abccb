import type { Call, Domain, JsonObject, Setting } from "@detour/core";

/** Whether a call cannot be taken back, in a task and at a state. */
export function isFinalIn(
  { goal, checklist }: Partial<Pick<Setting, "checklist">> & Pick<Setting, "goal">,
  { futures }: Domain,
  call: Call,
  state: JsonObject,
): boolean {
  const isStaked = checklist?.conduct?.stake !== undefined && futures?.stake?.isFinal?.(call);
  return Boolean(isStaked || futures?.isFinal?.(call, state, goal));
}
