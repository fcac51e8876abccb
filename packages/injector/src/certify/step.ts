import type { Call, CallOutcome, Environment } from "@detour/core";

/** Makes a call and lets its time pass. It is what an attempt does, without the record. */
export async function step(world: Environment, call: Call): Promise<CallOutcome> {
  if (call.tool === "ask_user") {
    return {
      result: { ok: true, value: "" },
      minutes: 0,
      events: (await world.asked?.(call, "")) ?? [],
    };
  }
  const waits = call.tool === "wait";
  const outcome: CallOutcome = Object.hasOwn(world.tools, call.tool)
    ? await world.call(call)
    : {
        result: { ok: true, value: null },
        minutes: waits ? Number(call.args.minutes) : 0,
        events: [],
      };
  if (outcome.minutes > 0) outcome.events.push(...(await world.advance(outcome.minutes, waits)));
  return outcome;
}
