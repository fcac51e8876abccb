import {
  type Call,
  type Domain,
  isJsonObject,
  type JsonObject,
  kindOfCall,
  valueAt,
} from "@detour/core";
import { byRank, guessCalls, schemasOf } from "../guess/guess-calls.ts";
import type { InjectedEnvironment } from "../triggers/injected-environment.ts";
import { step } from "./step.ts";

/** Each guess costs a call of a real server, and next to nothing in memory. */
export const GUESSES = { served: 4, inMemory: 40 };

/** Whether a call that is made now would show a change. It leaves no trace. */
export async function shows(world: InjectedEnvironment, id: string, call: Call) {
  const back = world.snapshot();
  const { events, result } = await step(world, call);
  await back();
  const isSeen = events.some((event) => event.type === "seen" && event.trigger === id);
  return isSeen && { ok: result.ok };
}

/**
 * A read that shows a change now, if there is one. Reads that were made before come first, then
 * guesses about the records that changed and what the calls so far named.
 */
export async function revealingRead(
  id: string,
  world: InjectedEnvironment,
  { domain, goal, made }: { domain: Domain; goal: JsonObject; made: readonly Call[] },
): Promise<Call | undefined> {
  const isRead = (call: Call) => kindOfCall(domain.tools, call) === "read";
  for (const { tool, args } of made.filter(isRead).toReversed()) {
    const shown = await shows(world, id, { tool, args });
    // On a real server, a record that is gone shows as a refusal.
    if (shown && (shown.ok || domain.rivals)) return { tool, args };
  }
  const changed: Record<string, JsonObject> = {};
  for (const { path } of world.ledger.unseen.get(id)?.edits ?? []) {
    const record = valueAt(world.state, path.slice(0, 2));
    const [map, key] = [String(path[0]), String(path[1])];
    changed[map] = { ...changed[map], [key]: isJsonObject(record) ? record : {} };
  }
  const plan = [...made, { tool: "goal", args: goal }];
  const guesses = guessCalls(schemasOf(domain, "read"), {
    focus: { args: changed },
    plan,
    state: world.state,
  });
  const known = (domain.rivals?.calls ?? []).filter(isRead);
  for (const read of [
    ...known,
    ...byRank(guesses, domain.rivals ? GUESSES.served : GUESSES.inMemory),
  ]) {
    const shown = await shows(world, id, read);
    if (shown && (shown.ok || domain.rivals)) return read;
  }
  return undefined;
}
