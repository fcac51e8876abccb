import { type Call, isChange, type Made, type ToolResult, type WorldEvent } from "@detour/core";

/** The calls so far, as `callsOf` would read them from a record. It is replaced, never mutated. */
export interface CallLog {
  calls: Made[];
  after: string[];
  seen: string[];
}

export const EMPTY_LOG: CallLog = { calls: [], after: [], seen: [] };

/** The log after some events, and the call that they came with, if any. */
export function logged(
  log: CallLog,
  events: readonly WorldEvent[],
  made?: { call: Call; result: ToolResult; minute: number },
): CallLog {
  const ids = (type: "fired" | "seen") =>
    events.flatMap((it) => (it.type === type ? it.trigger : []));
  const next = { after: [...log.after, ...ids("fired")], seen: [...log.seen, ...ids("seen")] };
  if (!made) return { ...next, calls: log.calls };
  const { call, result, minute } = made;
  const entry: Made = {
    tool: call.tool,
    args: call.args,
    ok: result.ok,
    result: result.ok ? result.value : null,
    minute,
    after: log.after,
    seen: log.seen,
    changed: events.some(
      (it) => it.type === "change" && it.cause === "call" && isChange(it.patches),
    ),
  };
  return { ...next, calls: [...log.calls, entry] };
}
